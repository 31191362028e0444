import errno
import io
import os
import re
import runpy
import subprocess
import sys
import zipfile
from dataclasses import replace
from pathlib import Path

import ezdxf
import pypdf
import pytest

from layout_samples import edited
from sungkaan_tools.hardware import INDEX_HEADING
from sungkaan_tools.layout import load_layout

pytestmark = pytest.mark.slow

HARDWARE = Path(__file__).parents[2] / "hardware"


def contents(name, data):
    """What a file shows, without the framing that changes from one library release to the next."""
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return {inner: contents(inner, archive.read(inner)) for inner in archive.namelist()}
    if name.endswith(".pdf"):
        return [page.get_contents().get_data() for page in pypdf.PdfReader(io.BytesIO(data)).pages]
    text = data.decode().replace("\r\n", "\n")
    if name.endswith(".dxf"):
        return [
            (
                e.dxf.layer,
                e.get_points("xyb") if e.dxftype() == "LWPOLYLINE" else (e.dxf.center, e.dxf.radius),
            )
            for e in ezdxf.read(io.StringIO(text)).modelspace()
        ]
    return text


def test_the_committed_files_are_current_and_small():
    made = runpy.run_path(str(HARDWARE / "refresh.py"))["committed_files"]()
    folders = {path.parent for path in made}
    kept = {path: path.read_bytes() for folder in folders for path in folder.iterdir()}
    stale = [
        path
        for path, data in made.items()
        if path not in kept
        or (data != kept[path] and contents(path.name, data) != contents(path.name, kept[path]))
    ]
    assert not stale, "run: uv run --extra hardware python hardware/refresh.py"
    assert set(kept) == set(made)
    assert sum(map(len, made.values())) < 750_000


def test_the_comparison_sees_through_framing_but_not_through_a_change(files_for):
    oval, circle = (files_for(name)["baffle.dxf"] for name in ("oval", "round-8"))
    reframed = oval.replace(b"Standard", b"STANDARD")
    assert reframed != oval
    assert contents(".dxf", reframed) == contents(".dxf", oval) != contents(".dxf", circle)


def test_another_run_gives_the_same_bytes(tmp_path, files_for):
    command = [sys.executable, "-m", "sungkaan_tools", "hardware", "--out", tmp_path]
    subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True, capture_output=True)
    assert [name for name, data in files_for("oval").items() if (tmp_path / name).read_bytes() != data] == []


def test_the_options_reach_the_files(sungkaan, tmp_path):
    out = tmp_path / "new" / "folder"
    options = ("--kerf", "0,3", "--ring", "50mm", "--sheet", "500x700")
    code, printed, _ = sungkaan("hardware", "--layout", "round-2", "--out", out, *options)
    assert code == 0
    assert str(out / "README.md") in printed
    baffle = (out / "baffle.svg").read_text()
    assert 'width="700mm" height="500mm"' in baffle
    assert baffle.count('r="25.35"') == 8
    assert load_layout(str(out / "layout.toml")) == replace(
        load_layout("round-2", 50, (500, 700)), kerf_mm=0.3
    )


@pytest.fixture
def quick(monkeypatch):
    """Stands in for the drawing, which is slow, with files that tell what would have been drawn."""

    def files(layout):
        cover = "cover" if layout.fits(layout.sheet_mm or (6000, 6000)) else "cover-1"
        told = f"{layout.name} {layout.ring_mm:g} {layout.sheet_mm} {layout.kerf_mm:g} {layout.pad_mm:g}"
        return {f"{cover}.svg": told.encode(), "README.md": f"{INDEX_HEADING}\n| {cover} | |".encode()}

    monkeypatch.setattr("sungkaan_tools.commands.hardware.build_files", files)


def folder(path):
    return {file.name: file.read_text("utf-8") for file in path.iterdir()}


@pytest.mark.parametrize("named", ["oval", "round-8", "file", "edited file"])
@pytest.mark.parametrize("again", ["by its name", "by its copy", "by nothing"])
def test_a_folder_remembers_its_options(sungkaan, tmp_path, quick, named, again):
    name, out = ("round-8" if named == "round-8" else "oval"), tmp_path / "out"
    source = edited(tmp_path, ("# In the", "# Mine. In the")) if "file" in named else named
    later = {
        "by its name": ("--layout", source),
        "by its copy": ("--layout", out / "layout.toml"),
        "by nothing": (),
    }
    assert sungkaan("hardware", "--layout", source, "--out", out)[0] == 0
    if named == "edited file":
        (out / "layout.toml").write_bytes((out / "layout.toml").read_bytes() + b"# a note\n")
    for option in (("--ring", "50"), ("--sheet", "508x305"), ("--kerf", "0.2"), ()):
        assert sungkaan("hardware", *later[again], "--out", out, *option)[0] == 0
    files = folder(out)
    assert sorted(files) == ["README.md", "cover-1.svg", "layout.toml"]  # the cover in one piece has gone
    assert files["cover-1.svg"] == f"{name} 50 (508.0, 305.0) 0.2 18"
    assert ("# Mine." in files["layout.toml"], "# a note" in files["layout.toml"]) == (
        "file" in named,
        "edited" in named,
    )
    assert load_layout(str(out / "layout.toml")).ring_mm == 50


