"""How often the local engine passes a true answer once one word or figure of a labelled fact is made up.

    python -m benchmarks.invented_facts [FOLDER]

FOLDER holds `labels.jsonl` and `runs/`, as ../shared/evidence-bench does. Only answers that pass unchanged are used.
Each capitalized word and figure that a fact's claim and quote share, and that the task lacks, is changed in turn:

    name            to a word that is on no page
    figure          in one of its last two digits, so that it is on no page
    small figure    by 1 to 3, to a figure that a page may well have for something else
"""

import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import Any

from benchmarks.harness.runs import REAL_RUNS
from hansel.contracts.trajectory import Trajectory
from hansel_extractor.local.engine import LocalEngine

NAMES = ("Quillon", "Marrowby", "Tessaly", "Dunvale", "Orrick", "Pellam", "Varnek", "Brindlow")
TRIES = 20
_TOKEN = re.compile(r"(?<![\w.,:/-])(?:[A-Z][a-z]{2,}|\d+(?:[.,]\d+)*)(?![\w/]|[.,:]\d)")


def key_tokens(label: dict[str, Any], task: str) -> list[str]:
    shared = (set(_TOKEN.findall(f["claim"])) & set(_TOKEN.findall(f["quote"] or "")) for f in label["facts"])
    return sorted(token for token in set[str]().union(*shared) if token.lower() not in task.lower())


def changes(token: str, pages: str, random: Random) -> Iterator[tuple[str, str]]:
    """The kind of each change, and what it puts in the token's place."""
    if token.isalpha():
        yield "name", random.choice(NAMES)
        return
    digits = [match.start() for match in re.finditer(r"\d", token)][-2:]
    tried = (f"{token[:at]}{random.randint(1, 9)}{token[at + 1 :]}" for at in random.choices(digits, k=TRIES))
    if absent := next((each for each in tried if each.replace(",", "") not in pages), None):
        yield "figure", absent
    if token.isdecimal() and 4 <= int(token) < 100:
        yield "small figure", str(int(token) + random.choice((-3, -2, -1, 1, 2, 3)))


def outcomes(label: dict[str, Any], run: Trajectory) -> Iterator[tuple[str, bool]]:
    """The kind of each change, and whether the answer still passes."""

    def passes(answer: str) -> bool:
        return LocalEngine().examine(run.model_copy(update={"answer": answer})).verdict == "supported"

    answer, random = run.answer or "", Random(label["id"])
    if label["verdict"] != "supported" or not passes(answer):
        return
    pages = " ".join(f"{step.title} {step.text} {step.extracted}" for step in run.steps).replace(",", "")
    for token in key_tokens(label, run.task or ""):
        parts = re.split(rf"(?<![\w.,:/-]){re.escape(token)}(?![\w/]|[.,:]\d)", answer)
        for kind, other in changes(token, pages, random) if len(parts) > 1 else ():
            yield kind, passes(other.join(parts))


def main(folder: Path) -> None:
    if not (folder / "labels.jsonl").is_file():
        sys.exit(f"{folder} has no labels.jsonl. Name a folder of labelled runs, such as ../shared/evidence-bench.")
    counts: Counter[tuple[str, bool]] = Counter()
    for label in map(json.loads, (folder / "labels.jsonl").read_text().splitlines()):
        run = Trajectory.model_validate_json((folder / "runs" / f"{label['id']}.json").read_bytes())
        counts.update(outcomes(label, run))
    for kind in sorted({kind for kind, _ in counts}):
        print(f"{kind:14}{counts[kind, True]:4} of {counts[kind, True] + counts[kind, False]} pass")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if len(sys.argv) > 1 else REAL_RUNS.parent)
