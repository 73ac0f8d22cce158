import pytest

from tests.keno.casino.audit import check_books


@pytest.fixture
async def casino(open_casino):
    """Whatever a test did, the books must balance after it."""
    yield await open_casino()
    await check_books(await open_casino())
