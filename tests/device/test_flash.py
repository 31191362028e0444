import ast
import errno
from pathlib import Path

import pytest
import serial

from sungkaan_tools.device import link
from sungkaan_tools.device.build import build
from sungkaan_tools.layout import load_layout
from sungkaan_tools.support import resources
from sungkaan_tools.support.errors import Failure

pytestmark = pytest.mark.slow


def files_under(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()
    }


def refusal(result, code):
    assert result[0] == code and result[2].count("\n") == 1, result
    return result[2]


def test_the_whole_firmware_compiles_for_arm(sungkaan, tmp_path):
    assert sungkaan("flash", "--out", tmp_path / "out")[0] == 0
    files = files_under(tmp_path / "out")
    assert files.pop("main.py") == resources.MAIN_PY.read_bytes()
    package = resources.FIRMWARE_PACKAGE
    modules = {path.relative_to(package).with_suffix(".mpy").as_posix() for path in package.rglob("*.py")}
    assert set(files) == {f"lib/sungkaan/{name}" for name in (*modules, "board_table.mpy")}
    assert {data[:3] for data in files.values()} == {b"M\x06\x00", b"M\x06\x13"}  # bytecode; 6.3 for armv6m


def test_out_replaces_an_earlier_build_and_nothing_else(sungkaan, small_firmware, tmp_path):
    out = tmp_path / "out"
    sungkaan("flash", "--out", out)
    (out / "notes.txt").write_bytes(b"mine")
    (small_firmware / "ui" / "play.py").unlink()
    assert sungkaan("flash", "--out", out)[0] == 0
    assert files_under(out) == {**build(load_layout("oval").table_source()), "notes.txt": b"mine"}
    (out / "main.py").write_text("mine")
    assert "another program" in refusal(sungkaan("flash", "--out", out), 2)
    assert (out / "main.py").read_text() == "mine"
    assert "cannot write to" in refusal(sungkaan("flash", "--out", out / "notes.txt"), 2)


def test_a_syntax_error_names_its_module_and_line(sungkaan, small_firmware, tmp_path):
    (small_firmware / "ui" / "play.py").write_text("\nif\n")
    assert "sungkaan.ui.play, line 2 SyntaxError" in refusal(sungkaan("flash", "--out", tmp_path / "out"), 1)


def test_flash_finds_the_pico_installs_the_layout_and_restarts(sungkaan, small_firmware, board, computer):
    computer.plug("/no/such/modem", (0x1234, 0x0005))
    computer.plug(board.port)
    board.write({"main.py": b"print(1)", "data/game.sav": b"kept"})
    code, out, _ = sungkaan("flash", "--layout", "round-8")
    assert code == 0 and "which is now /main.old1.py" in out
    built = build(load_layout("round-8").table_source())
    assert built != build(load_layout("oval").table_source())
    assert board.files() == {**built, "main.old1.py": b"print(1)", "data/game.sav": b"kept"}
    assert board.outside("resets") == 1


def test_a_pico_w_gets_the_build_that_leaves_it_more_memory(sungkaan, small_firmware, board):
    board.link.exec("#!\nabout._machine = 'Raspberry Pi Pico W with RP2040'")
    assert sungkaan("flash", "--device", board.port)[0] == 0
    table = load_layout("oval").table_source()
    assert board.files() == build(table, for_pico_w=True)
    assert sum(map(len, board.files().values())) < sum(map(len, build(table).values()))


@pytest.mark.parametrize("edited", [False, True])
def test_the_default_never_replaces_another_layout(sungkaan, small_firmware, board, tmp_path, edited):
    mine = tmp_path / "mine.toml"
    mine.write_bytes(
        (resources.LAYOUTS / "oval.toml").read_bytes().replace(b"budget_ma = 500", b"budget_ma = 450")
    )
    board.write(before := build(load_layout(str(mine) if edited else "round-8").table_source()))
    said = refusal(sungkaan("flash", "--device", board.port), 2)
    assert ("'oval', but not as it is shipped" if edited else "'round-8'") + "; give --layout" in said
    assert board.files() == before and board.outside("resets") == 1
    assert sungkaan("flash", "--device", board.port, "--layout", "oval")[0] == 0
    assert board.files() == build(load_layout("oval").table_source())


