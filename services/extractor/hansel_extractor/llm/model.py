"""Asks the model about a run, or recalls what it said to the same request."""

import hashlib
import json
from typing import Any, TypeVar

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError

from hansel.contracts.report import Usage
from hansel.errors import BadInputError, TransientError
from hansel.settings import Settings
from hansel_extractor.llm.cache import ReplyCache
from hansel_extractor.llm.clipping import shorten
from hansel_extractor.llm.endpoint import Endpoint
from hansel_extractor.llm.prompt import INSTRUCTIONS
from hansel_extractor.llm.reply import Reply, Text


class _Message(BaseModel):
    content: Text | None = None
    refusal: Text | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Tokens(BaseModel):
    prompt_tokens: NonNegativeInt | None = None
    completion_tokens: NonNegativeInt | None = None


class _Completion(BaseModel):
    """The part of a response that is used. The client would not check it, and endpoints differ."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Tokens | None = None


class LanguageModel:
    def __init__(self, settings: Settings, endpoint: Endpoint, cache: ReplyCache | None) -> None:
        self.name = settings.llm_model
        self._endpoint = endpoint
        self._cache = cache
        self._max_output_tokens = settings.llm_max_output_tokens
        # No temperature is sent, since models that reason reject it.
        self._options: dict[str, Any] = {
            "model": self.name,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "evidence", "strict": True, "schema": Reply.model_json_schema()},
            },
        }
        if settings.llm_reasoning_effort:
            self._options["reasoning_effort"] = settings.llm_reasoning_effort

    def ask(self, document: str) -> tuple[Reply, Usage]:
        """The reply about `document` and what it cost. Only whole, valid replies are stored."""
        messages = [{"role": "system", "content": INSTRUCTIONS}, {"role": "user", "content": document}]
        request = {**self._options, "messages": messages}
        key = hashlib.sha256(json.dumps([self._endpoint.url, request], sort_keys=True).encode()).hexdigest()
        if recalled := self._recall(key):
            return recalled, Usage(cached=True)
        body = self._endpoint.complete({**request, "max_completion_tokens": self._max_output_tokens})
        completion = _parse(_Completion, body, "the model endpoint sent no chat completion; check HANSEL_LLM_BASE_URL")
        reply = self._reply_in(completion.choices[0])
        if self._cache is not None:
            self._cache.put(key, reply.model_dump_json().encode())
        tokens = completion.usage or _Tokens()
        return reply, Usage(input_tokens=tokens.prompt_tokens or 0, output_tokens=tokens.completion_tokens or 0)

    def _recall(self, key: str) -> Reply | None:
        stored = None if self._cache is None else self._cache.get(key)
        try:
            return Reply.model_validate_json(stored) if stored else None
        except ValidationError:
            return None

    def _reply_in(self, choice: _Choice) -> Reply:
        if choice.message.refusal:
            raise BadInputError(f"the model refused this run: {shorten(choice.message.refusal, 300)}")
        if choice.finish_reason == "content_filter":
            raise BadInputError("the model refused this run: its content filter stopped the reply")
        if choice.finish_reason == "length":
            raise BadInputError(
                f"the model's reply was cut off, at its context's end or at {self._max_output_tokens:,} tokens; "
                "raise HANSEL_LLM_MAX_OUTPUT_TOKENS or lower HANSEL_LLM_MAX_INPUT_TOKENS"
            )
        complaint = "the model's reply does not follow the schema; the endpoint must support strict structured output"
        return _parse(Reply, choice.message.content or "", complaint)


_Parsed = TypeVar("_Parsed", bound=BaseModel)


def _parse(model: type[_Parsed], source: str | bytes, complaint: str) -> _Parsed:
    try:
        # pydantic's own parser refuses the lone surrogates that a model can write.
        return model.model_validate(json.loads(source))
    except (ValueError, RecursionError):
        raise TransientError(complaint) from None
