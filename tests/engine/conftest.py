import pytest

from sungkaan.engine import Thinker


@pytest.fixture
def thinker():
    return Thinker()
