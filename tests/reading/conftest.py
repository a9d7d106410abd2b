import gc

import pytest


@pytest.fixture(scope="module", autouse=True)
def rare_collections():
    """With hundreds of readers made, the usual threshold spends a third of the time collecting."""
    usual = gc.get_threshold()
    gc.set_threshold(200_000)
    yield
    gc.set_threshold(*usual)
