"""The rule that turns claims into a verdict."""

from collections.abc import Iterable
from typing import Protocol

from hansel.contracts.report import ClaimStatus, Verdict


class Judged(Protocol):
    """A claim with a status, from either engine."""

    @property
    def status(self) -> ClaimStatus: ...

    @property
    def key(self) -> bool: ...


def verdict_of(claims: Iterable[Judged]) -> Verdict:
    """The worst status among the key claims. An answer with no key claim asserts nothing."""
    statuses = {claim.status for claim in claims if claim.key}
    if not statuses:
        return "no_answer"
    if statuses & {"contradicted", "unsupported"}:
        return "unsupported"
    return "unverifiable" if "unverifiable" in statuses else "supported"
