"""LangChain and LangGraph messages, by `dumpd`, `messages_to_dict` or `model_dump`, bare or in a graph's state."""

from typing import Any

from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.documents import messages_of, read_conversation


def _recognizes(document: Any) -> bool:
    return any("lc" in message or message.get("type") in ("human", "ai") for message in messages_of(document))


FORMAT = Format(
    name="langchain",
    description="LangChain messages and LangGraph states",
    shows="the task, answer, tool calls and their results",
    lacks="what a tool returned only as an artifact",
    recognizes=_recognizes,
    read=read_conversation,
)
