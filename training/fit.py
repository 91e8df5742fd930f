"""Fits the network that weighs facts, and writes its weights into the extractor.

    python -m training.fit [--leave-out]

With --leave-out it writes nothing. It fits on two files of each topic, and scores the whole engine on the third,
whose pages and tasks the network has then never seen.
"""

import argparse
import json
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from hansel_extractor.local.support import check_answer, verdict_of
from hansel_extractor.local.support.weighing import scales
from hansel_extractor.local.text.index import TextIndex
from training.answers import FILES, runs_in
from training.examples import examples_in


def shares_passed(files):
    """For each kind of answer, how many the engine calls supported, of how many."""
    passed = defaultdict(list)
    for run in (run for file in files for run in runs_in(file)):
        index = TextIndex(run.trajectory)
        for answer in run.answers:
            trajectory = run.trajectory.model_copy(update={"task": answer.task, "answer": answer.text})
            passed[answer.kind].append(verdict_of(check_answer(trajectory, index)) == "supported")
    return {kind: (sum(results), len(results)) for kind, results in passed.items()}


def main():
    from training.learning import fitted  # Only fitting needs JAX.

    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--leave-out", action="store_true")
    left_out = [file for file in FILES if file.stem.endswith("-3")] if parser.parse_args().leave_out else []
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        by_file = pool.map(examples_in, [file for file in FILES if file not in left_out])
        examples = [example for examples in by_file for example in examples]
    print(f"Fitting on {len(examples):,} facts, of which {sum(each.is_false for each in examples):,} are false")
    weights = fitted(examples)
    if left_out:
        scales.weights().update(weights)
        for kind, (passed, count) in shares_passed(left_out).items():
            print(f"{kind:10} answers passed: {passed / count:.3f} of {count}")
    else:
        rows = (f' "{name}": {json.dumps(array.astype(float).round(4).tolist())}' for name, array in weights.items())
        Path(str(scales.WEIGHTS)).write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    main()
