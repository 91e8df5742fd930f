"""The words that pages use for the contracts' values. `supported` is always "found", never "correct"."""

from hansel.contracts.messages import StageName
from hansel.contracts.report import Claim, ClaimStatus, DropReason, FindingKind, Verdict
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

STAGES: dict[StageName, tuple[str, str]] = {
    "normalize": ("Read uploads", "normalizer"),
    "extract": ("Audit", "extractor"),
    "replay": ("Replay on request", "replayer"),
    "auto_replay": ("Replay unasked", "replayer"),
    "recheck": ("Check against a replay", "extractor"),
    "webhook": ("Send webhooks", "api"),
}
"""Each stage's label, and the service that works on it."""

FILTERS = {
    "q": "Words",
    "verdict": "Verdict",
    "finding": "Finding",
    "flagged": "Flagged",
    "min_risk": "Risk at least",
    "max_risk": "Risk at most",
    "status": "Audit",
    "agent": "Agent",
    "version": "Version",
    "model": "Model",
    "label": "Label",
    "site": "Site",
    "since": "From (UTC)",
    "until": "Before (UTC)",
    "audited_since": "Audited from (UTC)",
    "audited_until": "Audited before (UTC)",
    "review_state": "Review",
    "sampled": "In the random sample",
    "drifted": "Changed since",
    "hold": "On hold",
    "external_id": "Its own id",
    "upload": "Upload",
    "url": "Exact URL",
    "drift": "At the last replay",
    "kind": "Kind of snippet",
    "sort": "Order",
}

LIST_KEYS = [(("/",), "Search"), (("J", "K"), "Next or previous row")]
VIEWER_KEYS = [
    (("G", "C"), "Grid or carousel"),
    (("←", "→"), "Previous or next evidence page"),
    (("F",), "Full screen"),
]
REVIEW_KEYS = [
    (("A", "R", "S"), "Accept, reject, or skip in the queue"),
    (("N",), "Add the right answer or a note"),
]


def claim_wording(claim: Claim) -> tuple[str, str]:
    return ("Only partly found", "bad") if claim.status == "unsupported" and claim.snippets else CLAIMS[claim.status]