@pytest.mark.parametrize("damage", [{}, {"lib/sungkaan/board_table.mpy": b"M\x05 from long ago"}])
def test_the_default_updates_an_oval_or_damaged_board(sungkaan, small_firmware, board, damage):
    built = build(load_layout("oval").table_source())
    board.write({**built, "lib/sungkaan/ui/play.mpy": b"older", **damage})
    assert sungkaan("flash", "--device", board.port)[0] == 0
    assert board.files() == built


@pytest.mark.parametrize("edit", [{}, {"led_pin": 21}, {"pad_thresholds": bytes([9]) * 24}])
def test_the_default_updates_the_first_releases_oval_unless_it_was_edited(
    sungkaan, small_firmware, board, edit
):
    released = ast.literal_eval(Path(__file__).with_name("first-oval-table.txt").read_text())
    board.write(before := build(f"TABLE = {released | edit!r}"))
    assert sungkaan("flash", "--device", board.port)[0] == (2 if edit else 0)
    assert board.files() == (before if edit else build(load_layout("oval").table_source()))


def test_data_files_are_shipped_and_litter_is_not(small_firmware):
    for name in ("ui/puzzles.bin", "ui/.play.py.swp", "ui/play.py~", "__pycache__/play.pyc"):
        (small_firmware / name).parent.mkdir(exist_ok=True)
        (small_firmware / name).write_bytes(b"\xff")
    others = {name: data for name, data in build("").items() if not name.endswith((".mpy", "main.py"))}
    assert others == {"lib/sungkaan/ui/puzzles.bin": b"\xff"}


def test_an_old_micropython_is_left_as_it_was(sungkaan, small_firmware, board):
    board.outside("setattr(about, 'version', (1, 22, 2, ''))")
    assert "1.22.2 and needs 1.27" in refusal(sungkaan("flash", "--device", board.port), 1)
    assert board.files() == {} and board.outside("resets") == 1


@pytest.mark.parametrize("command", ["flash", "games"])
def test_finding_the_board(sungkaan, small_firmware, computer, silent_port, tmp_path, command):
    assert "no board found" in refusal(sungkaan(command), 1)
    assert "there is no port" in refusal(sungkaan(command, "--device", tmp_path / "ttyACM9"), 2)
    assert "not the name of a serial port" in refusal(sungkaan(command, "--device", "nonsense://"), 2)
    computer.plug(silent_port)
    assert "does not answer as MicroPython" in refusal(sungkaan(command), 1)
    with serial.Serial(silent_port, exclusive=True):
        assert "is busy; close the program" in refusal(sungkaan(command), 1)
    computer.plug(str(tmp_path / "second"))
    assert "several boards" in refusal(sungkaan(command), 2)


@pytest.mark.parametrize(
    ("error", "advice"),
    [
        (serial.SerialException(errno.EACCES, "denied"), "dialout"),
        (
            serial.SerialException("could not open port 'COM3': PermissionError(13, 'Access is denied.')"),
            "busy",
        ),
        (serial.SerialException("could not open port 'COM3': FileNotFoundError(2, '')"), "there is no port"),
    ],
)
def test_other_ways_for_a_port_to_refuse(monkeypatch, tmp_path, error, advice):
    def refuse(self):
        raise error

    monkeypatch.setattr(serial.Serial, "open", refuse)
    with pytest.raises(Failure, match=advice), link.connect(str(tmp_path / "port")):
        pass


def test_a_board_that_stops_answering_is_reported(board, monkeypatch):
    monkeypatch.setattr(link, "ANSWER_S", 0.3)
    with link.connect(board.port) as connection:
        with pytest.raises(link.BoardError, match="the board reported ZeroDivisionError"):
            connection.exec("1 // 0")
        with pytest.raises(Failure, match="lost the board"):
            connection.exec("import time; time.sleep(0.8)")


def test_options_that_do_not_go_together(sungkaan, small_firmware, silent_port, tmp_path):
    assert "touches no board" in refusal(sungkaan("flash", "--out", tmp_path, "--device", silent_port), 2)
    assert "BOOTSEL" in refusal(sungkaan("flash", "--device", silent_port, "--board", "pico"), 2)
    assert "neither" in refusal(sungkaan("flash", "--device", tmp_path), 2)
    assert "cannot write to" in refusal(sungkaan("flash", "--out", tmp_path / ("x" * 300)), 2)
    assert sungkaan("flash", "--device", "x" * 300)[2].count("\n") == 1
    assert "no layout" in refusal(sungkaan("flash", "--layout", "square"), 2)
