"""An S3-compatible store for the bytes of blobs. Postgres still says which blobs exist and who refers to them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from obstore.exceptions import BaseError, PermissionDeniedError, UnauthenticatedError
from obstore.store import S3Store

from hansel.errors import MisconfiguredError, TransientError
from hansel.server_urls import check_password_is_encoded

_FORM = "s3://KEY:SECRET@bucket/prefix?endpoint=URL&region=NAME"


class ObjectStore:
    def __init__(self, url: str) -> None:
        check_password_is_encoded(url, "HANSEL_BLOB_URL")
        parts = urlsplit(url)
        config: dict[str, Any] = dict(parse_qsl(parts.query))
        if parts.scheme != "s3" or not parts.hostname or config.keys() - {"endpoint", "region"}:
            raise MisconfiguredError(f"HANSEL_BLOB_URL must have the form {_FORM}, where only the bucket is needed.")
        if parts.username:
            config |= {"access_key_id": unquote(parts.username), "secret_access_key": unquote(parts.password or "")}
        self._store = S3Store(
            parts.hostname,
            prefix=parts.path.strip("/") or None,
            client_options={"allow_http": True},  # Only an endpoint that says http:// is reached that way.
            retry_config={"max_retries": 2, "retry_timeout": timedelta(seconds=10)},
            **config,
        )

    async def put(self, project: str, sha256: str, data: bytes) -> None:
        with _naming_errors():
            await self._store.put_async(f"{project}/{sha256}", data, use_multipart=False)

    async def get(self, project: str, sha256: str) -> bytes:
        with _naming_errors():
            return bytes(await (await self._store.get_async(f"{project}/{sha256}")).bytes_async())

    async def delete(self, blobs: Sequence[tuple[str, str]]) -> None:
        with _naming_errors():
            await self._store.delete_async([f"{project}/{sha256}" for project, sha256 in blobs])


@contextmanager
def _naming_errors() -> Iterator[None]:
    try:
        yield
    except (PermissionDeniedError, UnauthenticatedError) as error:
        raise MisconfiguredError("The blob store refused our credentials. Check HANSEL_BLOB_URL.") from error
    except FileNotFoundError as error:
        raise TransientError("The blob store has no such bucket or object. Check HANSEL_BLOB_URL.") from error
    except (BaseError, OSError) as error:
        raise TransientError("The blob store is unavailable. Try again shortly.", retry_after=5) from error
