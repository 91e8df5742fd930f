"""Turns a filter into text-search queries, over the words and the facets in a row's `terms`."""

import hashlib
import math
from collections.abc import Iterable
from dataclasses import dataclass

from hansel.contracts.queries import EvidenceFilter, RunFilter
from hansel.sites import named_site
from hansel.store.runs import NAME_LENGTH

RISK_BANDS = 20

_WORDS = "(websearch_to_tsquery('english', :words) || CAST(:or_else AS tsquery))"
_NOTHING = "'no facet'"


@dataclass(frozen=True)
class Terms:
    queries: list[str]
    """The SQL of each text-search query that a row must meet."""
    parameters: dict[str, object]

    def met_by(self, column: str) -> str:
        # The index leaps between the matches of separate conditions, but steps through those of one.
        # Subqueries are computed once, and the planner cannot see into them and decide to read the whole table.
        return " AND ".join(f"{column} @@ (SELECT {query})" for query in self.queries)


def run_terms(filters: RunFilter) -> Terms | None:
    """All of `filters` but the time and the upload. Risk is only narrowed down, to twentieths."""
    plain = ("status", "verdict", "finding", "review_state", "agent", "version", "model", "external_id")
    flags = {"flagged": filters.flagged, "drifted": filters.drifted, "sampled": filters.sampled, "held": filters.hold}
    facets = [
        *_named(filters, plain),
        *(_facet("label", "=".join(label_parts(label))) for label in filters.label),
        *(_either_way(_facet("is", name), wanted) for name, wanted in flags.items() if wanted is not None),
    ]
    if filters.min_risk is not None or filters.max_risk is not None:
        highest = 1 if filters.max_risk is None else filters.max_risk
        bands = range(math.floor((filters.min_risk or 0) * RISK_BANDS), math.floor(highest * RISK_BANDS) + 1)
        facets.append(_any_of(_facet("risk", str(band)) for band in bands))
    return _terms(facets, filters.q, _facet("external_id", (filters.q or "").strip()[:NAME_LENGTH]))


def evidence_terms(filters: EvidenceFilter) -> Terms | None:
    """All of `filters` but the time."""
    facets = _named(filters, ("drift", "kind", "verdict", "agent"))
    if filters.url:
        facets.append(_facet("url", url_key(filters.url)))
    if filters.drifted is not None:
        drifts = ("changed", "gone") if filters.drifted else ("same", "unchecked")
        facets.append(_any_of(_facet("drift", drift) for drift in drifts))
    return _terms(facets, filters.q, _NOTHING)


def url_key(url: str) -> str:
    """An address can be longer than any index allows."""
    return hashlib.sha256(url.encode()).hexdigest()[:20]


def label_parts(label: str) -> tuple[str, str]:
    key, _, value = label.partition("=")
    return key[:NAME_LENGTH], value[:NAME_LENGTH]


def _terms(facets: list[str], words: str | None, or_else: str) -> Terms | None:
    parameters: dict[str, object] = {f"facet_{place}": facet for place, facet in enumerate(facets)}
    queries = [f"CAST(:{name} AS tsquery)" for name in parameters]
    if words and words.strip():
        queries.append(_WORDS)
        parameters |= {"words": words, "or_else": or_else}
    return Terms(queries, parameters) if queries else None


def _named(filters: RunFilter | EvidenceFilter, names: Iterable[str]) -> list[str]:
    facets = [_facet(name, value[:NAME_LENGTH]) for name in names if (value := getattr(filters, name))]
    return [*facets, _facet("site", named_site(filters.site))] if filters.site else facets


def _facet(name: str, value: str) -> str:
    quoted = value.replace("\\", "\\\\").replace("'", "''")
    return f"'{name} {quoted}'"


def _either_way(facet: str, wanted: bool) -> str:
    return facet if wanted else f"!{facet}"


def _any_of(facets: Iterable[str]) -> str:
    return f"({' | '.join(facets) or _NOTHING})"
