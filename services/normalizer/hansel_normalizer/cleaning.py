"""Makes a run fit to store and to quote from. It is done once, before any offset or hash is taken."""

import re
from collections.abc import Callable, Iterator
from datetime import UTC

from pydantic import BaseModel

from hansel.contracts.base import storable
from hansel.contracts.trajectory import Trajectory

_PICTURE = re.compile(r"data:image/(?:png|jpe?g|gif|webp|avif);base64,(?=[A-Za-z0-9+/])")
_FIRST_YEAR, _LAST_YEAR = 1970, 9000


def text_fields(run: Trajectory) -> Iterator[tuple[BaseModel, str]]:
    """Every field of free text that has a value, as its owner and its name. Labels and screenshots are apart."""
    yield from _set(run, "id", "task", "answer", "source_format")
    yield from _set(run.agent, "name", "version", "model")
    for step in run.steps:
        yield from _set(step, "url", "title", "text", "extracted", "reasoning", "html", "error")
        for action in step.actions:
            yield from _set(action, "value")
            if action.target:
                yield from _set(action.target, "role", "name", "selector", "description")


def _set(owner: BaseModel, *names: str) -> list[tuple[BaseModel, str]]:
    return [(owner, name) for name in names if getattr(owner, name)]


def rewrite(run: Trajectory, change: Callable[[str], str]) -> None:
    """Passes every piece of free text in `run` through `change`."""
    for owner, name in text_fields(run):
        text = getattr(owner, name)
        if (changed := change(text)) != text:
            setattr(owner, name, changed)
    run.labels = {change(key): change(value) for key, value in run.labels.items()}
    run.masking.secrets = {change(kind): count for kind, count in run.masking.secrets.items()}


def clean(run: Trajectory) -> None:
    rewrite(run, storable)
    for step in run.steps:
        # Anything else is a path or a link, which is never opened, or a placeholder for a picture that was removed.
        if step.screenshot is not None:
            step.screenshot = storable(step.screenshot) if _PICTURE.match(step.screenshot) else None
        if step.html and not step.text:
            from hansel_normalizer.pages.html import read_html

            page = read_html(step.html)
            step.text, step.title = page.text, step.title or page.title
    if run.started_at and not _FIRST_YEAR <= run.started_at.year <= _LAST_YEAR:
        run.started_at = None
    if run.started_at and not run.started_at.tzinfo:
        run.started_at = run.started_at.replace(tzinfo=UTC)
