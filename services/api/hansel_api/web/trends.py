"""The dashboards' charts, from the store's statistics."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta

from hansel.contracts import statistics
from hansel.contracts.report import Verdict
from hansel.contracts.statistics import Counts, Interval, Throughput
from hansel.store.periods import floor_to
from hansel_api.web.view.address import Address
from hansel_api.web.view.charts import Chart, Period, Series
from hansel_api.web.view.templating import counted, duration, percent

_LAYERS = (
    Series("Unsupported", "bad"),
    Series("Unverifiable", "plain"),
    Series("No answer", "faint"),
    Series("Found with doubts", "warn"),
    Series("Found", "found"),
)

_AT_LEAST: dict[Interval, timedelta] = {
    "hour": timedelta(hours=1),
    "day": timedelta(days=1),
    "month": timedelta(days=31),
}
_LABELS: dict[Interval, tuple[str, str]] = {
    "hour": ("%H:%M", "%d %b, %H:%M UTC"),
    "day": ("%d %b", "%a %d %b"),
    "month": ("%b %Y", "%B %Y"),
}
_TREND_PERIODS = 7


def interval_for(since: datetime | None, until: datetime | None) -> Interval:
    length = (until or datetime.now(UTC)) - since if since else timedelta.max
    return "hour" if length <= timedelta(days=2) else "day" if length <= timedelta(days=100) else "month"


def layers_of(counts: Counts) -> list[tuple[int, str]]:
    """The audited runs as (count, tone), worst first. An answer that was found but has a finding must not look fine."""
    verdicts = Counter(counts.by_verdict)
    doubted = min(counts.flagged - verdicts["unsupported"] - verdicts["unverifiable"], verdicts["supported"])
    sizes = (
        verdicts["unsupported"],
        verdicts["unverifiable"],
        verdicts["no_answer"],
        doubted,
        verdicts["supported"] - doubted,
    )
    return [(size, layer.tone) for size, layer in zip(sizes, _LAYERS, strict=True)]


def quality_charts(series: Sequence[statistics.Period], interval: Interval, runs: Address) -> tuple[Chart, Chart]:
    """The unsupported rate, and the verdicts. `series` has at least one period, and `runs` lists what it counts."""
    by_start = {period.start: period for period in series}
    since, until = (datetime.fromisoformat(time) if (time := runs.get(name)) else None for name in ("since", "until"))
    recent: deque[Counter[Verdict]] = deque(maxlen=_TREND_PERIODS)
    rates, volumes = [], []
    for start, end in _periods(series[0].start, series[-1].start, interval):
        verdicts = Counter(by_start[start].by_verdict if start in by_start else {})
        recent.append(verdicts)
        label, title = (start.strftime(pattern) for pattern in _LABELS[interval])
        within = runs.where(since=max(start, since or start), until=min(end, until or end))
        unsupported = within.where(verdict="unsupported") if verdicts["unsupported"] else within
        rate = _unsupported_rate(verdicts)
        trend = None if rate is None else _unsupported_rate(sum(recent, Counter[Verdict]()))
        counts = [None] * len(_LAYERS) if rate is None else [count for count, _ in layers_of(by_start[start])]
        rates.append(Period(label, f"{title}, {counted(verdicts.total(), 'run')}", [rate, trend], str(unsupported)))
        volumes.append(Period(label, title, counts, str(within)))
    lines = [Series(f"That {interval}", "pale"), Series(f"Over {_TREND_PERIODS} {interval}s", "bad", dots=False)]
    return Chart(lines, rates, percent, least_step=0.01), Chart(_LAYERS, volumes, _whole, stacked=True)


def operations_charts(throughput: Sequence[Throughput]) -> tuple[Chart, Chart]:
    """Audits a period, and the time from upload to report."""
    over_days = throughput[-1].start - throughput[0].start > timedelta(days=1)
    length = throughput[1].start - throughput[0].start
    audits, waits = [], []
    for each in throughput:
        label = each.start.strftime("%a %H:%M" if over_days else "%H:%M")
        title = each.start.strftime(_LABELS["hour"][1])
        runs = str(Address("/runs", {}).where(audited_since=each.start, audited_until=each.start + length))
        audits.append(Period(label, title, [each.audits or None], runs))
        waits.append(Period(label, title, [each.median_seconds, each.p95_seconds], runs))
    return (
        Chart([Series("Audited", "found")], audits, _whole, stacked=True),
        Chart([Series("Median", "strong"), Series("95th percentile", "warn")], waits, duration, least_step=0.001),
    )


def _periods(first: datetime, last: datetime, interval: Interval) -> Iterator[tuple[datetime, datetime]]:
    """From `first` to `last`, with empty ones before them if there are too few to look like a trend."""
    start = min(first, floor_to(interval, last - (_TREND_PERIODS - 1) * _AT_LEAST[interval]))
    while start <= last:
        end = floor_to(interval, start + _AT_LEAST[interval])
        yield start, end
        start = end


def _unsupported_rate(verdicts: Counter[Verdict]) -> float | None:
    return verdicts["unsupported"] / verdicts.total() if verdicts.total() else None


def _whole(count: float) -> str:
    return f"{count / 1000:,.0f}k" if count >= 100_000 else f"{count:,.0f}"
