"""Fills a database with made-up runs and their evidence, in bulk and without blobs.

Words, sites, agents and labels follow Zipf's law, so that each has common and rare values. Versions and models come
and go with time. The index entries and the tallies are computed by the product's own SQL.
"""

import asyncio
import json
import random
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from itertools import accumulate, product
from typing import get_args
from uuid import UUID

import asyncpg

from benchmarks.harness.deployment import database
from hansel.contracts.report import FindingKind
from hansel.contracts.snapshot import SnapshotStatus
from hansel.store.database import create_engine
from hansel.store.tables.queries import run_changes
from hansel.store.tallies import fold_changes
from hansel.store.terms import url_key
from hansel.store.transaction import Transaction

HISTORY = timedelta(days=90)
_BATCH = 5000
_PROCESSES = 2
_SYLLABLES = [start + vowel for start in "bdfgklmnprtvz" for vowel in "aiou"]


class Zipf(list):
    """Values from the most to the least common."""

    def __init__(self, values):
        super().__init__(values)
        self._weights = list(accumulate(1 / rank for rank in range(1, len(self) + 1)))

    def draw(self, chance, count=1):
        return chance.choices(self, cum_weights=self._weights, k=count)


WORDS = Zipf(["".join(parts) + "k" for parts in product(_SYLLABLES, repeat=3)][:50_000])
SITES = Zipf(f"{'www.' if rank % 3 == 0 else ''}{word}.example" for rank, word in enumerate(WORDS[:20_000]))
AGENTS = Zipf(f"agent-{number}" for number in range(30))
TEAMS = Zipf(f"team-{number}" for number in range(200))
_RISKS = {"supported": (0, 0.45), "unsupported": (0.6, 1), "unverifiable": (0.4, 0.7), "no_answer": (0.2, 0.5)}
_KINDS, _STATUSES = Zipf(get_args(FindingKind)), Zipf(get_args(SnapshotStatus))


def seed(url, count):
    """The database must be migrated, and hold no runs."""
    with database(url) as ask:
        indexes = ask("""
            SELECT indexrelid::regclass::text, pg_get_indexdef(indexrelid) FROM pg_index
            WHERE indrelid::regclass::text IN ('runs', 'run_index', 'evidence', 'tallies') AND NOT indisprimary
            ORDER BY pg_get_indexdef(indexrelid) LIKE '%gin%' DESC
        """)
        ask(f"DROP INDEX {', '.join(name for name, _ in indexes)}")
    now = datetime.now(UTC)
    with ProcessPoolExecutor(_PROCESSES) as processes:
        batches = [processes.submit(_load_batch, url, first, count, now) for first in range(0, count, _BATCH)]
        for batch in batches:
            batch.result()
    with ThreadPoolExecutor(_PROCESSES) as threads:
        tallied = threads.submit(lambda: asyncio.run(_tally(url)))
        list(threads.map(lambda sql: _run(url, sql), [sql for _, sql in indexes if "tallies" not in sql]))
        tallied.result()
        list(threads.map(lambda sql: _run(url, sql), [sql for _, sql in indexes if "tallies" in sql]))
        tables = ("evidence", "run_index", "runs", "tallies", "run_changes")
        list(threads.map(lambda table: _run(url, f"VACUUM ANALYZE {table}"), tables))
    _run(url, "CHECKPOINT")


def _run(url, sql):
    with database(url) as ask:
        ask("SET maintenance_work_mem = '1GB'")
        ask(sql)


def _load_batch(url, first, count, now):
    chance = random.Random(first)
    runs = [_run_row(chance, number, count, now) for number in range(first, min(first + _BATCH, count))]
    asyncio.run(_copy(url, runs, [row for run in runs for row in _evidence_rows(chance, run)]))


