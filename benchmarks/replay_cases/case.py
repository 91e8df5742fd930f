"""What a case is, and the parts that its pages are made of."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field

from benchmarks.replay_cases.site import Handler
from hansel.contracts.snapshot import Drift, SnapshotStatus
from hansel.contracts.trajectory import Action, ActionType, Target


@dataclass(frozen=True)
class Deed:
    """One action: how the agent really did it on the day, and what its log says of it."""

    selector: str
    logged: Action


@dataclass(frozen=True)
class Case:
    difficulty: str
    name: str
    pages: Mapping[str, Handler]
    deeds: list[Deed]
    snippets: dict[str, Drift]
    """Words of the last step's text, and their true fate."""
    proof: str = ""
    """A Playwright selector that is in view, and not covered, only when the page is in the agent's state."""
    status: SnapshotStatus = "restored"
    misread: dict[str, str] = field(default_factory=dict)
    """How the log garbled the page's text."""


def do(kind: ActionType, selector: str = "", value: str | None = None, **target: str) -> Deed:
    """`css` in `target` is the selector as logged."""
    target["selector"] = target.pop("css", "")
    clues = {name: clue for name, clue in target.items() if clue}
    return Deed(selector, Action(type=kind, value=value, target=Target(**clues) if clues else None))


def page(title: str, body: str, script: str = "") -> str:
    return (
        f"<!doctype html><title>{title}</title><style>body{{font:16px/1.5 sans-serif;margin:24px 80px}}"
        f"li,td,th{{padding:6px}}</style><h1>{title}</h1>{body}"
        f"<script>const $ = (css) => document.querySelector(css); {script}</script>"
    )


BIKES = [
    {"name": "Harrier Gravel", "price": 1240, "kind": "gravel", "folds": False},
    {"name": "Wren City", "price": 480, "kind": "city", "folds": False},
    {"name": "Plover Compact", "price": 735, "kind": "city", "folds": True},
    {"name": "Kestrel Road", "price": 1890, "kind": "road", "folds": False},
    {"name": "Dunlin Mini", "price": 395, "kind": "city", "folds": True},
    {"name": "Merlin Sprint", "price": 960, "kind": "road", "folds": False},
]


def shop(controls: str, script: str = "", today: str = "") -> str:
    """A list of bicycles whose `view` lives only in script. `today` is script that changes `bikes` since the run."""
    return page(
        "Spoke and Sprocket",
        f"{controls}<ol id=list></ol>",
        f"""let bikes = {json.dumps(BIKES)}; «¦{today}»;
        const view = {{}};
        function show(change) {{
          Object.assign(view, change);
          const rows = bikes.filter((b) => (!view.kind || b.kind == view.kind) && (!view.folds || b.folds)
            && b.price <= (view.most || 1e9) && b.name.toLowerCase().includes(view.query || ""));
          if (view.order) rows.sort((a, b) => view.order * (a.price - b.price));
          const row = (b) => `<li><b>${{b.name}}</b> <span>£${{b.price}}</span> with free delivery`;
          $("#list").innerHTML = rows.map(row).join("");
        }}
        show(); {script}""",
    )


def first(name: str) -> str:
    return f'#list li:first-child:has-text("{name}")'
