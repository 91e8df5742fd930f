"""WebVoyager's `interact_messages.json`: chat messages whose older observations have been cut to save context."""

import re
from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Trajectory
from hansel_normalizer.loose import Object
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.documents import messages_of, read_conversation
from hansel_normalizer.transcript.parts import read_content

_START = re.compile(r"Please interact with (\S+) and get the answer")
_PDF_ANSWER = re.compile(r"You downloaded a PDF file.{0,200}?get the following response: ", re.DOTALL)


def _start_url(document: Any) -> str | None:
    texts = (read_content(message.get("content")).text for message in messages_of(document)[:2])
    return next(
        (found[1] for text in texts if text.startswith("Now given a task:") and (found := _START.search(text))), None
    )


def _read(document: Any) -> Iterator[Trajectory]:
    messages: list[Object] = []
    for message in messages_of(document):
        text = read_content(message.get("content")).text if message.get("role") == "user" else ""
        if pdf := _PDF_ANSWER.search(text):
            # Another model read the file, so this is an extract.
            answer = text[pdf.end() :].partition("Please consider whether")[0]
            messages += [
                {"role": "assistant", "tool_calls": [{"id": "pdf", "name": "summarize_pdf"}]},
                {"role": "tool", "tool_call_id": "pdf", "content": answer},
            ]
        elif text and not text.startswith("Now given a task:") and not re.search(r"\[\d+\]", text):
            # Neither a placeholder nor a complaint of the harness is page text.
            pictures = message["content"][1:] if isinstance(message["content"], list) else []
            messages.append({"role": "tool", "content": pictures})
        else:
            messages.append(message)
    return read_conversation(document, messages, agent="webvoyager", start_url=_start_url(document))


FORMAT = Format(
    name="webvoyager",
    description="WebVoyager's interact_messages.json",
    shows="the task, answer, thoughts, actions, and the element text of the last observations",
    lacks="every URL but the first, and the text of earlier pages",
    recognizes=lambda document: _start_url(document) is not None,
    read=_read,
)