async def _copy(url, runs, evidence):
    db = await asyncpg.connect(url)
    try:
        await db.execute("SET session_replication_role = replica; SET synchronous_commit = off")  # No triggers.
        await db.execute("CREATE TEMPORARY TABLE batch (LIKE runs INCLUDING DEFAULTS)")
        for table, rows in (("batch", runs), ("evidence", evidence)):
            await db.copy_records_to_table(table, columns=list(rows[0]), records=[tuple(row.values()) for row in rows])
        await db.execute("""
            WITH added AS (INSERT INTO runs SELECT * FROM batch RETURNING runs AS run, *)
            INSERT INTO run_index
            SELECT id, project, started_at, risk, verdict, is_flagged(verdict, findings), run_terms(run) FROM added
        """)
    finally:
        await db.close()


async def _tally(url):
    copied = ", ".join(column.name for column in run_changes.c if column.name not in ("weight", "waited"))
    engine = create_engine(url)
    try:
        async with engine.begin() as db:
            await db.exec_driver_sql("SET LOCAL work_mem = '2GB'")
            await db.exec_driver_sql(f"""
                INSERT INTO run_changes (weight, waited, {copied})
                SELECT 1, extract(epoch FROM audited_at - created_at), {copied} FROM runs
            """)
            await fold_changes(Transaction(db))
    finally:
        await engine.dispose()


def _run_row(chance, number, count, now):
    age = 1 - number / count
    started = now - HISTORY * age
    verdict = chance.choices(list(_RISKS), (72, 17, 8, 3))[0]
    sampled, replayed, evidence_pages = chance.random() < 0.005, chance.random() < 0.1, chance.randint(1, 3)
    reviewed = sampled or chance.random() < 0.02
    wrong = chance.random() < (0.8 if verdict == "unsupported" else 0.1)
    return {
        "id": UUID(int=chance.getrandbits(128)),
        "project": "default",
        "external_id": f"run-{number}",
        "status": "audited",
        "task": " ".join(WORDS.draw(chance, chance.randint(6, 18))),
        "answer": " ".join(WORDS.draw(chance, chance.randint(2, 14))) + f" ${chance.randrange(2000)}",
        "agent": AGENTS.draw(chance)[0],
        "agent_version": f"1.{int(9.5 - 9 * age + chance.random())}",
        "model": f"model-{int(4.5 - 4 * age + chance.random())}",
        "labels": json.dumps({"team": TEAMS.draw(chance)[0], "stage": "test" if chance.random() < 0.1 else "live"}),
        "sites": list(dict.fromkeys(SITES.draw(chance, chance.randint(1, 3)))),
        "steps": chance.randint(8, 20),
        "pages": chance.randint(3, 8),
        "report_id": UUID(int=chance.getrandbits(128)),
        "verdict": verdict,
        "risk": round(chance.uniform(*_RISKS[verdict]), 3),
        "findings": _KINDS.draw(chance) if chance.random() < 0.2 else [],
        "evidence_pages": evidence_pages,
        "snapshot_statuses": _STATUSES.draw(chance, evidence_pages) if replayed else None,
        "drifted": replayed and chance.random() < 0.1,
        "input_tokens": chance.randrange(9000),
        "output_tokens": chance.randrange(600),
        "review_state": ("rejected" if wrong else "accepted") if reviewed else "unreviewed",
        "sampled": sampled,
        "started_at": started,
        "created_at": started,
        "audited_at": started + timedelta(seconds=chance.lognormvariate(0, 1)),
    }


def _evidence_rows(chance, run):
    for page in range(run["evidence_pages"]):
        site = chance.choice(run["sites"])
        url = f"https://{site}/{WORDS.draw(chance)[0]}"
        drift = chance.choice(("changed", "gone")) if run["drifted"] else "same"
        yield {
            "run_id": run["id"],
            "countdown": -page,
            **{name: run[name] for name in ("project", "started_at", "verdict", "agent")},
            "page": page,
            "url": url,
            "url_key": url_key(url),
            "site": site,
            "title": f"Page {page}",
            "snippet_id": f"s{page}",
            "kind": "state" if chance.random() < 0.25 else "fact",
            "text": " ".join(WORDS.draw(chance, chance.randint(3, 10))),
            "drift": drift if run["snapshot_statuses"] else "unchecked",
        }
