"""Totals, series and groups over the runs that meet a filter."""

from hansel.contracts.queries import RunFilter
from hansel.contracts.statistics import Counts, Group, Interval, Period, Ranking
from hansel.store.counting import Counting
from hansel.store.measures import MEASURES, counts_from
from hansel.store.tallies import VERSION_SEPARATOR
from hansel.store.transaction import Transaction


async def get_totals(tx: Transaction, project: str, filters: RunFilter) -> Counts:
    rows = await Counting(project, filters).sums(tx, by="value")
    return Counts(**counts_from(rows[0] if rows else dict.fromkeys(MEASURES, 0)))


async def get_series(tx: Transaction, project: str, filters: RunFilter, interval: Interval) -> list[Period]:
    """Each period that has runs, oldest first."""
    counting = Counting(project, filters, coarsest=interval)
    rows = await counting.sums(tx, by="date_trunc(:interval, bucket, 'UTC')", interval=interval)
    return [Period(start=row["key"], **counts_from(row)) for row in rows]


async def get_groups(
    tx: Transaction, project: str, filters: RunFilter, group_by: str, rank_by: Ranking = "runs", limit: int = 20
) -> list[Group]:
    """The `limit` agents, versions, models, sites or values of `label:KEY` that have the most of `rank_by`."""
    groups = []
    for row in await Counting(project, filters, group_by).largest(tx, rank_by, limit):
        agent, value = row["key"].split(VERSION_SEPARATOR, 1) if group_by == "version" else (None, row["key"])
        groups.append(Group(value=value or None, agent=agent or None, **counts_from(row)))
    return groups
