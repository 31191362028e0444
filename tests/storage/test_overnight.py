"""The longest games, on real MicroPython with a heap like the Pico's."""

import ast
import os
from binascii import crc32

import pytest

from boards import layout_table
from portable.long_games import format_1_save, long_match, moves_of
from sungkaan_tools.games.notation import play_moves
from sungkaan_tools.games.records import read_record

MOVES = int(os.environ.get("SUNGKAAN_MATCH_MOVES", "2500"))  # CI plays 100,000


@pytest.fixture
def run(on_a_small_heap):
    return lambda call: ast.literal_eval(on_a_small_heap(f"from portable.overnight import *\nprint({call})"))


@pytest.mark.slow
def test_a_very_long_match_with_undo_and_a_power_cut_at_its_end(run, tmp_path):
    free, erases, stores = run(f"long_match({layout_table('oval')!r}, {str(tmp_path)!r}, {MOVES})")
    print(f"free bytes {free}, erases in each {MOVES // 10} moves {erases}")
    assert min(free) >= free[0] - 256 and max(erases) <= 1.2 * erases[0]
    record = read_record(tmp_path / "record.txt")
    position = play_moves(record.setup, record.moves)[0]
    assert (len(record.moves), [position.banked(0), position.banked(1)]) == (MOVES + 1, stores)


@pytest.mark.slow
def test_a_format_1_match_that_was_too_long_to_read_comes_back(run, tmp_path):
    game = long_match(33_000)
    moves = moves_of(game)
    (tmp_path / "game.sav").write_bytes(format_1_save(moves, game.position.data))
    length, digest, free = run(f"old_match({layout_table('oval')!r}, {str(tmp_path)!r})")
    print(f"free bytes {free}")
    assert (length, digest) == (33_001, crc32(moves))
