import pytest
from hypothesis import given
from hypothesis import strategies as st

from hansel_api.web.view.charts import Chart, Period, Series

TWO = [Series("A", "bad"), Series("B", "found")]


def chart_of(*rows, **options):
    return Chart(TWO, [Period("", "", row) for row in rows], str, **options)


@given(st.lists(st.tuples(st.integers(0, 10**7), st.integers(0, 30)), min_size=1, max_size=20))
def test_columns_fit_the_plot_under_a_few_whole_ticks(rows):
    chart = chart_of(*rows, stacked=True)

    assert 2 <= len(chart.ticks) <= 5
    assert all(tick == int(tick) for tick in chart.ticks)
    for period in chart.periods:
        shapes = list(chart.shapes(period))
        assert all(shape.y >= 0 for shape in shapes)
        assert sum(shape.height for shape in shapes) == pytest.approx(100 - chart.y(sum(period.values)), abs=0.01)


@pytest.mark.parametrize(("highest", "top"), [(0, 0.01), (0.03, 0.03), (0.34, 0.4), (0.9, 1), (1, 1)])
def test_a_rate_s_axis_ends_at_a_round_share(highest, top):
    assert chart_of((highest, None), least_step=0.01).ticks[-1] == pytest.approx(top)


def test_a_line_is_dotted_over_a_period_without_runs_and_does_not_fall_to_zero():
    chart = chart_of((4, None), (None, None), (4, None), (0, None))

    assert [(line.y1, line.y2, line.bridges_a_gap) for line in chart.segments()] == [(0, 0, True), (0, 100, False)]
