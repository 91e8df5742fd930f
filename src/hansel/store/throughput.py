"""How many audits ended in each minute or hour, and how long they had taken, kept as a histogram for a month."""

from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from itertools import accumulate

from sqlalchemy import text

from hansel.contracts.statistics import Throughput, ThroughputInterval
from hansel.store.periods import floor_to
from hansel.store.transaction import Transaction

_RATIO = 1.1
_NOT_FIRST = -1
_LENGTHS = {"minute": timedelta(minutes=1), "hour": timedelta(hours=1)}

BIN = f"CASE WHEN waited IS NULL THEN {_NOT_FIRST} ELSE round(ln(greatest(waited * 1000, 1)) / ln({_RATIO}))::int END"
FORGET_OLD_AUDITS = text("""
    DELETE FROM audit_times USING projects, (VALUES ('minute', interval '1 day'), ('hour', '31 days')) kept (unit, term)
    WHERE project = projects.id AND grain = unit AND bucket < now() - term
""")
_GET = text(f"""
    SELECT bucket, array_agg(bin), array_agg(audits) FROM (
        SELECT bucket, bin, audits FROM audit_times WHERE project = :project AND grain = :grain AND bucket >= :since
        UNION ALL
        SELECT date_trunc(:grain, audited_at, 'UTC'), {BIN}, 1
        FROM run_changes WHERE project = :project AND audited_at >= :since
    ) audits GROUP BY bucket
""")

MOST_PERIODS = 720


async def get_throughput(
    tx: Transaction, project: str, interval: ThroughputInterval = "minute", periods: int = 60
) -> list[Throughput]:
    """The last `periods`, oldest first, ending with the one that is under way."""
    now = floor_to(interval, datetime.now(UTC))
    starts = [now - back * _LENGTHS[interval] for back in reversed(range(periods))]
    histograms: defaultdict[datetime, Counter[int]] = defaultdict(Counter)
    for start, bins, counts in await tx.db.execute(_GET, {"project": project, "grain": interval, "since": starts[0]}):
        for each, audits in zip(bins, counts, strict=True):
            histograms[start][each] += audits
    return [_summary(start, histograms[start]) for start in starts]


def _summary(start: datetime, histogram: Counter[int]) -> Throughput:
    bins = sorted(histogram.keys() - {_NOT_FIRST})
    so_far = list(accumulate(histogram[each] for each in bins))

    def seconds_at(share: float) -> float | None:
        reached = (each for each, count in zip(bins, so_far, strict=True) if count >= share * so_far[-1])
        return next((round(_RATIO**each / 1000, 3) for each in reached), None)

    return Throughput(
        start=start, audits=histogram.total(), median_seconds=seconds_at(0.5), p95_seconds=seconds_at(0.95)
    )
