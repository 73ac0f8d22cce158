import pytest

from keno.maintenance.audit import audit_database


@pytest.fixture
async def casino(casino):
    """Whatever a test did, the audit must find nothing wrong with its contests."""
    yield casino
    assert (await audit_database(casino.database)).named == []
