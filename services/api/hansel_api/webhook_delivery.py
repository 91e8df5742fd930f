"""The webhook stage: signs a delivery and posts it, under the egress rules that replay has."""

import asyncio
import random
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from uuid import UUID

import httpx
from standardwebhooks import Webhook

from hansel.contracts.messages import WebhookDue
from hansel.egress import EgressPolicy, url_destination
from hansel.errors import BadInputError, TransientError
from hansel.runtime.backend import Backend
from hansel.runtime.worker import PostponedError, finishing
from hansel.store.webhooks import Outgoing, get_outgoing

WEBHOOK_SLOTS = 16
"""Posts that one process has under way at once."""
PROJECT_SLOTS = 8
RECEIVER_SLOTS = 4

_SHORTEST_WAIT_SECONDS = 0.2
_LONGEST_WAIT_SECONDS = 120


def check_webhook_url(url: str, policy: EgressPolicy) -> httpx.URL:
    """Refuses what can be refused without a look-up."""
    destination = policy.check_url(url)
    try:
        parsed = httpx.URL(url)
    except (httpx.InvalidURL, UnicodeError) as error:
        raise BadInputError(f"The webhook's URL is not valid: {error}") from None
    if parsed.userinfo or url_destination(str(parsed)) != destination:
        raise BadInputError("A webhook's URL must be plain, with no user or password. Verify its signature instead.")
    return parsed


class WebhookSender:
    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._policy = EgressPolicy(backend.settings.replay_allow)
        self._tls = httpx.create_ssl_context()
        self._under_way: list[tuple[str, UUID]] = []

    async def deliver(self, message: WebhookDue) -> None:
        async with self._backend.read() as tx:
            outgoing = await get_outgoing(tx, message.delivery_id)
        if outgoing:
            with self._turn(message, outgoing.webhook_id):
                _check_answer(await self._send(message.delivery_id, outgoing))
        async with finishing(self._backend, message):
            pass

    @contextmanager
    def _turn(self, message: WebhookDue, webhook_id: UUID) -> Iterator[None]:
        """Keeps a slow receiver, or a project with many, from taking the slots that the others need."""
        post = message.project, webhook_id
        of_project = sum(project == message.project for project, _ in self._under_way)
        if of_project >= PROJECT_SLOTS or self._under_way.count(post) >= RECEIVER_SLOTS:
            # Waiting about as long again as it has waited, a delivery deep in a backlog comes back seldom.
            waited = (datetime.now(UTC) - message.at).total_seconds()
            wait = min(max(waited, _SHORTEST_WAIT_SECONDS), _LONGEST_WAIT_SECONDS)
            raise PostponedError(wait * random.uniform(0.5, 1))
        self._under_way.append(post)
        try:
            yield
        finally:
            self._under_way.remove(post)

    async def _send(self, delivery_id: UUID, outgoing: Outgoing) -> httpx.Response:
        url = check_webhook_url(outgoing.url, self._policy)
        seconds = self._backend.settings.webhook_timeout_seconds
        try:
            async with asyncio.timeout(seconds):
                *others, last = await self._policy.resolve(url_destination(outgoing.url))
                for address in others:
                    try:
                        return await self._post(url, address, delivery_id, outgoing)
                    except httpx.ConnectError:
                        continue
                return await self._post(url, last, delivery_id, outgoing)
        except TimeoutError:
            raise TransientError(f"{url.host} did not answer within {seconds:g} s.") from None
        except httpx.TransportError as error:
            raise TransientError(f"Cannot post to {url.host}: {error or type(error).__name__}") from None

    async def _post(self, url: httpx.URL, address: str, delivery_id: UUID, outgoing: Outgoing) -> httpx.Response:
        """Connects to the checked address, never to the name again. The body of the answer is not read."""
        now = datetime.now(UTC)
        headers = {
            "Host": url.netloc.decode(),
            "Content-Type": "application/json",
            "User-Agent": "hansel",
            "webhook-id": str(delivery_id),
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": Webhook(outgoing.secret).sign(str(delivery_id), now, outgoing.body),
        }
        # A client for each post, since a pooled connection to an address was verified for only one name.
        async with (
            httpx.AsyncClient(verify=self._tls, trust_env=False, timeout=None) as client,
            client.stream(
                "POST",
                url.copy_with(host=address),
                content=outgoing.body,
                headers=headers,
                extensions={"sni_hostname": url.raw_host.decode()},
            ) as response,
        ):
            return response


def _check_answer(response: httpx.Response) -> None:
    if response.is_success:
        return
    answered = f"The receiver answered {response.status_code}."
    if response.is_redirect:
        raise BadInputError(f"{answered} Redirects are not followed, so give the webhook the final URL.")
    if response.status_code == httpx.codes.GONE:
        raise BadInputError(f"{answered} It asks for no more, so remove the webhook.")
    asked = response.headers.get("retry-after", "")
    raise TransientError(answered, retry_after=int(asked[:9]) if asked.isdecimal() else None)
