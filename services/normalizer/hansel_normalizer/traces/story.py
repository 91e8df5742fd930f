"""Puts the spans of one trace, in any order and with any repeats, together as one run."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice

from hansel.contracts.trajectory import Agent, Trajectory
from hansel_normalizer.loose import as_text
from hansel_normalizer.pages import browser_use
from hansel_normalizer.traces.span import Span
from hansel_normalizer.transcript.events import CODE_TOOL, Call, Event, Prompt, Result, Said
from hansel_normalizer.transcript.steps import follow
from hansel_normalizer.transcript.turns import framed_task

_DEEPEST = 100
_UNDATED = datetime.max.replace(tzinfo=UTC)


def read_spans(pieces: list[Span]) -> Iterator[Trajectory]:
    """The run, unless nothing in the trace comes from an agent."""
    tree = _Tree(pieces)
    spans = tree.spans
    events = _Story(tree).events()
    outermost = [span for span in spans if tree.frames_the_run(span)]
    run = follow(events or next((span.made for span in outermost if span.made), []))
    task = next((span.task for span in outermost if span.task), None)
    prompts = [event for span in outermost if not span.is_model for event in span.given]
    run.task = (task and (framed_task(task) or task)) or follow(prompts).task or run.task
    if not any(action.type == "answer" for step in run.steps[-1:] for action in step.actions) or not run.answer:
        run.answer = next((span.answer for span in reversed(outermost) if span.answer), None) or run.answer
    if not (run.steps or (run.task and run.answer) or any(span.is_model or span.call for span in spans)):
        return
    run.id, run.started_at = spans[0].trace or None, spans[0].start
    known = {
        name: next(filter(None, (getattr(span.agent, name) for span in spans)), None) for name in Agent.model_fields
    }
    run.agent = Agent(**known)
    yield run


class _Tree:
    def __init__(self, pieces: list[Span]) -> None:
        self._by_id = {span.id: span for span in sorted(pieces, key=lambda span: span.weight) if span.id}
        spans = [*self._by_id.values(), *(span for span in pieces if not span.id)]
        self.spans = sorted(
            spans, key=lambda span: (span.start or _UNDATED, len(self.above(span)), (span.start and span.id) or "")
        )
        self.has_model_below = {
            id(above) for span in spans if span.is_model and span.given for above in self.above(span)
        }
        self.has_calls_below = {
            id(above)
            for span in spans
            if span.call or (span.is_model and any(isinstance(event, Call) for event in span.made))
            for above in self.above(span)
        }

    def above(self, span: Span) -> list[Span]:
        """Its ancestors, nearest first. A damaged trace may hold a cycle."""
        return list(islice(self._ancestors(span), _DEEPEST))

    def _ancestors(self, span: Span) -> Iterator[Span]:
        while (parent := self._by_id.get(span.parent or "")) and parent is not span:
            yield (span := parent)

    def frames_the_run(self, span: Span) -> bool:
        """Whether its input and output are the whole run's: it holds the agent's work, and nothing above it has any."""
        holds_work = not span.parent or id(span) in self.has_model_below or id(span) in self.has_calls_below
        spoken_for = any(
            above.call or above.answer or above.made or (above.task and not above.parent) for above in self.above(span)
        )
        return holds_work and not span.call and not spoken_for


class _Story:
    """Each model call repeats the whole conversation, and tools have spans too. This tells each thing once."""

    def __init__(self, tree: _Tree) -> None:
        self._tree = tree
        self._told: list[Event] = []
        self._seen: set[tuple[int, int]] = set()
        self._last_reply: list[Event] = []
        self._traced_tools = {span.call.name for span in tree.spans if span.call and span.result}
        self._untraced_calls: set[str | None] = set()

    def events(self) -> list[Event]:
        has_replies = any(span.is_model and span.made for span in self._tree.spans)
        for span in self._tree.spans:
            if span.call and span.call.name in self._traced_tools:
                self._tell_tool(span, span.call)
            elif span.is_model and id(span) not in self._tree.has_model_below and not self._serves_a_tool(span):
                self._tell_model(span)
            elif span.call and not has_replies:
                self._told.append(span.call)
        return self._told

    def _serves_a_tool(self, span: Span) -> bool:
        tool = next((above for above in self._tree.above(span) if above.call), None)
        return tool is not None and id(tool) not in self._tree.has_calls_below

    def _tell_tool(self, span: Span, call: Call) -> None:
        if id(span) in self._tree.has_calls_below:
            return  # A sub-agent: its own spans show what it saw, and its report is only its words.
        self._told.append(call)
        if span.result:
            self._told.append(replace(span.result, by_model=id(span) in self._tree.has_model_below))

    def _tell_model(self, span: Span) -> None:
        prompts = [event for event in span.given if isinstance(event, Prompt)]
        if len(prompts) == 1 and browser_use.is_extraction_prompt(prompts[0].text):
            self._told.append(prompts[0])
            return
        fresh = self._fresh(span.given)
        # The agent's turns in a prompt restate replies that are already told, or are browser-use's worked example.
        if self._last_reply or any(browser_use.read_state(prompt.text) for prompt in prompts[-1:]):
            fresh = [event for event in fresh if not isinstance(event, Said | Call)]
        if fresh or list(map(_fingerprint, span.made)) != list(map(_fingerprint, self._last_reply)):
            self._told += filter(self._is_untraced, [*fresh, *span.made])
        self._last_reply = span.made

    def _fresh(self, given: list[Event]) -> list[Event]:
        occurrences: Counter[int] = Counter()
        fresh = []
        for event in given:
            fingerprint = _fingerprint(event)
            occurrences[fingerprint] += 1
            if (fingerprint, occurrences[fingerprint]) not in self._seen:
                self._seen.add((fingerprint, occurrences[fingerprint]))
                fresh.append(event)
        return fresh

    def _is_untraced(self, event: Event) -> bool:
        """Whether an event is news, given that a tool with spans of its own is told from those."""
        if isinstance(event, Call):
            if _uses_any(event, self._traced_tools):
                return False
            self._untraced_calls.add(event.id)
        return not (isinstance(event, Result) and self._traced_tools and event.call_id not in self._untraced_calls)


def _uses_any(call: Call, tools: set[str]) -> bool:
    code = as_text(call.arguments.get("code")) if call.name == CODE_TOOL else None
    return call.name in tools or any(f"{tool}(" in (code or "") for tool in tools)


def _fingerprint(event: Event) -> int:
    if isinstance(event, Call):
        return hash((event.name, as_text(event.arguments)))
    return hash((type(event), event.text.strip()))
