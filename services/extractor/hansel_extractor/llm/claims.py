"""Holds the model's claims against the answer, their quotes and the local engine's checks."""

from collections.abc import Sequence
from dataclasses import dataclass

from hansel.contracts.report import Claim, ClaimStatus, Snippet
from hansel.contracts.trajectory import Trajectory
from hansel.markup import readable
from hansel_extractor.llm.clipping import shorten
from hansel_extractor.llm.grounding import Grounds, Wording
from hansel_extractor.llm.quotes import find_words
from hansel_extractor.llm.reply import ProposedClaim
from hansel_extractor.verifier import has_page_text

_NOT_FOUND = ("unsupported", "contradicted")


@dataclass(frozen=True)
class ClaimChecker:
    trajectory: Trajectory
    local_claims: Sequence[Claim]

    def check(self, proposed: ProposedClaim, snippets: Sequence[Snippet]) -> Claim:
        """The model's claim, downgraded if `snippets`, its real quotes, cannot bear it out."""
        answer = self.trajectory.answer or ""
        start, end = find_words(proposed.answer_words, answer) or (None, None)
        claim = Claim(
            text=shorten(proposed.statement or proposed.answer_words, 500),
            status=proposed.status,
            snippets=[snippet.id for snippet in snippets],
            explanation=shorten(proposed.explanation, 500),
            start=start,
            end=end,
        )
        alike = [local for local in self.local_claims if _overlap(local, claim)]
        # The model cannot wave a claim through by calling it an aside.
        claim.key = proposed.key or any(local.key for local in alike)
        if objection := self._objection(proposed, claim, snippets, alike):
            claim.status = self._status_when_overruled(alike)
            claim.explanation = f"The model called this {proposed.status}, but {objection}."
        return claim

    def left_out(self, checked: Sequence[Claim]) -> list[Claim]:
        """The key claims that the local engine did not find and the model passed over."""
        return [
            local.model_copy(
                update={
                    "status": self._status_when_overruled([local]),
                    "snippets": [],
                    "explanation": "The model passed over this, and the local engine did not find it on the pages.",
                }
            )
            for local in self.local_claims
            if local.key and local.status not in ("supported", "derived") and not self._is_covered(local, checked)
        ]

    def _objection(
        self, proposed: ProposedClaim, claim: Claim, snippets: Sequence[Snippet], alike: Sequence[Claim]
    ) -> str | None:
        if proposed.status == "unverifiable":
            return None
        if claim.start is None:
            return "the answer does not have the words that it cited"
        if proposed.status == "unsupported":
            return None if has_page_text(self.trajectory) else "the log has no page text to tell"
        words = (self.trajectory.answer or "")[claim.start : claim.end]
        claimed = Wording(words, self.trajectory.task or "")
        # An address often repeats what the agent typed, so it shows nothing but itself.
        quotes = [readable(snippet.text) for snippet in snippets if snippet.source != "url"]
        if not quotes:
            is_address = any("://" in snippet.text and snippet.text in words for snippet in snippets)
            return None if is_address and not claimed.new_values else "it quoted nothing that a page showed"
        titles = [self.trajectory.steps[snippet.step].title or "" for snippet in snippets]
        grounds = Grounds(quotes, titles, proposed.statement)
        if proposed.status == "contradicted":
            return grounds.objection_to_contradiction(claimed)
        if any(local.status == "contradicted" for local in alike):
            return "the local engine found another value for it on the page"
        if proposed.status == "supported":
            return grounds.objection_to_support(claimed)
        return grounds.objection_to_working(claimed, proposed.calculation)

    def _status_when_overruled(self, alike: Sequence[Claim]) -> ClaimStatus:
        """A model's mistake alone does not make the agent's claim unsupported."""
        return "unsupported" if any(local.status in _NOT_FOUND for local in alike) else "unverifiable"

    def _is_covered(self, local: Claim, checked: Sequence[Claim]) -> bool:
        """Whether the model's claims take in every value and name of `local`, and most of its other words."""
        answer, task = self.trajectory.answer or "", self.trajectory.task or ""
        covering = [claim for claim in checked if _overlap(claim, local)]
        covered = " ".join(answer[claim.start : claim.end] for claim in covering)
        words = answer[local.start : local.end]
        whole, rest = Wording(words, task), Wording(words, f"{task}\n{covered}")
        is_mostly_covered = 2 * len(rest.new_stems) < len(whole.new_stems) or not rest.new_stems
        return bool(covering) and is_mostly_covered and not rest.new_values and not rest.new_names


def _overlap(one: Claim, other: Claim) -> bool:
    """Whether two claims share words of the answer. One that is no slice of it shares none."""
    return max(one.start or 0, other.start or 0) < min(one.end or 0, other.end or 0)
