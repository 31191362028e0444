"""A maker's computer gets only what playing and flashing need, and gets it without a compiler."""

import os
import re
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement
from uv import find_uv_bin

from boards import ROOT
from sungkaan_tools.support.extras import EXTRAS

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
WITHOUT_EXTRAS = f"""
import sys
sys.modules.update(dict.fromkeys({[*EXTRAS, "pyspiel", "scipy", "playwright"]!r}))
from sungkaan_tools.cli import main
sys.exit(main())
"""

asks_the_index = pytest.mark.skipif(
    not os.environ.get("SUNGKAAN_REQUIRE_ALL"), reason="asks the package index; SUNGKAAN_REQUIRE_ALL runs it"
)


def bare(*argv):
    command = [sys.executable, "-c", WITHOUT_EXTRAS, *map(str, argv)]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize(
    "command", ["sim", "flash", "watch", "settings", "doctor", "games", "replay", "best", "load"]
)
def test_playing_and_flashing_need_no_extra(command):
    assert bare(command, "--help").returncode == 0


@pytest.mark.parametrize(
    ("argv", "extra"),
    [(("hardware", "--help"), "hardware"), (("replay", "--moves", "1", "--on", "chip"), "chip")],
)
def test_a_command_names_the_extra_that_it_lacks(argv, extra):
    result = bare(*argv)
    assert result.returncode == 1
    assert re.fullmatch(f"sungkaan: .*--extra {extra} .*\n", result.stderr)


def test_each_extra_brings_what_it_is_named_for():
    for module, extra in EXTRAS.items():
        assert any(line.startswith(module.lower()) for line in PROJECT["optional-dependencies"][extra])


@asks_the_index
@pytest.mark.parametrize(
    "platform",
    ["x86_64-apple-darwin", "aarch64-apple-darwin", "x86_64-pc-windows-msvc", "aarch64-manylinux_2_36"],
)
def test_there_are_wheels_for_macos_windows_and_a_64_bit_pi(platform):
    options = (
        "--python-platform",
        platform,
        "--python-version",
        "3.11",
        "--only-binary",
        ":all:",
        "--no-header",
    )
    command = [find_uv_bin(), "pip", "compile", "-q", ROOT / "pyproject.toml", "--no-annotate", *options]
    playing, building = (
        subprocess.check_output(command + extra, text=True) for extra in ([], ["--extra=hardware"])
    )
    assert len(playing.split()) <= 22 < len(building.split())


@asks_the_index
def test_there_are_wheels_for_a_32_bit_pi(tmp_path):
    """uv cannot resolve for this machine, and pip judges markers by its own, so they are judged here."""
    needs = [Requirement(line) for line in PROJECT["dependencies"]]
    on_a_pi = [
        need for need in needs if not need.marker or need.marker.evaluate({"platform_machine": "armv7l"})
    ]
    platforms = [f"--platform={tag}_armv7l" for tag in ("manylinux_2_31", "manylinux2014")]
    options = ["-q", "--only-binary=:all:", "--python-version=3.11", "--dest", tmp_path, *platforms]
    wanted = [f"{need.name}{need.specifier}" for need in on_a_pi]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, *wanted], check=True)
    assert list(tmp_path.glob("mpy_cross*armv7l*"))
