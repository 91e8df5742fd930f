"""The pipeline's stages in one process, with no server: what `hansel audit` and `hansel.audit` run."""

from hansel.auditing.function import audit

__all__ = ["audit"]
