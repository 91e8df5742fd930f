"""Engines and the language model."""

from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, SecretStr

from hansel.settings.group import SettingsGroup


class EngineSettings(SettingsGroup):
    """Engines and the language model."""

    engine: Literal["local", "llm", "cascade"] = "local"
    """The engine that audits runs. `cascade` asks the model only about runs that the local engine doubts."""
    cascade_risk: float = Field(default=0.5, ge=0, le=1)
    """The local engine's risk from which `cascade` asks the model, even about a supported run with no finding."""
    llm_base_url: str | None = None
    """An endpoint that speaks OpenAI's Chat Completions. The default is `OPENAI_BASE_URL`, else OpenAI itself."""
    llm_api_key: SecretStr | None = None
    """The endpoint's key. The default is `OPENAI_API_KEY`. A server of your own may need none."""
    llm_model: str = "gpt-5.4"
    """The model to ask."""
    llm_reasoning_effort: str | None = None
    """Sent as `reasoning_effort` if set, for example `low`."""
    llm_max_input_tokens: int = Field(default=60_000, ge=2_000)
    """The budget for one prompt, estimated at three bytes a token. A longer run is condensed to fit."""
    llm_max_output_tokens: PositiveInt = 16_000
    """The longest reply, the model's reasoning included."""
    llm_timeout_seconds: PositiveFloat = 180
    """How long one request may take."""
    llm_rate_limit_wait_seconds: NonNegativeFloat = 10
    """The longest rate limit that is waited out, once, before the run is given back to be tried later."""
    llm_concurrency: PositiveInt = 4
    """The most requests that one process has open at once."""
    llm_cache: bool = True
    """Whether a request that was answered before gets the stored reply."""
    llm_cache_dir: Path | None = None
    """Where commands store replies. The default is in the user's cache folder; services use Postgres."""
