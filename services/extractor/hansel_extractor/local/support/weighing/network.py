"""The network. It is written for any NumPy-like library, so that `training/` fits the very code that runs here."""

from collections.abc import Mapping
from typing import Any, NamedTuple

Array = Any
ABSENT = -1e4
"""The score of a row that does not count."""


class Inputs(NamedTuple):
    """One lineup. The masks say which rows are the fact's own mentions, its rivals and its cues; the rest pad."""

    pairs: Array
    """By mention, cue and measure: how the two stand to each other on the page."""
    places: Array
    resemblance: Array
    cues: Array
    fact: Array
    is_own: Array
    is_rival: Array
    is_cue: Array


class Outputs(NamedTuple):
    fits: Array
    """For each mention, how well its surroundings fit the claim."""
    challenges: Array
    """For each rival, the log-odds that the claim is true of it and not of the claimed fact."""
    chance: Array
    """The log-odds that the pages have the fact only by chance."""
    doubt: Array
    """The log-odds of any of these."""


def forward(xp: Any, weights: Mapping[str, Array], given: Inputs) -> Outputs:
    """Each cue votes on each mention, the votes add up to a fit, and each rival is set against the best own fit."""

    def layer(name: str, **inputs: Array) -> Array:
        return sum((values @ weights[f"{name}.{source}"] for source, values in inputs.items()), weights[name])

    def relu(values: Array) -> Array:
        return xp.maximum(values, 0)

    def total(votes: Array) -> Array:
        return xp.log1p(relu(votes).sum(axis=1))

    pairs = relu(layer("pair", fact=given.fact, cues=given.cues, pairs=given.pairs))
    votes = relu(layer("vote", pair=pairs)) * given.is_cue[:, None]
    places = relu(layer("place", fact=given.fact, sum=total(votes), most=votes.max(axis=1), places=given.places))
    fits = layer("fit", place=places)[:, 0]

    best = xp.where(given.is_own, fits, ABSENT).argmax()
    own = {"fact": given.fact, "own": places[best], "exactness": given.resemblance[best]}
    lead = votes - (votes * given.is_own[:, None, None]).max(axis=0)
    duels = relu(layer("duel", **own, gain=total(lead), loss=total(-lead), place=places, resemblance=given.resemblance))
    challenges = xp.where(given.is_rival, 0.6 * (fits - fits[best]) + layer("challenge", duel=duels)[:, 0], ABSENT)
    chance = layer("chance", **own)[0] - 3
    highest = xp.maximum(challenges.max(), chance)
    doubt = highest + xp.log(xp.exp(challenges - highest).sum() + xp.exp(chance - highest))
    return Outputs(fits, challenges, chance, doubt)
