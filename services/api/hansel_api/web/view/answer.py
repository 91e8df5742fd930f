"""The answer, with each claim marked where it stands."""

import re
from collections.abc import Sequence

from hansel.contracts.report import Claim, ClaimStatus
from hansel_api.web.view.marking import Mark, Piece, Span, cut, join

DOUBT_FIRST: tuple[ClaimStatus, ...] = ("contradicted", "unsupported", "unverifiable", "derived", "supported")

# Agents write Markdown. Showing its emphasis is worth it; anything more would let an answer restyle the page.
_EMPHASIS = re.compile(r"\*\*(?P<bold>[^\s*][^*\n]{0,300})\*\*|^#{1,6} +(?P<heading>.+)$", re.MULTILINE)


def marked_answer(answer: str, claims: Sequence[Claim]) -> list[Piece]:
    """A claim's mark has its number as id and its status as kind. Where claims overlap, the worst comes first."""
    marks = [
        Mark(*span, str(number), claim.status) for number, claim in enumerate(claims) if (span := _span(answer, claim))
    ]
    marks.sort(key=lambda mark: DOUBT_FIRST.index(mark.kind))
    hidden: list[Span] = []
    for match in _EMPHASIS.finditer(answer):
        start, end = match.span("bold" if match["bold"] else "heading")
        marks.append(Mark(start, end, "", "strong"))
        hidden += [(match.start(), start), (end, match.end())]
    return join(cut(answer, marks, hidden))


def _span(answer: str, claim: Claim) -> Span | None:
    if claim.start is not None and claim.end is not None:
        return claim.start, claim.end
    start = answer.find(claim.text)
    return (start, start + len(claim.text)) if start >= 0 else None
