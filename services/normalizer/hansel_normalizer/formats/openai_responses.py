"""OpenAI's Responses API: a request's input followed by its response's output, as clients and harnesses save them."""

from collections.abc import Iterator
from typing import Any

from hansel.contracts.trajectory import Trajectory
from hansel_normalizer.loose import Object, as_object, dig, first, moment, objects, text_at
from hansel_normalizer.plugin import Format
from hansel_normalizer.transcript.documents import messages_of, read_conversation
from hansel_normalizer.transcript.messages import has_part, is_item, is_message


def _response(document: Any) -> Object:
    return as_object(dig(document, "response")) or as_object(document)


def _items(document: Any) -> list[Object]:
    response = _response(document)
    output = [item for item in objects(response.get("output")) if is_message(item)]
    request = first(document, "responses_create_params", "request", "kwargs") or document
    given = first(request, "input", "messages")
    if not output:
        return messages_of(document) or [item for item in objects(given) if is_message(item)]
    asked = [{"role": "user", "content": given}] if isinstance(given, str) else objects(given)
    return [*asked, *_recorded_steps(response), *output]


def _recorded_steps(response: Object) -> Iterator[Object]:
    """NeMo Gym keeps a browser agent's steps beside the output, each with the URL after its action."""
    for index, step in enumerate(objects(dig(response, "trajectory", "steps"))):
        output = objects(dig(step, "raw_provider_response", "output"))
        yield from (item for item in output if item.get("type") == "reasoning")
        yield {"type": "computer_call", "call_id": f"step {index}", "action": step.get("action")}
        screen = {
            "type": "input_image",
            "image_url": step.get("screenshot_after") or "none",
            "current_url": step.get("current_url"),
        }
        yield {"type": "computer_call_output", "call_id": f"step {index}", "output": screen}


def _recognizes(document: Any) -> bool:
    items = _items(document)
    return any(map(is_item, items)) or has_part(items, "output_text", "input_text")


def _read(document: Any) -> Iterator[Trajectory]:
    response = _response(document)
    start_url = text_at(dig(document, "verifier_metadata"), "start_url")
    agent = text_at(dig(document, "agent_ref"), "name")
    for run in read_conversation(document, _items(document), agent=agent, start_url=start_url):
        run.id = run.id or text_at(response, "id")
        run.agent.model = text_at(response, "model") or run.agent.model
        run.started_at = moment(response.get("created_at"))
        yield run


FORMAT = Format(
    name="openai-responses",
    description="OpenAI Responses items, with function calls or computer use; also from NeMo Gym and cua",
    shows="the task, answer, actions and tool results",
    lacks="with computer use or the built-in web search, all page text; a click has only its coordinates",
    recognizes=_recognizes,
    read=_read,
)
