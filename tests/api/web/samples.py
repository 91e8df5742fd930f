"""A run with a report written out, so that what its page shows does not depend on an engine."""

import base64
import hashlib
from datetime import UTC, datetime
from uuid import uuid4

from sqlalchemy import select

from hansel.contracts.messages import MESSAGE
from hansel.contracts.report import Claim, EngineInfo, Evidence, Finding, Report, ReportPage, Snippet
from hansel.contracts.snapshot import Capture, Snapshot
from hansel.contracts.trajectory import Action, Agent, Step, Target, Trajectory, group_pages
from hansel.store.failures import fail_job
from hansel.store.replays import add_replay, finish_replay
from hansel.store.reports import add_report
from hansel.store.runs import add_runs, prepare_run
from hansel.store.tables.pipeline import jobs

DOT = (
    "data:image/gif;base64,"
    + base64.b64encode(b"GIF89a\1\0\1\0\x80\0\0\0\0\0\xff\xff\xff,\0\0\0\0\1\0\1\0\0\2\2D\1\0;").decode()
)


def snippet(steps, snippet_id, step, text, source="text", kind="fact"):
    start = getattr(steps[step], source).index(text)
    return Snippet(id=snippet_id, kind=kind, step=step, source=source, start=start, end=start + len(text), text=text)


def report_on(trajectory, evidence=(), verdict="supported", risk=0.2, **fields):
    kept = {item.page for item in evidence}
    pages = [
        ReportPage(**page.model_dump(), dropped=None if page.index in kept else "navigation")
        for page in group_pages(trajectory.steps)
    ]
    engine = EngineInfo(name="local", version="1")
    known = {"task": trajectory.task, "answer": trajectory.answer, "masking": trajectory.masking}
    return Report(verdict=verdict, risk=risk, engine=engine, pages=pages, evidence=evidence, **known | fields)


def ferry_run(extra_steps=0):
    """Two evidence pages, a claim of each doubtful status, and an unmet condition."""
    timetable = "\n".join(f"[{n}]<a>Crossing {n} leaves from pier {n % 7}</a>" for n in range(80))
    steps = [
        Step(url="https://ferry.example/", text="Ferries", actions=[Action(type="click", target=Target(name="Fares"))]),
        Step(url="https://ferry.example/fares?sort=popular", title="Fares", text=f"{timetable}\nAdult return $24"),
        Step(url="https://ferry.example/bikes", title="Bikes", text="Bicycles travel for $6", screenshot=DOT),
        *(Step(url=f"https://ferry.example/news/{n}", text=f"Notice {n}\n{timetable}") for n in range(extra_steps)),
    ]
    answer = "A return is $24. A bicycle is $4. Dogs go free."
    trajectory = Trajectory(task="Find the cheapest return with a bicycle.", answer=answer, steps=steps)
    trajectory.agent, trajectory.masking.unmasked_screenshots = Agent(name="trip-planner", version="2"), 1
    fares = [snippet(steps, "s1", 1, "Adult return $24"), snippet(steps, "s2", 1, "sort=popular", "url", "state")]
    evidence = [
        Evidence(page=1, title="Read the fares", description="Opened the fare table.", snippets=fares),
        Evidence(page=2, title="Looked up bicycles", description="Read on.", snippets=[snippet(steps, "s3", 2, "$6")]),
    ]
    claims = [
        Claim(text="A return is $24.", status="supported", snippets=["s1"]),
        Claim(text="A bicycle is $4.", status="contradicted", snippets=["s3"], explanation="The page says $6."),
        Claim(text="Dogs go free.", status="unsupported"),
    ]
    findings = [Finding(kind="sort", page=1, message="The fares were in order of popularity.", snippets=["s2"])]
    return trajectory, report_on(trajectory, evidence, "unsupported", 0.9, claims=claims, findings=findings)


def capture_of(html, page=1, **fields):
    digest = hashlib.sha256(html.encode()).hexdigest()
    known = {"status": "restored", "taken_at": datetime.now(UTC), "html_sha256": digest}
    return Capture(Snapshot(page=page, **known | fields), html.encode())


async def store(pipeline, trajectory, report=None, project="default"):
    """Puts the run in the store as the services would, and gives the address of its page."""
    run = prepare_run(project, trajectory, datetime.now(UTC))
    async with pipeline.backend.write() as tx:
        await add_runs(tx, [run])
        if report:
            await add_report(tx, project, run.id, uuid4(), report)
    return f"/runs/{run.id}"


async def store_replay(pipeline, path, *captures):
    run = await pipeline.get(f"/v1{path}")
    async with pipeline.backend.write() as tx:
        replay = await add_replay(tx, "default", run["id"], run["report_id"])
        await finish_replay(tx, "default", replay, captures)
    return replay.id


async def fail_audit(pipeline, path, reason):
    async with pipeline.backend.write() as tx:
        job = select(jobs.c.message).where(jobs.c.run_id == path.removeprefix("/runs/"), jobs.c.stage == "extract")
        await fail_job(tx, MESSAGE.validate_json(await tx.db.scalar(job)), reason)
