"""Sends the demo's runs through the public API. Doing so again adds nothing."""

from collections.abc import Iterable
from http import HTTPStatus

from hansel.client.client import Client
from hansel.client.transport import ApiError
from hansel.contracts.resources import Replay, Run
from hansel.errors import HanselError


def submit(client: Client, log: bytes) -> dict[str, Run]:
    """The audited runs by their own ids, without any that have been erased since an earlier start."""
    upload = client.wait_for_upload(client.upload(log).id)
    if upload.errors:
        raise HanselError(f"the demo's runs could not be read: {upload.errors[0]}")
    runs = {}
    for run_id in upload.run_ids:
        try:
            run = client.wait_for_run(run_id)
        except ApiError as error:
            if error.status != HTTPStatus.NOT_FOUND:
                raise
        else:
            runs[run.external_id or str(run.id)] = run
    return runs


def ensure_replays(client: Client, runs: Iterable[Run]) -> list[Replay]:
    """The latest replay of each run that has evidence, asked for now if there is none."""
    return [next(client.replays(run.id), None) or client.request_replay(run.id) for run in runs if run.evidence_pages]
