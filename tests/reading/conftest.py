import gc

import pytest


@pytest.fixture(scope="module", autouse=True)
def rare_collections():
    """These tests make hundreds of readers, and at the usual threshold spend a third of their time collecting."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    yield
    gc.set_threshold(*usual)
