"""`flash --image`. tests/chip/test_bare.py boots what it makes."""

import struct

import pytest
from littlefs import LittleFS, UserContext

from uf2_samples import ABSOLUTE, RP2040, RP2350, image

# The flash's size and the filesystem's, in kB, from each board's mpconfigboard.h.
BOARDS = {
    "pico": (RP2040, 2048, 1408),
    "pico-w": (RP2040, 2048, 848),
    "pico-2": (RP2350, 4096, 3072),
    "pico-2-w": (RP2350, 4096, 2560),
}
ERRATUM = image(ABSOLUTE, b"\xef" * 512, 0x10FFFF00)[:512]


def micropython(board, says_where=True):
    family, flash_kb, files_kb = BOARDS[board]
    entry = b"\x07\0MP" + struct.pack(
        "<3I", 0x10000000, 0x10000000 + 1024 * (flash_kb - files_kb), 1024 * files_kb
    )
    program = (b"MicroPython\0" + entry * says_where).ljust(768, b"p")
    return ERRATUM * (family == RP2350) + image(family, program), program


def dragged(uf2, family, flash):
    """As a boot ROM writes it."""
    blocks = [block for block in struct.iter_unpack("<8I476sI", uf2) if block[7] == family]
    assert [(block[5], block[6]) for block in blocks] == [(n, len(blocks)) for n in range(len(blocks))]
    for block in blocks:
        flash[block[3] - 0x10000000 : block[3] - 0x10000000 + block[4]] = block[8][: block[4]]
    return flash


@pytest.mark.parametrize("board", BOARDS)
def test_it_holds_micropython_and_a_new_filesystem_where_that_expects_one(
    board, sungkaan, small_firmware, tmp_path
):
    family, flash_kb, files_kb = BOARDS[board]
    given, program = micropython(board)
    (tmp_path / "mp.uf2").write_bytes(given)
    code, out, _ = sungkaan(
        "flash", "--image", tmp_path / "out.uf2", "--uf2", tmp_path / "mp.uf2", "--layout", "round-3"
    )
    assert code == 0 and "erases every file on the board" in out
    made = (tmp_path / "out.uf2").read_bytes()
    assert made.startswith(ERRATUM) == (family == RP2350)
    flash = dragged(made, family, bytearray(b"\x5a" * 1024 * flash_kb))
    assert flash.startswith(program) and len(flash) == 1024 * flash_kb and b"\x5a" * 64 not in flash
    files = LittleFS(
        UserContext(buffer=flash[-1024 * files_kb :]), block_size=4096, block_count=files_kb // 4
    )
    assert sorted(files.listdir("/")) == ["lib", "main.py"]
    assert b"round-3" in files.open("/lib/sungkaan/board_table.mpy", "rb").read()


def test_the_named_boards_micropython_comes_from_the_cache(sungkaan, small_firmware, tmp_path):
    (tmp_path / "cache").mkdir()
    (tmp_path / "cache/RPI_PICO2_W-20260406-v1.28.0.uf2").write_bytes(micropython("pico-2-w")[0])
    assert "RPI_PICO2_W" in sungkaan("flash", "--image", tmp_path / "out.uf2", "--board", "pico-2-w")[1]


@pytest.mark.parametrize(
    ("out", "options", "complaint"),
    [
        ("out.uf2", [], "does not say where its filesystem lies"),
        ("out.uf2", ["--board", "pico-2"], "is for the RP2040, not for this RP2350"),
        ("out.uf2", ["--device", "COM3"], "takes no --device"),
        ("notes.txt", [], "must end in .uf2"),
        ("mp.uf2", [], "would overwrite"),
    ],
)
def test_a_refusal_writes_nothing(out, options, complaint, sungkaan, tmp_path):
    (given := tmp_path / "mp.uf2").write_bytes(before := micropython("pico", says_where=False)[0])
    code, _, error = sungkaan("flash", "--image", tmp_path / out, "--uf2", given, *options)
    assert code and complaint in error
    assert list(tmp_path.iterdir()) == [given] and given.read_bytes() == before


def test_a_board_that_never_answers_is_sent_to_the_image(sungkaan, silent_port, small_firmware):
    assert "sungkaan flash --image" in sungkaan("flash", "--device", silent_port)[2]
