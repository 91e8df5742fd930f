"""What every log of messages and tool calls has in common: events, and the steps that they make."""
