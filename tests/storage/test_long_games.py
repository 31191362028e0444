"""The log, undo and records, on games longer than the window that memory holds."""

import errno
import shutil
from functools import cache

import pytest

from boards import DATA, game_of, layout_table
from portable.long_games import MATCH, format_1_save, long_match, moves_of, open_store, play_on, save
from sungkaan.board import Board
from sungkaan.drivers.files import FORMAT_3_MARK, Files, seal, unseal
from sungkaan.game import Game
from sungkaan.rng import Random
from sungkaan.rules import Position, Setup
from sungkaan.saves import Saves
from sungkaan.settings import Settings
from sungkaan.storage import fields
from sungkaan.storage.game_files import checked
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig
from sungkaan_tools.games.notation import play_moves
from sungkaan_tools.games.records import read_record

LENGTH = 2500


@cache
def whole_save():
    return long_match(LENGTH).to_bytes()


@cache
def positions():
    """After each move, by the rules alone."""
    position = Setup(*MATCH).start()
    found = [bytes(position.data)]
    for move in moves_of(Game.from_bytes(whole_save())):
        position.play(move & 15, move >> 4)
        found.append(bytes(position.data))
    return found


def switch_on(folder):
    store = open_store(Board(**layout_table("oval")), str(folder))
    return store, store.session.game


@pytest.fixture
def logged(tmp_path):
    """A folder whose match is mostly in its log."""
    (tmp_path / "game.sav").write_bytes(seal(whole_save()))
    store, game = switch_on(tmp_path)
    game.take_hint(0)
    save(store)
    return tmp_path


def replayed_record(folder, number=1):
    record = read_record(folder / f"games/{number:06}.txt")
    return play_moves(record.setup, record.moves)[0]


def test_a_game_that_nobody_saves_keeps_every_move():
    game = Game.from_bytes(unseal(seal(whole_save())))
    assert game.to_bytes() == whole_save()
    assert len(game.record().split("moves:")[1].split()) == LENGTH
    for length in (LENGTH, 2049, 2048, 100, 64, 0):
        game.rewind(length)
        assert (game.position.data, game.length) == (positions()[length], length)
        copy = Game.from_bytes(play_on(Game.from_bytes(game.to_bytes()), 3, Random(1)).to_bytes())
        assert copy.position_after(length + 3).data == copy.position.data


def test_undo_reaches_2000_moves_back_straight_after_power_on_and_reads_no_file(logged):
    _, game = switch_on(logged)
    (logged / "moves.log1").unlink()
    assert LENGTH - game.earliest >= 2048
    for length in range(LENGTH - 1, game.earliest - 1, -37):
        game.rewind(length)
        assert game.position.data == positions()[length]


def test_no_slice_of_a_replay_has_more_than_a_few_beats(logged, monkeypatch):
    _, game = switch_on(logged)
    beats, step = [], Position.step
    monkeypatch.setattr(Position, "step", lambda position: (beats.append(1), step(position)))
    monkeypatch.setattr(Position, "play", None)
    slices = []
    for position in game.replay(LENGTH - 5):  # noqa: B007
        slices.append(len(beats))
        beats.clear()
    assert max(slices) <= 8 and position.data == positions()[LENGTH - 5]


def test_an_undo_in_play_or_after_another_replays_only_a_few_moves(logged):
    _, game = switch_on(logged)
    game.rewind(LENGTH - 10)
    for length in range(LENGTH - 11, LENGTH - 60, -1):
        assert game.history.nearest(length)[0] > length - 8
        game.rewind(length)
    play_on(game, 100, Random(1))
    assert game.history.nearest(game.length - 40)[0] > game.length - 48


def test_no_tick_is_long_in_the_first_undo_after_power_on(logged):
    rig = Rig(layout_table("oval"), str(logged), metered=True)
    player = Player(rig, rig.board, Setup(*MATCH))
    rig.run(500)
    for length in range(LENGTH - 1, LENGTH - 7, -1):  # into the page before, which is replayed whole
        player.tap(rig.board.undo_pad)
        while game_of(player).length > length:
            rig.run(20)
        assert game_of(player).position.data == positions()[length]
    assert 0 < rig.longest_tick_us < 30_000


def test_a_save_writes_no_more_in_a_long_game_than_in_a_short_one(logged, monkeypatch):
    written = []
    for method in ("write", "write_at"):
        real = getattr(Files, method)
        monkeypatch.setattr(Files, method, lambda *a, real=real: (written.append(len(a[-1])), real(*a)))
    saves, game = switch_on(logged)
    random = Random(2)
    for _ in range(130):
        play_on(game, 1, random)
        save(saves)
    assert len(written) == 130 + 2 and max(written) <= 512


def test_random_play_undo_replacement_and_restarts_agree_with_a_list_of_moves(logged):
    random = Random(3)
    saves, game = switch_on(logged)
    moves, other_moves = moves_of(game, saves.files), None
    for _ in range(150):
        action, session = random.below(8), saves.session
        if action < 3:
            before = game.length
            moves += moves_of(play_on(game, 1 + random.below(90), random), None, before)
        elif action < 5:
            game.rewind(min(game.length, max(game.earliest + 1, game.length - random.below(100))))
            moves = moves[: game.length]
        elif action == 5 and game.length:
            session.bring_back() if session.previous else session.start(Setup(*MATCH), 0, session.settings)
            moves, other_moves = other_moves or b"", moves
        save(saves) if action > 5 or game.filing["logged"] < game.history.first + 2 else None
        if action == 7:
            saves = switch_on(logged)[0]
        game, previous = saves.session.game, saves.session.previous
        assert moves_of(game, saves.files) == moves
        assert other_moves is None or moves_of(previous, saves.files) == other_moves
        assert game.position_after(game.length).data == game.position.data
    assert not saves.failing and other_moves


