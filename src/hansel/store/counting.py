"""Builds the query behind a statistic, from tallies where they can answer it and from the runs where they cannot."""

from datetime import UTC, datetime, timedelta

from sqlalchemy import RowMapping, text

from hansel.contracts.queries import RunFilter
from hansel.contracts.statistics import Interval, Ranking
from hansel.sites import named_site
from hansel.store.measures import NAMES, SUMS, shares_of
from hansel.store.periods import Span, cover
from hansel.store.run_search import run_search
from hansel.store.runs import NAME_LENGTH
from hansel.store.tallies import HOURS_KEPT, VALUES, VERSION_SEPARATOR
from hansel.store.terms import label_parts
from hansel.store.transaction import Transaction

_GRAINS = ("month", "day", "hour")
_ALWAYS = datetime(1970, 1, 1, tzinfo=UTC), datetime(2300, 1, 1, tzinfo=UTC)
_LEADERS_A_PERIOD = 50

_SPANS = """unnest(CAST(:grains AS text[]), CAST(:starts AS timestamptz[]), CAST(:ends AS timestamptz[]))
    span (grain, since, until)"""
_SERIES = "project = :project AND scope = :scope AND dimension = :dimension AND grain = span.grain"
# Each OFFSET 0 below fixes the join order, so that a plan made without the values is as good as any.
_TALLIED = f"""
    SELECT value, bucket, {NAMES} FROM {{values}} wanted (name), {_SPANS}, LATERAL (
        SELECT * FROM tallies WHERE {_SERIES} AND value = name AND bucket >= since AND bucket < until OFFSET 0
    ) tallied"""
_CHANGED = f"""
    SELECT run_changes.* FROM run_changes, {_SPANS}
    WHERE project = :project AND started_at >= since AND started_at < until AND :scope IN ('', agent)"""
# Steps from each period that has tallies to the next, without reading the many rows between.
_PERIODS = f"""
    SELECT grain, until, (SELECT min(bucket) FROM tallies WHERE {_SERIES} AND named > 0 AND bucket >= since) AS start
    FROM {_SPANS}
    UNION ALL
    SELECT grain, until, (SELECT min(bucket) FROM tallies WHERE {_SERIES} AND named > 0 AND bucket > start)
    FROM periods span WHERE start < until"""
_LEADERS = f"""
    SELECT value, amount FROM periods span, LATERAL (
        SELECT value, {{measure}} AS amount FROM tallies
        WHERE {_SERIES} AND bucket = start AND named > 0 AND {{measure}} > 0 ORDER BY {{measure}} DESC LIMIT :leaders
    ) leaders WHERE start < until"""


class Counting:
    """Tallies serve a span of time and an agent, with either one more condition or a grouping."""

    def __init__(
        self, project: str, filters: RunFilter, group_by: str | None = None, coarsest: Interval = "month"
    ) -> None:
        since, until = filters.since or _ALWAYS[0], filters.until or _ALWAYS[1]
        tally = _tally_for(filters, group_by)
        dimension, value = tally or (group_by or "all", "")
        hours_from = datetime.now(UTC) - HOURS_KEPT + timedelta(days=1)
        spans = cover(since, until, _GRAINS[_GRAINS.index(coarsest) :] if tally else (), hours_from)
        tallied = [span for span in spans if span.grain]
        self._parameters: dict[str, object] = {
            "project": project,
            "scope": (filters.agent or "")[:NAME_LENGTH],
            "dimension": dimension,
            "value": value,
            "grains": [span.grain for span in tallied],
            "starts": [span.since for span in tallied],
            "ends": [span.until for span in tallied],
        }
        sources = [_CHANGED, *(self._runs_in(span, project, filters) for span in spans if not span.grain)]
        shares = " UNION ALL ".join(shares_of(source, VALUES[dimension.partition(":")[0]]) for source in sources)
        self._untallied = f"""
            SELECT value, started_at AS bucket, {NAMES} FROM ({shares}) shares
            WHERE dimension = :dimension {"" if group_by else "AND value = :value"}"""

    async def sums(self, tx: Transaction, by: str, **parameters: object) -> list[RowMapping]:
        """The measures for each `key`, which `by` computes."""
        rows = f"{_TALLIED.format(values='(SELECT CAST(:value AS text))')} UNION ALL {self._untallied}"
        query = f"SELECT {by} AS key, {SUMS} FROM ({rows}) rows GROUP BY 1 HAVING sum(runs) > 0 ORDER BY 1"
        return await tx.all(text(query), self._parameters | parameters)

    async def largest(self, tx: Transaction, measure: Ranking, limit: int) -> list[RowMapping]:
        """Exact sums, for values that are chosen from each period's leaders, as there may be millions of others."""
        query = f"""
            WITH RECURSIVE periods AS ({_PERIODS}), untallied AS ({self._untallied}),
            chosen AS (
                SELECT value FROM (
                    {_LEADERS.format(measure=measure)} UNION ALL SELECT value, {measure} FROM untallied WHERE named <> 0
                ) amounts GROUP BY value ORDER BY sum(amount) DESC, value LIMIT :chosen
            )
            SELECT value AS key, {SUMS} FROM (
                {_TALLIED.format(values="chosen")}
                UNION ALL SELECT * FROM untallied WHERE value IN (SELECT value FROM chosen)
            ) rows
            GROUP BY value HAVING sum(named) > 0 AND sum({measure}) > 0
            ORDER BY {measure} DESC, runs DESC, value LIMIT :limit"""
        sizes = {"limit": limit, "chosen": 2 * limit, "leaders": max(_LEADERS_A_PERIOD, 2 * limit)}
        return await tx.all(text(query), self._parameters | sizes)

    def _runs_in(self, span: Span, project: str, filters: RunFilter) -> str:
        search = run_search(project, filters.model_copy(update={"since": None, "until": None}))
        number = len(self._parameters)
        self._parameters |= {f"since_{number}": span.since, f"until_{number}": span.until, **search.parameters}
        conditions = [f"started_at >= :since_{number} AND started_at < :until_{number}", *search.bounds, *search.checks]
        if search.terms:
            conditions.append(search.terms.met_by("terms"))
            self._parameters |= search.terms.parameters
        matching = f"SELECT run_id FROM run_index WHERE {' AND '.join(conditions)}"
        return f"SELECT 1 AS weight, * FROM runs WHERE id = ANY(ARRAY({matching}))"


def _tally_for(filters: RunFilter, group_by: str | None) -> tuple[str, str] | None:
    """The dimension and the value whose tallies hold the answer, if any do."""
    given = filters.model_dump(include=set(RunFilter.model_fields), exclude_defaults=True)
    match {name: value for name, value in given.items() if name not in ("since", "until", "agent")}:
        case rest if not rest:
            return group_by or "all", ""
        case rest if group_by or len(rest) > 1:
            return None
        case {"site": site}:
            return "site", named_site(site)
        case {"model": model} if model:
            return "model", model[:NAME_LENGTH]
        case {"version": version} if version and filters.agent:
            return "version", filters.agent[:NAME_LENGTH] + VERSION_SEPARATOR + version[:NAME_LENGTH]
        case {"label": [label]}:
            key, value = label_parts(label)
            return f"label:{key}", value
    return None
