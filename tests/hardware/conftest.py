import functools

import pytest

from sungkaan_tools.hardware import build_files
from sungkaan_tools.layout import load_layout


@pytest.fixture(scope="session")
def files_for():
    """A layout's generated files, made once."""
    return functools.cache(lambda name: build_files(load_layout(name)))
