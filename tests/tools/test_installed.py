"""Installed away from the repository, the commands must still find all their files."""

import os
import re
import shutil
import site
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest
from uv import find_uv_bin

from boards import ROOT
from simulator_process import running_simulator


def run(*argv, **options):
    return subprocess.run(argv, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def as_wheel(source):
    run(
        find_uv_bin(),
        "build",
        "-q",
        "--wheel",
        "--no-build-isolation",
        "--python",
        sys.executable,
        cwd=source,
    )
    return next((source / "dist").glob("*.whl"))


def as_git_url(source):
    run("git", "init", "-q", cwd=source)
    run("git", "add", ".", cwd=source)
    run(
        "git",
        "-c",
        "user.name=test",
        "-c",
        "user.email=",
        "commit",
        "-q",
        "--no-gpg-sign",
        "-m",
        "all",
        cwd=source,
    )
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [as_wheel, as_git_url])
@pytest.mark.slow
def test_sim_replay_and_flash_find_their_files(package, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__", "dist", "tests", "docs"))
    options = ("-q", "--no-cache", "--no-deps", "--no-build-isolation", "--python", sys.executable)
    run(find_uv_bin(), "pip", "install", *options, "--target", installed, package(source))
    shutil.rmtree(source)

    # -S leaves out the repository's editable install; its dependencies are still on the path.
    command = (sys.executable, "-S", str(installed / "bin/sungkaan"))
    path = os.pathsep.join([str(installed), *site.getsitepackages()])
    elsewhere = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}
    assert "Player 1 to move" in run(*command, "replay", "--moves", "1", "--on", "sim", **elsewhere)
    run(*command, "flash", "--layout", "round-8", "--out", "board", **elsewhere)
    assert (tmp_path / "board/main.py").read_bytes() == (ROOT / "firmware/main.py").read_bytes()
    assert (tmp_path / "board/lib/sungkaan/app.mpy").exists()
    # The page's own examples, as a program and a test that know nothing of the repository.
    page = shutil.copy(ROOT / "docs/api.md", tmp_path)
    run(sys.executable, "-S", "-m", "doctest", page, **elsewhere)
    (tmp_path / "test_mine.py").write_text(
        re.search(r"```python\n(from .*?)```", Path(page).read_text("utf-8"), re.S)[1]
    )
    assert "1 passed" in run(sys.executable, "-S", "-m", "pytest", "test_mine.py", **elsewhere)
    with running_simulator(command=command, **elsewhere) as address:
        for name in ("", "main.js", "style.css", "card.pdf"):
            assert build_opener(ProxyHandler({})).open(address + name).status == 200
