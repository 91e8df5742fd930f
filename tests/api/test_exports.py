import csv
import io
import json

import pytest

from hansel.contracts.exports import ExportedRun
from hansel_api.routes import exports
from hansel_api.spreadsheet import csv_lines
from tests.fixtures.fleet import made_run


async def test_an_export_holds_every_match_across_pages(start_pipeline, fleet, monkeypatch):
    monkeypatch.setattr(exports, "PAGE", 2)
    api = await start_pipeline(services=[])
    for number in range(5):
        await fleet.add(made_run(f"run {number}", task="=Café\u2028two", text="@price", labels={"team": "visits"}))
    await fleet.store(made_run("queued"))

    async def export(name, **params):
        return (await api.http.get(f"/v1/exports/{name}", params=params)).raise_for_status()

    lines = (await export("runs", sort="oldest", label="team=visits")).text.splitlines()
    assert [json.loads(line) for line in lines] == (await api.get("/v1/runs", sort="oldest"))["items"][:5]

    whole = (await export("runs", include=["report", "trajectory"])).text.splitlines()
    queued, audited, *_ = map(ExportedRun.model_validate_json, whole)
    assert (queued.report, queued.trajectory.id, audited.report.task) == (None, "queued", "=Café\u2028two")

    table = await export("runs", format="csv", status="audited")
    rows = list(csv.DictReader(io.StringIO(table.content.decode("utf-8-sig"), newline="")))
    assert table.headers["content-disposition"] == 'attachment; filename="runs.csv"'
    assert [row["external_id"] for row in rows] == [f"run {number}" for number in range(4, -1, -1)]
    assert (rows[0]["task"], rows[0]["labels"], rows[0]["risk"]) == ("'=Café\u2028two", '{"team": "visits"}', "0.1")

    assert (await export("evidence", format="csv")).text.count(",'@price,") == 5
    assert (await export("evidence", format="csv", q="castle")).text.startswith("\ufeffrun_id,page,")
    assert (await api.http.get("/v1/exports/runs?format=csv&include=report")).status_code == 422


@pytest.mark.parametrize(
    ("value", "cell"),
    [
        *((text, f"'{text}") for text in ("=1+1", "+1", "-1", "@SUM(A1)", "  =1", "＝1", "\tx", '"=1')),
        ("a;=1+1", "a;'=1+1"),
        ("a\n=1", "a\n'=1"),
        (["=a.example", "b.example"], "'=a.example b.example"),
        ("2026-03-01 a=b, c", "2026-03-01 a=b, c"),
        (-1, "-1"),
        (True, "true"),
        (None, ""),
    ],
)
def test_no_cell_can_start_a_formula(value, cell):
    assert next(csv.reader(io.StringIO(csv_lines([[value, 0]]), newline=""))) == [cell, "0"]
