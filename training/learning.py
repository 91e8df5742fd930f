"""Fits the network's weights to labelled lineups."""

from functools import partial

import jax
import jax.numpy as jnp
import numpy as np
import optax

from hansel_extractor.local.support.weighing.lineup import MOST_OWN, MOST_RIVALS
from hansel_extractor.local.support.weighing.network import ABSENT, Inputs, forward

WIDTHS = {"pair": 24, "vote": 10, "place": 16, "fit": 1, "duel": 16, "challenge": 1, "chance": 1}
SEED = 0
TEACHERS = 10
EPOCHS = 8
BATCH = 32
RATE = 0.006
DECAY = 0.08
CUE_DROPOUT = 0.1
"""The share of cues hidden in each step, since real pages often lack the words that an answer uses."""
_ROWS = MOST_OWN + MOST_RIVALS
_CUE_STEP = 8


def fitted(examples):
    """The weights, as NumPy arrays by name.

    One fit depends much on its seed. So several teachers are fitted, and then one network that copies their mean.
    """
    random, groups = np.random.default_rng(SEED), _padded(examples)
    teachers = [_descend(_loss, groups, random) for _ in range(TEACHERS)]
    student = _descend(partial(_disagreement, teachers), groups, random)
    return {name: np.asarray(array) for name, array in student.items()}


def _descend(loss, groups, random):
    batches = [(g, n) for g, (_, labels) in enumerate(groups) for n in range(len(labels) // BATCH)]
    weights = _initial(groups[0][0], random)
    optimizer = optax.adamw(optax.cosine_onecycle_schedule(EPOCHS * len(batches), RATE, 0.1), weight_decay=DECAY)
    state = optimizer.init(weights)

    @jax.jit
    def step(weights, state, inputs, labels):
        gradients = jax.grad(lambda w: jax.vmap(partial(loss, w))(inputs, labels).mean())(weights)
        updates, state = optimizer.update(gradients, state, weights)
        return optax.apply_updates(weights, updates), state

    for _ in range(EPOCHS):
        orders = [random.permutation(len(labels)) for _, labels in groups]
        for group, number in random.permutation(batches):
            inputs, labels = groups[group]
            rows = orders[group][number * BATCH : (number + 1) * BATCH]
            batch = Inputs(*(array[rows] for array in inputs))
            batch = batch._replace(is_cue=batch.is_cue & (random.random(batch.is_cue.shape) > CUE_DROPOUT))
            weights, state = step(weights, state, batch, labels[rows])
    return weights


def _padded(examples):
    """The examples in a few groups of one shape each: their inputs and their labels."""
    by_width = {}
    for number, example in enumerate(examples):
        by_width.setdefault(-(-len(example.inputs.cues) // _CUE_STEP) * _CUE_STEP, []).append(number)
    return [
        (
            Inputs(*map(np.stack, zip(*(_grown(examples[n].inputs, width) for n in numbers), strict=True))),
            np.array([examples[n].is_false for n in numbers]),
        )
        for width, numbers in sorted(by_width.items())
    ]


def _grown(inputs, width):
    def grown(array, *sizes):
        result = np.zeros((*sizes, *array.shape[len(sizes) :]), array.dtype)
        result[tuple(map(slice, array.shape))] = array
        return result

    by_mention = {name: grown(getattr(inputs, name), _ROWS) for name in ("places", "resemblance", "is_own", "is_rival")}
    by_cue = {name: grown(getattr(inputs, name), width) for name in ("cues", "is_cue")}
    return inputs._replace(pairs=grown(inputs.pairs, _ROWS, width), **by_mention, **by_cue)


def _loss(weights, inputs, is_false):
    """Besides the label, each true fact teaches that its own place fits better than every rival's."""
    outputs = forward(jnp, weights, inputs)
    own, rivals = (jnp.where(mask, outputs.fits, ABSENT) for mask in (inputs.is_own, inputs.is_rival))
    misranking = jax.nn.softplus(jax.nn.logsumexp(rivals) - own.max())
    return optax.sigmoid_binary_cross_entropy(jnp.maximum(outputs.doubt, -20), is_false) + ~is_false * misranking


def _disagreement(teachers, weights, inputs, _):
    def relative(outputs):
        return outputs._replace(fits=outputs.fits - outputs.fits[0])

    ours = relative(forward(jnp, weights, inputs))
    theirs = jax.tree.map(lambda *each: sum(each) / len(each), *(relative(forward(jnp, w, inputs)) for w in teachers))
    by_row = inputs.is_rival * optax.huber_loss(ours.challenges, theirs.challenges)
    by_row += (inputs.is_own | inputs.is_rival) * optax.huber_loss(ours.fits, theirs.fits)
    return optax.huber_loss(ours.doubt, theirs.doubt) + by_row.mean() / 2


def _initial(inputs, random):
    sizes = WIDTHS | {
        name: getattr(inputs, name).shape[-1] for name in ("pairs", "places", "resemblance", "cues", "fact")
    }
    sizes |= dict.fromkeys(("sum", "most", "gain", "loss"), sizes["vote"])
    sizes |= {"own": sizes["place"], "exactness": sizes["resemblance"]}
    sources = {
        "pair": ("pairs", "cues", "fact"),
        "vote": ("pair",),
        "place": ("sum", "most", "places", "fact"),
        "fit": ("place",),
        "duel": ("gain", "loss", "place", "own", "resemblance", "exactness", "fact"),
        "challenge": ("duel",),
        "chance": ("own", "exactness", "fact"),
    }
    weights = {}
    for layer, names in sources.items():
        scale = 0.03 if layer == "chance" else (1 / sum(sizes[name] for name in names)) ** 0.5
        weights[layer] = np.full(WIDTHS[layer], 0.05, np.float32)
        for name in names:
            weights[f"{layer}.{name}"] = random.normal(0, scale, (sizes[name], WIDTHS[layer])).astype(np.float32)
    return weights
