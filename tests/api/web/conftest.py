import pytest


@pytest.fixture
async def api(start_pipeline):
    """The api alone, so that what a test stores stays as it is."""
    return await start_pipeline(services=[])
