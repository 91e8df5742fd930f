"""Structured logs on standard error. Lines written during a job carry its project, run id and job id."""

import logging
import sys

import structlog
from structlog.typing import Processor

from hansel.settings import Settings


def configure_logging(settings: Settings, service: str) -> None:
    level = logging.getLevelNamesMapping()[settings.log_level.upper()]
    structlog.contextvars.bind_contextvars(service=service)
    common: list[Processor] = [
        structlog.contextvars.merge_contextvars,
        structlog.processors.add_log_level,
        structlog.processors.TimeStamper(fmt="iso"),
        structlog.processors.format_exc_info,  # Plain tracebacks: richer ones print locals, and so page text.
    ]
    render: Processor = (
        structlog.processors.JSONRenderer()
        if settings.log_format == "json"
        else structlog.dev.ConsoleRenderer(
            colors=sys.stderr.isatty(), exception_formatter=structlog.dev.plain_traceback
        )
    )
    structlog.configure(
        processors=[*common, render],
        wrapper_class=structlog.make_filtering_bound_logger(level),
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    libraries = logging.StreamHandler()
    libraries.setFormatter(structlog.stdlib.ProcessorFormatter(processor=render, foreign_pre_chain=common))
    logging.basicConfig(handlers=[libraries], level=max(level, logging.WARNING), force=True)
