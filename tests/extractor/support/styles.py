"""Prints plain lines of a page as different agents log them."""

import json
import tomllib
from pathlib import Path

from hansel.contracts.trajectory import Step, Trajectory

STYLES = {
    "plain": lambda n, line: line,
    "indexed": lambda n, line: f"[{n}]<a {line}/>" if n % 3 == 0 else line,
    "prefixed": lambda n, line: f'L{n}[:]<a href="/p/{n}">{line}</a>' if n % 3 == 0 else f"_[:]{line}",
    "tree": lambda n, line: f"  uid=1_{n} StaticText {json.dumps(line, ensure_ascii=False)}",
}


def load_cases():
    files = sorted(Path(__file__).parent.glob("cases/*.toml"))
    return [case for file in files for case in tomllib.loads(file.read_text(encoding="utf-8"))["case"]]


def run_of(case, answer, style="plain"):
    steps = [
        Step(
            url=page["url"],
            title=page.get("title"),
            text="\n".join(STYLES[style](*pair) for pair in enumerate(page["text"].splitlines())),
        )
        for page in case["page"]
    ]
    return Trajectory(task=case["task"], answer=answer, steps=steps)
