"""The released classes still do their work, with no `App` round them."""

import pytest

from boards import layout_table
from sungkaan.board import Board
from sungkaan.engine import Thinker
from sungkaan.game import Game
from sungkaan.rules import Setup
from sungkaan.settings import Settings
from sungkaan.ui import bring_up, menu
from sungkaan.ui.canvas import Canvas
from sungkaan.ui.menu_map import menu_pads
from sungkaan.ui.play import Play
from sungkaan.ui.table import Table


@pytest.fixture
def board():
    return Board(**{**layout_table("oval"), "catalogue": None})


def run(screen, duration_ms):
    for _ in range(duration_ms // 16):
        screen.update(16)
        while screen.work():
            pass


def test_a_table_plays_the_game_that_it_was_given_against_the_computer(board):
    settings, game, canvas = Settings(), Game(Setup("oware")), Canvas(board)
    settings.seats[1] = 1
    table, ring = Table(board, settings, Thinker(), game), board.seating(game.setup)[0]
    for _ in range(2):
        assert table.pressed(ring)
        table.tapped(ring, True)
    run(table, 8000)
    table.draw(canvas, 0)
    assert game.length == 2 and any(canvas.pixels) and not table.is_done()


def test_play_refuses_sows_replays_and_starts_again(board):
    game = Game(Setup("kalah"))
    play, rings = Play(board, Settings(), Thinker(), game), board.seating(game.setup)
    assert [play.tap(rings[pit], True) for pit in (7, 0, 0)] == [False, True, True]
    run(play, 4000)
    assert play.can_replay() and not play.is_busy()
    play.replay()
    run(play, 100)
    assert play.is_busy()
    play.start(Game(Setup("kara")))
    assert not play.can_replay()


def test_the_menu_says_what_is_wanted(board):
    opened, pads = menu.Menu(board, Settings()), {item: pad for pad, item in menu_pads(board).items()}
    opened.open(Game(Setup()), True)
    wishes = [opened.tap(pads[item]) for item in ("size", "stop", "replay", "new game")]
    assert wishes == [menu.STAY, menu.REFUSED, menu.REPLAY, menu.NEW_GAME]
    assert opened.describes_another_game() and opened.chosen(True) == Setup(holes=5, first=1)
    assert menu.fitting_setup(board, "kara") == Setup("kara")


def test_the_wizard_learns_the_pads(board):
    wizard, backwards = bring_up.BringUp(board), board.pad_inputs[::-1]
    wizard.touches.report(0, True)
    run(wizard, bring_up.HOLD_MS + 100)
    wizard.touches.report(0, False)
    assert wizard.stage == bring_up.LEARN_PADS
    wizard.touches.since_press_ms = 0
    for sensor_input in backwards + backwards[board.menu_pad : board.undo_pad]:
        wizard.tapped(sensor_input, True)
    assert wizard.is_done() and board.pad_inputs == backwards
