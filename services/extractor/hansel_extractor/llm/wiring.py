"""Builds the model engine from the settings. Nothing is sent until a run is examined."""

from platformdirs import user_cache_path

from hansel.settings import Settings
from hansel_extractor.llm.cache import FolderCache, ReplyCache
from hansel_extractor.llm.endpoint import Endpoint
from hansel_extractor.llm.engine import ModelEngine
from hansel_extractor.llm.model import LanguageModel
from hansel_extractor.local.engine import LocalEngine


def build_model_engine(settings: Settings, local: LocalEngine, cache: ReplyCache | None) -> ModelEngine:
    endpoint = Endpoint(settings)
    if not settings.llm_cache:
        cache = None
    elif cache is None:
        cache = FolderCache(settings.llm_cache_dir or user_cache_path("hansel") / "replies")
    return ModelEngine(local, LanguageModel(settings, endpoint, cache), settings.llm_max_input_tokens)
