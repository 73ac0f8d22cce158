import pytest

pytest.register_assert_rewrite("tests.keno.casino.audit", "tests.keno.casino.seats")

from tests.keno.casino.audit import check_books  # noqa: E402 (its asserts are rewritten on import)


@pytest.fixture
async def casino(open_casino):
    """Whatever a test did, the books must balance after it."""
    yield await open_casino()
    await check_books(await open_casino())
