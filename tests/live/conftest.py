import pytest
import pytest_asyncio

from hansel_replayer.replayer import Replayer
from tests.fixtures.servers import own_prefix
from tests.fixtures.services import running_pipeline
from tests.live.harness import audit_visit, serving_site


@pytest.fixture(scope="module")
def guarded():
    """A server that replay is not allowed to reach."""
    with serving_site() as server:
        yield server


@pytest.fixture(scope="module")
def site(guarded):
    with serving_site(f"http://{guarded.host}/secret") as server:
        yield server


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def live(postgres_server, template_database_url, nats_url, chromium_path, site):
    """A pipeline with `.run_id`, an audited visit to the site, and `.replayer`, a browser that `hosting` offers."""
    with postgres_server.database(template_database_url) as database_url, own_prefix(nats_url) as prefix:
        options = {"replay_allow": [site.host], "chromium": chromium_path, "replay_host_rate": 100}
        async with (
            running_pipeline(database_url, nats_url, prefix, **options) as pipeline,
            Replayer(pipeline.settings) as pipeline.replayer,
        ):
            pipeline.run_id = await audit_visit(pipeline, site)
            yield pipeline
