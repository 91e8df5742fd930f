"""What a reviewer reads first: the verdict in plain words, and every reason for doubt, worst first."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from hansel.contracts.report import Report
from hansel.markup import readable
from hansel_api.web.view.quotes import Quote
from hansel_api.web.view.wording import FINDINGS, claim_wording

Tone = Literal["bad", "warn", "found", "plain"]


@dataclass(frozen=True)
class Doubt:
    tone: Tone
    label: str
    text: str
    detail: str = ""
    page: int | None = None
    snippet: str | None = None
    view: Literal["logged", "replayed"] = "logged"


@dataclass(frozen=True)
class Headline:
    tone: Tone
    title: str
    advice: str


def doubts_of(report: Report, quotes: Mapping[str, Quote]) -> list[Doubt]:
    return [*_claim_doubts(report, quotes), *_finding_doubts(report, quotes), *_drift_doubts(quotes)]


def headline_of(report: Report, doubts: list[Doubt]) -> Headline:
    match report.verdict:
        case "no_answer":
            return Headline("plain", "The agent gave no answer", "There is nothing to check. Its steps are below.")
        case "unverifiable":
            return Headline(
                "plain",
                "This log cannot show whether the answer was on a page",
                "It lacks the page text to tell. That says nothing for or against the answer.",
            )
        case "unsupported" if any(claim.status == "contradicted" for claim in report.claims):
            return Headline("bad", "A page contradicts this answer", "The agent saw one thing and reported another.")
        case "unsupported" if not any(claim.snippets for claim in report.claims):
            return Headline(
                "bad", "This answer traces to no page", "None of its claims is in the logged text of any page visited."
            )
        case "unsupported":
            return Headline(
                "bad", "Part of this answer is on no page", "It says something that no page in the log shows."
            )
        case "supported" if doubts and all(doubt.view == "replayed" for doubt in doubts):
            return Headline("warn", "Found on a page that has since changed", "The answer may be out of date.")
        case "supported" if doubts:
            return Headline(
                "warn", "Found on the page, with doubts", "An answer can be copied faithfully and still be wrong."
            )
        case "supported":
            return Headline(
                "found",
                "Found on the page",
                "Found is not the same as correct. Check that the item, place, date and order fit the task.",
            )


def _claim_doubts(report: Report, quotes: Mapping[str, Quote]) -> Iterator[Doubt]:
    for status in ("contradicted", "unsupported"):
        for claim in report.claims:
            if claim.status == status and (claim.key or status == "contradicted"):
                quote = next((quotes[id] for id in claim.snippets if id in quotes), None)
                page, snippet = (quote.page, quote.snippet.id) if quote else (None, None)
                said = f"The answer says “{readable(claim.text)}”"
                text, detail = (claim.explanation, said) if claim.explanation else (said, "")
                yield Doubt("bad", claim_wording(claim)[0], text, detail, page, snippet)


def _finding_doubts(report: Report, quotes: Mapping[str, Quote]) -> Iterator[Doubt]:
    for finding in sorted(report.findings, key=lambda finding: finding.kind == "second_hand"):
        quote = next((quotes[id] for id in finding.snippets if id in quotes), None)
        page, snippet = (quote.page, quote.snippet.id) if quote else (finding.page, None)
        yield Doubt("warn", FINDINGS[finding.kind], finding.message, "", page, snippet)


def _drift_doubts(quotes: Mapping[str, Quote]) -> Iterator[Doubt]:
    for quote in quotes.values():
        if quote.drift in ("changed", "gone"):
            label = f"{quote.drift.capitalize()} since"
            text = f"The page now says “{quote.today}”" if quote.today else "The replay did not find this on the page."
            yield Doubt("warn", label, text, f"The agent saw “{quote.text}”", quote.page, quote.snippet.id, "replayed")
