"""The style sheets, joined in the order in which they build on each other."""

from collections.abc import Iterable
from importlib.resources import files

REPORT_SHEETS = ("tokens", "base", "controls", "tables", "run", "evidence", "page-views", "trajectory")
APP_SHEETS = (*REPORT_SHEETS, "app", "review", "live", "search", "dashboard")


def stylesheet(names: Iterable[str]) -> str:
    folder = files("hansel_api") / "static" / "css"
    return "".join((folder / f"{name}.css").read_text("utf-8") for name in names)
