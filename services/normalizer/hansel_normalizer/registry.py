"""The known formats, in the order in which they are tried."""

from collections.abc import Iterator
from functools import cache
from importlib import import_module

from hansel.errors import MisconfiguredError
from hansel_normalizer.formats import hansel
from hansel_normalizer.plugin import Format

ENTRY_POINT_GROUP = "hansel.formats"

# The more particular come first: most of the later ones would also pass as `openai_chat`.
_BUILT_IN = (
    "browser_use", "hal", "online_mind2web", "inspect_log", "playwright_trace", "otlp", "otel_spans", "langfuse",
    "claude_stream", "openai_responses", "magentic_one", "smolagents", "webvoyager", "react", "langchain",
    "anthropic_messages", "openai_chat",
)  # fmt: skip


def formats() -> Iterator[Format]:
    """Every format. Only our own is loaded until another is asked for."""
    yield hansel.FORMAT
    yield from _other_formats()


@cache
def _other_formats() -> list[Format]:
    return [*_plugins(), *(import_module(f"hansel_normalizer.formats.{name}").FORMAT for name in _BUILT_IN)]


def _plugins() -> Iterator[Format]:
    from importlib.metadata import entry_points

    for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda entry: entry.name):
        try:
            found = entry.load()
        except Exception as error:
            raise MisconfiguredError(
                f"the format plug-in {entry.value} does not load ({error}). Mend or uninstall its package."
            ) from error
        if not isinstance(found, Format):
            raise MisconfiguredError(f"the format plug-in {entry.value} is not a hansel_normalizer.plugin.Format.")
        yield found
