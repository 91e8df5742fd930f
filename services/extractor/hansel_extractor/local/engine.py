"""The local engine: a trajectory in, a report out."""

import re

from hansel.contracts.report import Claim, EngineInfo, Evidence, Report, ReportPage, Snippet
from hansel.contracts.trajectory import Trajectory, group_pages


class LocalEngine:
    """Finds evidence and checks claims with no model, key or network."""

    def examine(self, trajectory: Trajectory) -> Report:
        """The report on one run."""
        pages = group_pages(trajectory.steps)
        answer = (trajectory.answer or "").strip()
        wanted = set(re.findall(r"\w+", answer.casefold()))
        best: tuple[int, int, Snippet] | None = None
        for page in pages:
            for index in page.steps:
                for line in re.finditer(r"[^\n]{1,300}", trajectory.steps[index].text or ""):
                    score = len(wanted.intersection(re.findall(r"\w+", line[0].casefold())))
                    if score and (best is None or score >= best[0]):
                        snippet = Snippet(
                            id="s1",
                            kind="fact",
                            step=index,
                            source="text",
                            start=line.start(),
                            end=line.end(),
                            text=line[0],
                        )
                        best = (score, page.index, snippet)
        has_text = any(step.text or step.extracted for step in trajectory.steps)
        status = "supported" if best else "unsupported" if has_text else "unverifiable"
        evidence = (
            [Evidence(page=best[1], title="Evidence", description="Read the page.", snippets=[best[2]])] if best else []
        )
        return Report(
            external_id=trajectory.id,
            task=trajectory.task,
            answer=trajectory.answer,
            verdict=status if answer else "no_answer",
            risk=0.2 if best else 0.8,
            engine=EngineInfo(name="local", version="1"),
            pages=[
                ReportPage(
                    index=p.index,
                    url=p.url,
                    steps=p.steps,
                    dropped=None if best and best[1] == p.index else "navigation",
                )
                for p in pages
            ],
            evidence=evidence,
            claims=[Claim(text=answer, status=status, snippets=["s1"] if best else [])] if answer else [],
            masking=trajectory.masking,
        )