def test_a_long_record_is_written_in_slices_even_after_a_new_game_begins(logged, sungkaan):
    saves, match = switch_on(logged)
    match.stop()
    saves.work()
    assert saves.is_due() and not (logged / "games").exists()
    saves.session.start(Setup(), 0, saves.session.settings)
    assert save(saves) > 5
    assert replayed_record(logged).data == match.position.data
    assert sungkaan("replay", logged / "games/000001.txt")[0] == 0
    assert not switch_on(logged)[0].is_due()


def test_undoing_the_end_in_mid_record_gives_the_record_of_the_second_ending(logged):
    saves, game = switch_on(logged)
    game.stop()
    for _ in range(6):
        saves.work()
    game.rewind(game.earliest)
    game.stop()
    save(saves)
    assert replayed_record(logged).data == game.position.data


def test_a_log_goes_when_its_game_can_no_longer_be_reached(logged):
    saves, match = switch_on(logged)
    match.seats[1], match.hints[1] = 6, 2
    saves.session.start(Setup("kalah"), 0, Settings())
    save(saves)
    saves, game = switch_on(logged)
    previous = saves.session.previous
    assert (previous.seats[:2], previous.hints[1]) == (bytes([0, 6]), 2)
    assert previous.position_after(600).data == positions()[600]
    play_on(game, 1, Random(1))
    saves.session.start(Setup(), 0, Settings())
    save(saves)
    assert [path.name for path in logged.iterdir()] == ["game.sav"]


@pytest.mark.parametrize("is_old", [False, True])
def test_another_games_log_is_never_followed(tmp_path, is_old):
    ours, theirs = tmp_path / "ours", tmp_path / "theirs"
    for folder, seed in ((ours, 1), (theirs, 2)):
        folder.mkdir()
        Saves(Board(**layout_table("oval")), str(folder)).save_game(long_match(150, seed))
    if is_old:
        shutil.copytree(DATA / "format-2", ours, dirs_exist_ok=True)
        page = long_match(150, 2).history.page
        old_log = [checked(page(n)[:62] + moves_of(long_match(150, 2), None, 64 * n, 1), n) for n in (0, 1)]
        (theirs / "moves.log1").write_bytes(b"".join(old_log))
    assert switch_on(ours)[1].earliest == 0
    shutil.copy(theirs / "moves.log1", ours)
    _, game = switch_on(ours)
    assert game.earliest == 128 and game.position_after(150).data == game.position.data


def test_with_the_flash_full_play_and_undo_go_on_and_the_record_says_what_it_lacks(logged, monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "full")

    saves, game = switch_on(logged)
    random = Random(4)
    with monkeypatch.context() as patch:
        patch.setattr(Files, "write", full)
        patch.setattr(Files, "write_at", full)
        for _ in range(45):
            play_on(game, 50, random)
            save(saves)
            assert saves.failing
        assert game.length - game.earliest >= 2048
        game.rewind(game.earliest + 1)
    assert switch_on(logged)[1].position.data == positions()[LENGTH]
    game.stop()
    save(saves)
    assert not saves.failing and switch_on(logged)[1].position.data == game.position.data
    assert "the flash did not keep move 2497" in (logged / "games/000001.txt").read_text()
    assert replayed_record(logged).data == positions()[2496]


@pytest.mark.parametrize("damage", ["a flipped bit", "gone"])
def test_a_damaged_log_only_shortens_undo(logged, damage):
    log = bytearray((logged / "moves.log1").read_bytes())
    log[30 * 128 + 70] ^= 1
    (logged / "moves.log1").write_bytes(log)
    if damage == "gone":
        (logged / "moves.log1").unlink()
    saves, game = switch_on(logged)
    assert game.earliest == (31 if damage == "a flipped bit" else 39) * 64
    game.rewind(game.earliest)
    assert game.position.data == positions()[game.length]
    play_on(game, 70, Random(5))
    save(saves)
    assert switch_on(logged)[1].position.data == game.position.data


def test_a_format_1_match_is_upgraded_once_at_start_up_with_a_sign_of_progress(tmp_path):
    moves = moves_of(Game.from_bytes(whole_save()))
    (tmp_path / "game.sav").write_bytes(format_1_save(moves, positions()[-1]))
    rig = Rig(layout_table("oval"), str(tmp_path))
    player, signs = Player(rig, rig.board, Setup(*MATCH)), []
    while not rig.app.shell:
        signs.append(player.look(0).count("c"))
        rig.run(50)
    assert signs == sorted(signs) and set(signs) >= set(range(1, 12))
    rig.run(1000)
    store, game = switch_on(tmp_path)
    assert not store.is_due() and moves_of(game, store.files) == moves
    assert game.position.data == positions()[LENGTH]
    for length in (LENGTH - 1, LENGTH - 2000):
        assert game.position_after(length).data == positions()[length]


def test_a_format_1_save_whose_moves_make_no_sense_keeps_its_position(tmp_path):
    (tmp_path / "game.sav").write_bytes(format_1_save(bytes(9), positions()[9]))
    saves, game = switch_on(tmp_path)
    save(saves)
    assert game.position.data[:16] == positions()[9][:16] and game.earliest == 9


def test_a_later_versions_fields_are_kept():
    saved, offset = fields.unpack(whole_save())
    saved["game"]["clock"] = 12
    del saved["format"]
    later = FORMAT_3_MARK + fields.pack(saved) + fields.END + whole_save()[offset:]
    assert Game.from_bytes(later).to_bytes() == later
