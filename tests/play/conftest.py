import pytest

from gridclaim.play.storage.store import Store


@pytest.fixture
def store():
    with Store() as opened:
        yield opened
