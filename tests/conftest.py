"""Fixtures that the whole suite shares."""

import os
import pkgutil
import shutil
import subprocess

import pytest

import sungkaan as firmware
from boards import ROOT
from sungkaan_sim.standins import import_firmware
from sungkaan_tools.cli import main
from sungkaan_tools.device.build import compile_modules
from sungkaan_tools.pytest_plugin import sit as sit

# Loading takes ticks and CPython never unloads, so a test's timing would depend on which tests ran before it.
for module in pkgutil.walk_packages(firmware.__path__, "sungkaan."):
    import_firmware(module.name)


def find_program(variable, *names):
    """A program that some tests need. CI sets SUNGKAAN_REQUIRE_ALL, which turns the skip into a failure."""
    for name in (os.environ.get(variable), *names):
        if name and (path := shutil.which(name)):
            return path
    reason = f"{names[0]} is not installed; put it on PATH or name it in {variable}"
    if os.environ.get("SUNGKAAN_REQUIRE_ALL"):
        pytest.fail(reason)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def chromium_path():
    return find_program("SUNGKAAN_CHROMIUM", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def firefox_path():
    return find_program("SUNGKAAN_FIREFOX", "firefox-esr", "firefox")


@pytest.fixture(scope="session")
def micropython():
    """Runs Python text on the unix port, with the firmware, the shim and tests/ importable. Gives stdout."""
    program = find_program("SUNGKAAN_MICROPYTHON", "micropython", str(ROOT / ".tools/bin/micropython"))

    def run(source, heap="8M", timeout=600, folders=(ROOT / "firmware", ROOT / "sim", ROOT / "tests")):
        result = subprocess.run(
            [program, "-X", f"heapsize={heap}", "-c", source],
            env={"MICROPYPATH": ":".join([".frozen", *map(str, folders)])},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=timeout,
        )
        assert result.returncode == 0, result.stdout[-3000:] + result.stderr[-3000:]
        return result.stdout

    return run


@pytest.fixture(scope="session")
def on_a_small_heap(micropython, tmp_path_factory):
    """Like `micropython`, with 400 kB. That stands for 200 on the Pico, and the shim lives in it too.

    The code comes as .mpy files, since compiling on a small heap would leave it in pieces.
    """
    lib = tmp_path_factory.mktemp("lib")
    sources = {
        source.relative_to(ROOT / folder).with_suffix("").as_posix(): source.read_bytes()
        for folder, package in (("firmware", "sungkaan"), ("sim", "sungkaan_sim"), ("tests", "portable"))
        for source in (ROOT / folder / package).rglob("*.py")
        if source.parent.name not in ("web", "language")
    }
    for name in ("board_asker", "board_hand", "board_tour"):
        sources[name] = (ROOT / f"host_tools/sungkaan_tools/bench/{name}.py").read_bytes()
    for name, code in compile_modules(sources, "host").items():
        (lib / name).parent.mkdir(parents=True, exist_ok=True)
        (lib / f"{name}.mpy").write_bytes(code)
    return lambda source, heap="400K": micropython(source, heap=heap, timeout=None, folders=[lib])


@pytest.fixture
def sungkaan(capsys):
    """Runs the command in this process. Gives (exit code, stdout, stderr)."""

    def run(*argv):
        code = main([str(word) for word in argv])
        return (code, *capsys.readouterr())

    return run


def pytest_addoption(parser):
    parser.addoption(
        "--device", help="with -m chip: run the tests that need no wires on the Pico at this port"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config):
    if config.getoption("device") and config.getoption("numprocesses"):
        raise pytest.UsageError("one board serves one test at a time: add -n0")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config, items):
    if config.getoption("device"):
        items[:] = [item for item in items if "pico" in item.fixturenames]
    for item in items:
        for fixture, marker in (
            ("micropython", "micropython"),
            ("chromium_path", "browser"),
            ("firefox_path", "browser"),
        ):
            if fixture in item.fixturenames:
                item.add_marker(marker)
