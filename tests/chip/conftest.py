"""Fixtures for the emulated RP2040. Mark every test that uses them `chip`."""

import subprocess
import sys

import pytest

from any_pico import at_its_repl
from sungkaan_tools.chip.images import NoImage, flashed_image, micropython_image
from sungkaan_tools.layout import load_layout


@pytest.fixture(scope="session")
def bare_image():
    try:
        return micropython_image()
    except NoImage as reason:
        pytest.skip(str(reason))


@pytest.fixture(scope="session")
def oval():
    return load_layout("oval")


@pytest.fixture(scope="session")
def oval_image(bare_image, oval):
    return flashed_image(oval)


@pytest.fixture(scope="module")
def pico(request):
    """The port of the flashed board that --device names, or None for the emulated one.

    Only tests that need no wires use this, and --device selects just those.
    """
    if not (device := request.config.getoption("device")):
        request.getfixturevalue("oval_image")
    return device


@pytest.fixture
def target(pico):
    """A flashed board at its REPL, with `exec(source)` and `put(name, data)`."""
    with at_its_repl(pico) as opened:
        yield opened


@pytest.fixture(scope="session")
def mpremote():
    """Runs the real command on a served chip. Gives what it prints."""

    def run(port, *words):
        command = [sys.executable, "-m", "mpremote", "connect", port, *map(str, words)]
        result = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=900
        )
        assert result.returncode == 0, result.stdout + result.stderr
        return result.stdout

    return run
