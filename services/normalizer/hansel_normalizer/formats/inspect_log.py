"""Logs of the Inspect evaluation framework: a JSON log, or an `.eval` archive with a file for each sample."""

from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Agent, Trajectory
from hansel.errors import BadInputError
from hansel_normalizer.loose import Object, as_object, dig, first, moment, objects, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.messages import read_messages
from hansel_normalizer.transcript.steps import follow

_ATTACHMENT = "attachment://"


def _recognizes(document: Any) -> bool:
    found = as_object(document)
    return {"epoch", "messages", "target"} <= found.keys() or (
        "version" in found and "task" in as_object(found.get("eval"))
    )


def _read(document: Object) -> Iterator[Trajectory]:
    samples = [document] if "epoch" in document else objects(document.get("samples"))
    if not samples:
        raise BadInputError("not a run: this Inspect log has no samples. Run the eval with log_samples on.")
    for sample in samples:
        # `target` is the gold answer, and a score's `answer` has been rewritten by the scorer.
        run = follow(read_messages(_resolved(objects(sample.get("messages")), as_object(sample.get("attachments")))))
        epoch = sample.get("epoch")
        run.id = text_at(sample, "id") if epoch in (None, 1) else f"{text_at(sample, 'id')}#{epoch}"
        run.task = text_at(sample, "input") if isinstance(sample.get("input"), str) else run.task
        header = document.get("eval")
        model = text_at(header, "model") or text_at(sample.get("output"), "model")
        run.agent = Agent(name=text_at(header, "solver"), model=model)
        run.started_at = moment(first(sample, "started_at") or dig(sample, "events", 0, "timestamp"))
        yield run


def _resolved(value: Any, attachments: Object) -> Any:
    """Long texts and pictures are stored once, and named where they are used."""
    if isinstance(value, str) and value.startswith(_ATTACHMENT):
        return attachments.get(value.removeprefix(_ATTACHMENT), "")
    if isinstance(value, list):
        return [_resolved(item, attachments) for item in value]
    return {key: _resolved(item, attachments) for key, item in value.items()} if isinstance(value, dict) else value


def _members(names: list[str]) -> list[str]:
    is_log = "header.json" in names or "_journal/start.json" in names
    return [name for name in names if name.startswith("samples/")] if is_log else []


FORMAT = Format(
    name="inspect",
    description="Inspect logs, as .json or .eval",
    shows="each sample's task, answer, actions and accessibility trees",
    lacks="the URL after a click on anything but a link",
    recognizes=_recognizes,
    members=_members,
    read=_read,
)
