"""Anthropic's Messages API: `tool_use` and `tool_result` blocks, and the server's own search and fetch tools."""

from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.documents import messages_of, read_conversation
from hansel_normalizer.transcript.messages import has_part

FORMAT = Format(
    name="anthropic-messages",
    description="Anthropic messages, with tool use, computer use, web search or web fetch",
    shows="the task, answer, tool calls, their results and screenshots",
    lacks="with computer use, URLs and page text; with web search, all text but titles and citations",
    recognizes=lambda document: has_part(messages_of(document), "tool_use", "server_tool_use", "mcp_tool_use"),
    read=read_conversation,
)
