"""The words that pages use for the contracts' values. `supported` is always "found", never "correct"."""

from hansel.contracts.report import ClaimStatus, DropReason, FindingKind, Verdict
from hansel.contracts.reviews import Decision
from hansel.contracts.snapshot import Drift, SnapshotStatus

VERDICTS: dict[Verdict, tuple[str, str]] = {
    "unsupported": ("Unsupported", "bad"),
    "unverifiable": ("Unverifiable", "plain"),
    "no_answer": ("No answer", "plain"),
    "supported": ("Found on page", "found"),
}
"""Each value's label and tone; so are the other pairs here."""

CLAIMS: dict[ClaimStatus, tuple[str, str]] = {
    "contradicted": ("Contradicted", "bad"),
    "unsupported": ("On no page", "bad"),
    "unverifiable": ("Cannot tell", "plain"),
    "derived": ("Worked out", "found"),
    "supported": ("Found on page", "found"),
}

SNAPSHOTS: dict[SnapshotStatus, tuple[str, str]] = {
    "restored": ("Restored", "found"),
    "partial": ("Partly restored", "warn"),
    "blocked": ("Blocked by the site", "plain"),
    "unreachable": ("Site unreachable", "plain"),
    "refused": ("Refused by policy", "plain"),
}

DRIFT: dict[Drift, tuple[str, str]] = {
    "changed": ("Changed", "warn"),
    "gone": ("Gone", "bad"),
    "same": ("Same", "found"),
    "unchecked": ("Not checked", "plain"),
}

DECISIONS: dict[Decision, tuple[str, str]] = {
    "accepted": ("Accepted", "good"),
    "rejected": ("Rejected", "bad"),
    "skipped": ("Skipped", "plain"),
}

FINDINGS: dict[FindingKind, str] = {
    "sort": "Sort order",
    "filter": "Missing filter",
    "location": "Other place",
    "date": "Other date",
    "better_candidate": "Better candidate",
    "wrong_item": "Wrong item",
    "incomplete": "Incomplete",
    "second_hand": "Second hand",
}

DROPS: dict[DropReason, tuple[str, str]] = {
    "navigation": ("Navigation", "Only a way to another page"),
    "blocked": ("Blocked", "A bot wall, sign-in, consent or error page"),
    "redirect": ("Redirect", "It led straight on to another page"),
    "abandoned": ("Abandoned", "The answer uses nothing from it"),
    "repeat": ("Repeat", "Another visit shows the same"),
}
"""Each reason's label and meaning."""

VIEWER_KEYS = [
    (("G", "C"), "Grid or carousel"),
    (("←", "→"), "Previous or next evidence page"),
    (("F",), "Full screen"),
]
REVIEW_KEYS = [
    (("A", "R", "S"), "Accept, reject, or skip in the queue"),
    (("N",), "Add the right answer or a note"),
]
