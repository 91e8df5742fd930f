"""What a run's page needs from the store: its row, a report and its history, but none of its steps."""

from dataclasses import dataclass
from uuid import UUID

from hansel.contracts.resources import Replay, ReportEntry, Run
from hansel.contracts.reviews import Review
from hansel.contracts.trajectory import Agent
from hansel.errors import NotFoundError
from hansel.store.pipeline import list_workers
from hansel.store.replays import get_replay, list_replays
from hansel.store.reports import get_report, list_reports
from hansel.store.reviews import list_reviews
from hansel.store.runs import get_run
from hansel.store.transaction import Transaction
from hansel_api.web.view.run import RunView, run_view

_HISTORY = 20


@dataclass(frozen=True)
class RunPage:
    run: Run
    report_id: UUID | None
    view: RunView | None
    replay: Replay | None
    """The finished replay that is shown."""
    reports: list[ReportEntry]
    replays: list[Replay]
    reviews: list[Review]
    services: set[str]
    """Those that have a live worker."""

    @property
    def url(self) -> str:
        return f"/runs/{self.run.id}"

    @property
    def agent(self) -> Agent:
        return Agent(name=self.run.agent, version=self.run.agent_version, model=self.run.model)

    @property
    def last_asked(self) -> Replay | None:
        """The newest replay of the shown report, finished or not."""
        return next((replay for replay in self.replays if replay.report_id == self.report_id), None)

    @property
    def is_current(self) -> bool:
        return self.report_id == self.run.report_id and self.replay == _newest_done(self.replays, self.report_id)

    @property
    def is_busy(self) -> bool:
        return self.run.status == "queued" or any(replay.status == "queued" for replay in self.replays)

    @property
    def decision(self) -> Review | None:
        return next((review for review in self.reviews if review.decision != "skipped"), None)

    @property
    def pictures(self) -> dict[int, str]:
        """The replay's picture of each evidence page, which has the highlights, else the agent's own."""
        if self.view is None:
            return {}
        pictures = {}
        for index, item in self.view.evidence.items():
            if self.replay and item.pictured_by_replay:
                pictures[index] = f"/replays/{self.replay.id}/pages/{index}/screenshot"
            elif self.view.report.masking.unmasked_screenshots:
                pictures[index] = self.part_url(f"pages/{index}/screenshot")
        return pictures

    def part_url(self, part: str) -> str:
        return f"{self.url}/reports/{self.report_id}/{part}"


async def load_run_page(
    tx: Transaction, project: str, run_id: UUID, report_id: UUID | None = None, replay_id: UUID | None = None
) -> RunPage:
    """The current report with its newest replay, or an earlier report or replay."""
    run = await get_run(tx, project, run_id)
    replays = await list_replays(tx, project, run_id, _HISTORY)
    report_id = report_id or run.report_id
    replay = await get_replay(tx, project, replay_id) if replay_id else _newest_done(replays, report_id)
    if replay and replay.run_id != run_id:
        raise NotFoundError(f"Run {run_id} has no replay with the id {replay_id}.")
    report_id = replay.report_id if replay else report_id
    view = None
    if report_id:
        report = await get_report(tx, project, run_id, report_id)
        report.snapshots, report.later_evidence = (replay.snapshots, replay.later_evidence) if replay else ([], [])
        view = run_view(report)
    return RunPage(
        run=run,
        report_id=report_id,
        view=view,
        replay=replay,
        reports=await list_reports(tx, project, run_id, _HISTORY),
        replays=replays,
        reviews=await list_reviews(tx, project, _HISTORY, run_id=run_id),
        services={worker.service for worker in await list_workers(tx)},
    )


def _newest_done(replays: list[Replay], report_id: UUID | None) -> Replay | None:
    return next((replay for replay in replays if replay.report_id == report_id and replay.status == "done"), None)
