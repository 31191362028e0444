import pytest

from sungkaan_tools.device.install import check_micropython, install
from sungkaan_tools.support.errors import Failure

MAIN = b"from sungkaan.app import main\nmain()\n"
OLD = {
    "lib/sungkaan/app.mpy": b"old app" * 100,
    "lib/sungkaan/ui/play.mpy": b"old play",
    "lib/sungkaan/dropped.mpy": b"only in the old version",
    "main.py": MAIN,
}
NEW = {
    "lib/sungkaan/app.mpy": bytes(range(256)) * 13,
    "lib/sungkaan/ui/play.mpy": b"new play",
    "lib/sungkaan/ui/__init__.mpy": b"",
    "main.py": MAIN,
}
USERS = {
    "data/game.sav": b"a game",
    "data/games/000001.txt": b"moves: 1",
    "lib/other.py": b"x",
    "notes": b"y",
}
FOREIGN = {"main.py": b"print('my clock')"}
ARMV6M = 4870


def program(files):
    ours = ("lib/sungkaan/", "sungkaan/", "sungkaan.py", "sungkaan.mpy", "main.py")
    return {path: data for path, data in files.items() if path.startswith(ours)}


def leave_free(board, blocks):
    """In folders, which cost the stand-in's memory little. MicroPython counts four blocks for each."""
    board.link.exec(f"import os; spare = os.statvfs('/')[3] - {blocks}")
    board.link.exec("for number in range(spare // 4): os.mkdir('/filler%d' % number)")


def mend_each(board, cuts, old, mended):
    for number, files in cuts:
        assert USERS.items() <= files.items()
        assert "main.py" not in files or program(files) in (old, NEW)
        board.outside(f"cut_power_at({number})")
        install(board.link, NEW)
        assert board.files() == mended


@pytest.mark.parametrize(
    "start",
    [{}, OLD, {**OLD, "sungkaan/app.py": b"a shadow"}, FOREIGN],
    ids=["blank", "update", "shadowed", "another program"],
)
def test_power_cut_inside_any_flash_operation(board, start):
    board.write({**start, **USERS})
    board.outside("start_recording()")
    install(board.link, NEW)
    kept = {"main.old1.py": FOREIGN["main.py"]} if start is FOREIGN else {}
    cuts = board.outside("distinct_cuts()")
    assert program(cuts[0][1]) == start and cuts[-1][1] == {**NEW, **USERS, **kept}
    assert any("main.py" not in files for _, files in cuts)
    mend_each(board, cuts, start, {**NEW, **USERS, **kept})


@pytest.mark.parametrize(
    "stale",
    ["lib/sungkaan/app.py", "lib/sungkaan/old/x.mpy", "sungkaan/app.py", "sungkaan.py", "sungkaan.mpy"],
)
def test_stale_modules_go(board, stale):
    board.write({**NEW, stale: b"stale"})
    install(board.link, NEW)
    assert board.files() == NEW


def test_an_empty_folder_that_would_hide_the_package_goes(board):
    board.write(NEW)
    board.link.exec("import os; os.mkdir('/sungkaan')")
    install(board.link, NEW)
    assert sorted(board.link.eval("os.listdir('/')")) == ["lib", "main.py"]


def test_a_board_that_is_up_to_date_is_not_written_to(board):
    board.write(NEW)
    board.outside("start_recording()")
    install(board.link, NEW)
    assert board.outside("len(recording)") == 0


def test_no_copy_of_a_main_py_overwrites_another(board):
    board.write({**FOREIGN, "main.old1.py": b"an earlier one"})
    assert install(board.link, NEW) == "/main.old2.py"
    assert board.files() == {**NEW, "main.old1.py": b"an earlier one", "main.old2.py": FOREIGN["main.py"]}


def test_a_garbled_copy_is_not_swapped_in(board):
    board.write(OLD)
    board.garble = lambda source: source.replace("AAECAwQF", "AAECAwQG")
    with pytest.raises(Failure, match="differ from those sent"):
        install(board.link, NEW)
    assert program(board.files()) == OLD


def test_with_no_room_for_both_versions_the_old_goes_first_and_a_cut_can_be_mended(board):
    old = {**OLD, "lib/sungkaan/large.mpy": b"x" * 600}
    board.write({**old, **USERS})
    leave_free(board, 13)
    board.outside("start_recording()")
    install(board.link, NEW)
    assert board.files() == {**NEW, **USERS}
    cuts = board.outside("distinct_cuts()")
    assert any(not program(files) for _, files in cuts)
    mend_each(board, cuts, old, {**NEW, **USERS})


def test_a_cut_update_of_a_full_board_still_knows_its_layout(board):
    table = {"lib/sungkaan/board_table.mpy": b"round-8"}
    board.write({**OLD, **table, "sungkaan/copied.py": b"x" * 600})
    leave_free(board, 13)
    board.outside("start_recording()")
    install(board.link, {**NEW, **table})
    cuts = [files for _, files in board.outside("distinct_cuts()") if "lib/sungkaan/app.mpy" not in files]
    assert all(
        table.items() <= files.items() or "sungkaan.new/old/board_table.mpy" in files for files in cuts
    )
    assert cuts and board.files() == {**NEW, **table}


def test_a_board_that_is_full_of_long_games_hands_its_oldest_to_the_computer(
    board, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    games = {f"games/{number:06d}.txt": bytes([number]) * 15_000 for number in range(1, 9)}
    board.write(OLD | {f"data/{name}": text for name, text in games.items()})
    leave_free(board, -8)  # at which MicroPython's figure has wrapped round
    install(board.link, NEW)
    moved = {f"games/{path.name}": path.read_bytes() for path in (tmp_path / "games").iterdir()}
    stayed = {
        path.removeprefix("data/"): text for path, text in board.files().items() if path.startswith("data/")
    }
    assert moved | stayed == games and max(moved) < min(stayed) and program(board.files()) == NEW
    assert capsys.readouterr().out.count("has moved to") == len(moved)


def test_the_main_py_of_earlier_versions_is_not_kept_as_another_program(board):
    board.write(OLD | {"main.py": b"from sungkaan.app import main\n\nmain()\n"})
    assert install(board.link, NEW) is None


def test_a_full_board_keeps_its_old_version(board):
    board.write(OLD)
    board.link.exec("with open('/filler', 'wb') as file: file.write(bytes(75 * 4096))")
    board.outside("start_recording()")
    with pytest.raises(Failure, match=r"too full to update; delete \d+ kB"):
        install(board.link, NEW)
    assert board.outside("len(recording)") == 0


@pytest.mark.parametrize(("version", "mpy"), [((1, 27, 0), ARMV6M), ((1, 29, 0), 7942), ((2, 0, 0), ARMV6M)])
def test_micropythons_that_will_do(version, mpy):
    assert check_micropython("rp2", version, mpy) is None


@pytest.mark.parametrize(
    ("platform", "version", "mpy", "complaint"),
    [
        ("esp32", (1, 28, 0), 11014, "not a Pico"),
        ("rp2", (1, 26, 1), ARMV6M, "has MicroPython 1.26.1 and needs 1.27 or later; hold BOOTSEL"),
        ("rp2", (1, 9, 0), 0, "needs 1.27"),
        ("rp2", (1, 28, 0), 12038, "cannot load Arm code"),  # a Pico 2 in RISC-V mode
        ("rp2", (1, 40, 0), ARMV6M + 1, "format 6.3"),
    ],
)
def test_micropythons_that_will_not(platform, version, mpy, complaint):
    with pytest.raises(Failure, match=complaint):
        check_micropython(platform, version, mpy)
