"""`hansel.report/1`: the evidence for one run's answer, and the verdict on it."""

from typing import Literal

from pydantic import Field

from hansel.contracts.base import Contract
from hansel.contracts.snapshot import Snapshot
from hansel.contracts.trajectory import Masking, Page

Verdict = Literal["supported", "unsupported", "unverifiable", "no_answer"]
DropReason = Literal["navigation", "blocked", "redirect", "abandoned", "repeat"]
SnippetKind = Literal["fact", "state"]
SnippetSource = Literal["text", "extracted", "title", "url"]
ClaimStatus = Literal["supported", "derived", "contradicted", "unsupported", "unverifiable"]
FindingKind = Literal[
    "sort", "filter", "location", "date", "better_candidate", "wrong_item", "incomplete", "second_hand"
]

MAX_SNIPPET_LENGTH = 300


class Snippet(Contract):
    """An exact slice of what the log recorded of a page."""

    id: str
    """Unique within the report."""
    kind: SnippetKind
    """A `fact`, or the `state` in force: a filter, sort, query or place."""
    step: int
    """The index of the step that it quotes."""
    source: SnippetSource
    """The field of that step."""
    start: int
    """Where it starts in the field, in code points."""
    end: int
    """Where it ends, exclusive."""
    text: str
    """Exactly `field[start:end]`, at most 300 code points."""


class Evidence(Contract):
    """A page that the answer rests on."""

    page: int
    """The index of the page."""
    title: str
    """A short name for it."""
    description: str
    """What the agent did there."""
    snippets: list[Snippet]
    """What to read on it."""


class Claim(Contract):
    """One checkable statement in the answer."""

    text: str
    """The statement."""
    status: ClaimStatus
    """`supported` means found on a page, which is not the same as correct."""
    snippets: list[str] = []
    """The ids of the snippets that support or contradict it."""
    explanation: str = ""
    """Why it has this status; for a `derived` claim, the working."""
    key: bool = True
    """Whether the verdict depends on it."""
    start: int | None = None
    """Where it starts in the answer, in code points, if it is a slice of the answer."""
    end: int | None = None
    """Where it ends in the answer, exclusive."""


class Finding(Contract):
    """A reason for doubt other than a claim's status, such as an unmet condition of the task."""

    kind: FindingKind
    """What sort of doubt it is."""
    page: int | None = None
    """The index of the page that shows it."""
    message: str
    """The doubt, in a sentence."""
    snippets: list[str] = []
    """The ids of the snippets that show it."""


class ReportPage(Page):
    """A visited page, and whether it is evidence."""

    dropped: DropReason | None
    """Null for evidence, else why it is not."""


class EngineInfo(Contract):
    """The engine that wrote a report."""

    name: str
    """`local`, `llm` or `cascade`."""
    version: str
    """Changes whenever the same run could get another report."""
    model: str | None = None
    """The language model that was asked, if one was."""


class Usage(Contract):
    """The tokens that a report cost."""

    input_tokens: int = 0
    """Tokens sent."""
    output_tokens: int = 0
    """Tokens received."""
    cached: bool = False
    """Whether the reply came from the cache, and so cost nothing."""


class LaterQuote(Contract):
    """Words on a replayed page. The agent may never have seen them."""

    page: int
    """The index of the page."""
    text: str
    """What the page showed when it was replayed."""


class LaterClaim(Contract):
    """A claim checked against replayed pages, because the log had no page text."""

    text: str
    """The statement."""
    status: ClaimStatus
    """Its status against the replayed pages."""
    explanation: str = ""
    """Why it has this status."""
    quotes: list[LaterQuote] = []
    """The words that support or contradict it."""


class Report(Contract):
    """The evidence for one run's answer, and the verdict on it."""

    format: Literal["hansel.report/1"] = "hansel.report/1"
    """The format and its version."""
    external_id: str | None = None
    """The input's own id."""
    task: str | None = None
    """What the agent was asked."""
    answer: str | None = None
    """What it answered."""
    verdict: Verdict
    """`unsupported` if a key claim is contradicted or on no page; `unverifiable` if the log lacks the text to tell."""
    risk: float = Field(ge=0, le=1)
    """Higher means review sooner."""
    engine: EngineInfo
    """What wrote this report."""
    pages: list[ReportPage]
    """Every visited page, in order."""
    evidence: list[Evidence] = []
    """The evidence pages, in visit order."""
    claims: list[Claim] = []
    """The answer's claims, in order."""
    findings: list[Finding] = []
    """Further doubts."""
    snapshots: list[Snapshot] = []
    """The latest replay of each evidence page."""
    later_evidence: list[LaterClaim] = []
    """Claims checked against replayed pages. It never changes the verdict."""
    usage: Usage | None = None
    """The tokens spent, if a model was asked."""
    masking: Masking = Field(default_factory=Masking)
    """How much of the run was masked."""
    notes: list[str] = []
    """Limits of this audit that a reader should know, such as quotes that the verifier dropped."""

    @property
    def flagged(self) -> bool:
        """Whether there is a doubt that a person should look at."""
        return self.verdict in ("unsupported", "unverifiable") or bool(self.findings)
