"""`Client.admin`: keys, projects, webhooks, failures, holds and erasure."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote
from uuid import UUID

from hansel.client.transport import Transport
from hansel.contracts.access import IssuedKey, Key, Project, Role
from hansel.contracts.pipeline import Failure, PipelineState
from hansel.contracts.resources import Listing, Run
from hansel.contracts.webhooks import Delivery, IssuedWebhook, Webhook, WebhookEvent


class Admin:
    def __init__(self, transport: Transport) -> None:
        self._transport = transport

    def create_project(self, project: str) -> IssuedKey:
        """Gives the project's first admin key. This needs the server's own `HANSEL_API_KEY`."""
        return IssuedKey.model_validate_json(self._call("POST", "/v1/projects", {"id": project}))

    def projects(self) -> Iterator[Project]:
        return self._transport.each("/v1/projects", Listing[Project])

    def create_key(self, name: str, role: Role, *, project: str | None = None) -> IssuedKey:
        """A key for the caller's project. Naming another needs the server's own `HANSEL_API_KEY`."""
        path = f"/v1/projects/{quote(project, safe='')}/keys" if project else "/v1/keys"
        return IssuedKey.model_validate_json(self._call("POST", path, {"name": name, "role": role}))

    def keys(self) -> Iterator[Key]:
        return self._transport.each("/v1/keys", Listing[Key])

    def revoke_key(self, key_id: UUID | str) -> None:
        self._call("DELETE", f"/v1/keys/{key_id}")

    def create_webhook(self, url: str, events: Sequence[WebhookEvent] | None = None) -> IssuedWebhook:
        """Without `events`, it gets every kind."""
        asked = {"url": url, "events": list(events)} if events else {"url": url}
        return IssuedWebhook.model_validate_json(self._call("POST", "/v1/webhooks", asked))

    def webhooks(self) -> Iterator[Webhook]:
        return self._transport.each("/v1/webhooks", Listing[Webhook])

    def deliveries(self, webhook_id: UUID | str) -> Iterator[Delivery]:
        return self._transport.each(f"/v1/webhooks/{webhook_id}/deliveries", Listing[Delivery])

    def remove_webhook(self, webhook_id: UUID | str) -> None:
        self._call("DELETE", f"/v1/webhooks/{webhook_id}")

    def pipeline(self) -> PipelineState:
        return PipelineState.model_validate_json(self._call("GET", "/v1/pipeline"))

    def failures(self) -> Iterator[Failure]:
        return self._transport.each("/v1/failures", Listing[Failure])

    def retry(self, failure_id: UUID | str) -> None:
        self._call("POST", f"/v1/failures/{failure_id}/retry")

    def hold(self, run_id: UUID | str) -> Run:
        return Run.model_validate_json(self._call("PUT", f"/v1/runs/{run_id}/hold"))

    def release(self, run_id: UUID | str) -> Run:
        return Run.model_validate_json(self._call("DELETE", f"/v1/runs/{run_id}/hold"))

    def erase(self, run_id: UUID | str) -> None:
        self._call("DELETE", f"/v1/runs/{run_id}")

    def _call(self, method: str, path: str, body: object = None) -> bytes:
        return self._transport.request(method, path, json=body).content
