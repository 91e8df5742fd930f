"""What statistics add up: for each measure, the SQL for one run's share of it, and what the sums mean."""

import math
from collections.abc import Mapping
from typing import Any, get_args

from hansel.contracts.report import FindingKind, Verdict
from hansel.contracts.resources import ReviewState, RunStatus
from hansel.contracts.snapshot import SnapshotStatus
from hansel.contracts.statistics import Estimate

_Z_95 = 1.959964
_IN_SAMPLE = "sampled AND review_state <> 'unreviewed'"

_CONDITIONS = {
    **{f"status_{status}": f"status = '{status}'" for status in get_args(RunStatus)},
    **{verdict: f"verdict = '{verdict}'" for verdict in get_args(Verdict)},
    **{f"finding_{kind}": f"'{kind}' = ANY(findings)" for kind in get_args(FindingKind)},
    **{state: f"review_state = '{state}'" for state in get_args(ReviewState)},
    "with_findings": "cardinality(findings) > 0",
    "flagged": "is_flagged(verdict, findings)",
    "awaiting_review": "status = 'audited' AND review_state = 'unreviewed'",
    "replayed": "snapshot_statuses IS NOT NULL",
    "drifted": "drifted",
    "sample": _IN_SAMPLE,
    "sample_rejected": "sampled AND review_state = 'rejected'",
    "sample_judged": f"{_IN_SAMPLE} AND verdict IN ('supported', 'unsupported')",
    "sample_agreed": "sampled AND (verdict, review_state) IN (('supported', 'accepted'), ('unsupported', 'rejected'))",
}
_AMOUNTS = {
    "pages": "CASE WHEN verdict IS NOT NULL THEN pages END",
    "evidence_pages": "evidence_pages",
    "input_tokens": "input_tokens",
    "output_tokens": "output_tokens",
    **{
        f"snapshot_{status}": f"cardinality(array_positions(snapshot_statuses, '{status}'))"
        for status in get_args(SnapshotStatus)
    },
}

_SHARES = {
    "runs": "weight",
    **{name: f"CASE WHEN {condition} THEN weight ELSE 0 END" for name, condition in _CONDITIONS.items()},
    **{name: f"weight * coalesce({amount}, 0)" for name, amount in _AMOUNTS.items()},
}

# A parent domain counts its subdomains' runs, but is listed as a site only if some run `named` it.
MEASURES = (*_SHARES, "named")
"""Each is a column of `tallies`, so a new verdict, finding or status needs a migration."""
WIDE_MEASURES = ("pages", "input_tokens", "output_tokens")

NAMES = ", ".join(MEASURES)
SUMS = ", ".join(f"sum({name})::{'bigint' if name in WIDE_MEASURES else 'int'} AS {name}" for name in MEASURES)

_AS_THEY_ARE = ("runs", "with_findings", "flagged", "awaiting_review", "replayed", "drifted", "pages", "evidence_pages")


def shares_of(source: str, values: str) -> str:
    """A row of measures for each weighted run in `source`, under each (dimension, value, named) that `values` gives."""
    shares = ", ".join(f"{share} AS {name}" for name, share in _SHARES.items())
    # OFFSET 0 has the shares computed once a run, and not once a value.
    return f"""
        SELECT project, agent, started_at, dimension, value, {", ".join(_SHARES)}, runs * named::int AS named
        FROM (
            SELECT project, started_at, agent, agent_version, model, sites, labels, {shares}
            FROM ({source}) source OFFSET 0
        ) shares, LATERAL ({values}) counted (dimension, value, named)"""


def counts_from(sums: Mapping[Any, Any]) -> dict[str, Any]:
    """The fields of `Counts`."""
    return {
        **{name: sums[name] for name in (*_AS_THEY_ARE, "input_tokens", "output_tokens")},
        "by_status": {status: sums[f"status_{status}"] for status in get_args(RunStatus)},
        "by_verdict": {verdict: sums[verdict] for verdict in get_args(Verdict)},
        "by_finding": {kind: sums[f"finding_{kind}"] for kind in get_args(FindingKind)},
        "by_review_state": {state: sums[state] for state in get_args(ReviewState)},
        "by_snapshot_status": {status: sums[f"snapshot_{status}"] for status in get_args(SnapshotStatus)},
        "pages_saved": sums["pages"] - sums["evidence_pages"],
        "error_rate": wilson(sums["sample_rejected"], sums["sample"]),
        "agreement": wilson(sums["sample_agreed"], sums["sample_judged"]),
    }


def wilson(count: int, of: int) -> Estimate | None:
    if not of:
        return None
    pull = _Z_95**2
    centre = (count + pull / 2) / (of + pull)
    reach = _Z_95 * math.sqrt(count * (of - count) / of + pull / 4) / (of + pull)
    low, high = 0 if count == 0 else centre - reach, 1 if count == of else centre + reach
    return Estimate(count=count, of=of, rate=count / of, low=low, high=high)
