"""How each kind of highlight looks. They differ in colour, in frame and in tag, so no one of these has to be seen.

Dark ink on a bright fill, in a dark frame with a white halo, reads the same on light and dark pages.
"""

from dataclasses import dataclass

from hansel.contracts.report import Report


@dataclass(frozen=True)
class Look:
    name: str
    label: str
    fill: str
    edge: str
    line: str

    @property
    def ink(self) -> str:
        return f"background-color:{self.fill};color:#111;-webkit-text-fill-color:#111;text-shadow:none"

    @property
    def frame(self) -> str:
        return f"outline:{self.line} {self.edge};outline-offset:0;box-shadow:0 0 0 3px #fff;border-radius:2px"

    @property
    def border(self) -> str:
        """The frame for words in running text, which takes up room and so covers no neighbour."""
        return f"border:{self.line} {self.edge};border-radius:3px;padding:0 1px;box-shadow:0 0 0 1px #fff"

    @property
    def tag(self) -> str:
        return (
            f"background:{self.edge};color:#fff;-webkit-text-fill-color:#fff;font:700 10px/14px system-ui,sans-serif;"
            "letter-spacing:.04em;padding:0 5px;border-radius:7px;box-shadow:0 0 0 1px #fff;white-space:nowrap"
        )


FACT = Look("fact", "FACT", "#ffe58a", "#5c4400", "2px solid")
STATE = Look("state", "PAGE STATE", "#ddd2ff", "#4527a0", "2px dashed")
CONTRADICTION = Look("contradiction", "CONTRADICTS", "#ffd0cc", "#a30d0d", "3px double")
CHANGED = Look("changed", "CHANGED", "#c9f0ff", "#064a66", "2px dotted")
LOOKS = (FACT, STATE, CHANGED, CONTRADICTION)


def snippet_looks(report: Report) -> dict[str, Look]:
    """The look of each snippet, by id, for as long as it is unchanged."""
    contradicting = {name for claim in report.claims if claim.status == "contradicted" for name in claim.snippets}
    return {
        snippet.id: STATE if snippet.kind == "state" else CONTRADICTION if snippet.id in contradicting else FACT
        for evidence in report.evidence
        for snippet in evidence.snippets
    }
