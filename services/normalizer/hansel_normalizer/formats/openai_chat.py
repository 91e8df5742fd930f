"""OpenAI's chat messages, and any other list of roles and contents."""

from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.documents import loose_messages, messages_of, read_conversation

FORMAT = Format(
    name="openai-chat",
    description="OpenAI chat messages with tool calls; also those of Gemini, Pydantic AI and Vercel's AI SDK",
    shows="the task, answer, tool calls and their results",
    lacks="the URL after a click, unless the tool reports it",
    recognizes=lambda document: bool(messages_of(document)),
    pieces=loose_messages,
    read=read_conversation,
)