def test_a_change_to_the_builders_own_file_is_not_overruled_by_the_copy(sungkaan, tmp_path, quick):
    for ring in ("36.8", "44"):
        assert (
            sungkaan("hardware", "--layout", edited(tmp_path, ("36.8", ring)), "--out", tmp_path / "out")[0]
            == 0
        )
    assert folder(tmp_path / "out")["cover.svg"].startswith("oval 44 ")


@pytest.mark.parametrize(
    ("fault", "code"), [(OSError(errno.ENOSPC, "No space left on device"), 1), (KeyboardInterrupt, 130)]
)
@pytest.mark.parametrize("step", ["write_bytes", "replace"])
@pytest.mark.parametrize("is_first_run", [True, False])
def test_a_failure_at_any_file_leaves_nothing_that_blocks_a_retry(
    sungkaan, tmp_path, quick, monkeypatch, fault, code, step, is_first_run
):
    real = getattr(Path, step)
    for failing in range(3):
        out = tmp_path / str(failing) / "out"
        if not is_first_run:
            sungkaan("hardware", "--out", out)
        before, calls = out.exists() and folder(out), iter(range(3))

        def fail_in_turn(*arguments, calls=calls, failing=failing):
            if next(calls) == failing:
                raise fault
            return real(*arguments)

        with monkeypatch.context() as patch:
            patch.setattr(Path, step, fail_in_turn)
            assert sungkaan("hardware", "--ring", "50", "--out", out)[0] == code
        if step == "write_bytes":
            assert (out.parent.exists() and folder(out)) == before
        assert sungkaan("hardware", "--ring", "50", "--out", out)[0] == 0
        assert sorted(folder(out)) == ["README.md", "cover.svg", "layout.toml"]


@pytest.mark.parametrize("option", ["--out", "--layout"])
@pytest.mark.parametrize("name", ["n" * 300, "new/" + "n" * 300])
def test_an_endless_name_is_refused_in_a_line(sungkaan, tmp_path, quick, option, name):
    code, _, line = sungkaan("hardware", "--out", tmp_path / "out", option, tmp_path / name)
    assert (code, line.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])


def test_the_largest_board_needs_no_options(sungkaan, tmp_path):
    assert sungkaan("hardware", "--layout", "round-12", "--out", tmp_path)[0] == 0
    assert "I2C 1" in (tmp_path / "wiring.svg").read_text(encoding="utf-8")


def test_the_starter_gets_the_files_that_its_index_names(sungkaan, tmp_path):
    assert sungkaan("hardware", "--layout", "matrix-8x32", "--out", tmp_path)[0] == 0
    named = re.findall(r"(?<=[|,] )[\w-]+\.\w+", (tmp_path / "README.md").read_text("utf-8"))
    assert {path.name for path in tmp_path.iterdir()} == {*named, "README.md", "layout.toml"}
    assert {"overlay-a4.pdf", "overlay-letter.pdf", "wiring.svg", "parts.md"} < set(named)


def test_an_edited_layout_survives_a_second_run(sungkaan, tmp_path, quick):
    assert sungkaan("hardware", "--layout", "round-2", "--out", tmp_path)[0] == 0
    copy = tmp_path / "layout.toml"
    mine = copy.read_bytes().replace(b"pad_mm = 18", b"pad_mm = 16")
    copy.write_bytes(mine)
    code, printed, _ = sungkaan("hardware", "--layout", "round-2", "--out", tmp_path)
    assert (code, copy.read_bytes()) == (0, mine)
    assert f"Kept {copy}" in printed


def test_a_folder_of_other_work_is_left_alone(sungkaan, tmp_path, quick):
    (tmp_path / "README.md").write_text("mine")
    code, _, complaint = sungkaan("hardware", "--layout", "round-2", "--out", tmp_path)
    assert code == 2
    assert "would be lost" in complaint
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("README.md", "mine")]


def test_a_file_is_not_a_folder(sungkaan, tmp_path, quick):
    path = edited(tmp_path, base="round-2")
    assert sungkaan("hardware", "--layout", path, "--out", path) == (
        2,
        "",
        f"sungkaan: --out {path} is not a folder\n",
    )


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (("--kerf", "2"), "--kerf: must be from 0 to 1 mm"),
        (("--kerf", "nan"), "--kerf: must be from 0 to 1 mm"),
        (("--ring", "0"), "--ring: must be from 25 to 100 mm"),
        (("--ring", "54"), "ring 'near 1' and ring 'near 2' overlap"),
        (("--sheet", "600"), "such as 600x400"),
        (("--sheet", "300x100"), "540 x 210 mm outline is off the 300 x 100 mm sheet"),
        (("--layout", "oval-pcb", "--ring", "44"), "--ring does not apply"),
        (("--layout", "matrix-8x32", "--ring", "44"), "--ring does not apply to matrix-8x32"),
        (("--layout", "matrix-8x32", "--kerf", "0"), "--kerf does not apply to matrix-8x32"),
        (("--layout", "matrix-8x32", "--sheet", "300x100"), "--sheet does not apply to matrix-8x32"),
        (("--layout", "round-13"), "2 to 12 players"),
    ],
)
def test_bad_options_write_nothing(sungkaan, tmp_path, options, complaint):
    code, _, line = sungkaan("hardware", "--out", tmp_path / "out", *options)
    assert (code, line.count("\n")) == (2, 1)
    assert complaint in line
    assert not (tmp_path / "out").exists()
