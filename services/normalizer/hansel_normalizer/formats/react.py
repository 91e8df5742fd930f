"""ReAct transcripts, whose thoughts, calls and replies are marked in the text by tags or labels."""

import re
from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Trajectory
from hansel_normalizer.loose import Object
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.documents import messages_of, read_conversation
from hansel_normalizer.transcript.messages import role_of
from hansel_normalizer.transcript.parts import read_content

_MARKED = re.compile(r"<tool_call>|</answer>|</search>|^Action(?: \d+)?: ", re.MULTILINE)
_INLINE_REPLY = re.compile(r"</?(?:tool_response|information)>")


def _text(message: Object) -> str:
    return read_content(message.get("content") or message.get("value")).text


def _recognizes(document: Any) -> bool:
    return any(role_of(message) == "assistant" and _MARKED.search(_text(message)) for message in messages_of(document))


def _read(document: Any) -> Iterator[Trajectory]:
    messages = messages_of(document)
    *earlier, last = messages
    # Training rollouts keep a whole run in one message. Where replies have messages of their own, the agent made
    # up any that stands in its text.
    if role_of(last) == "assistant" and all(role_of(message) != "assistant" for message in earlier):
        stretches = _INLINE_REPLY.split(_text(last))
        messages = earlier + [
            {"role": "tool" if index % 2 else "assistant", "content": stretch}
            for index, stretch in enumerate(stretches)
        ]
    return read_conversation(document, messages)


FORMAT = Format(
    name="react",
    description="ReAct transcripts: <think>, <tool_call> and <tool_response> tags, or Thought and Action lines",
    shows="the task, answer, searches and visits",
    lacks="page text, where the visit tool returns a model's extract",
    recognizes=_recognizes,
    read=_read,
)
