"""The computer in a seat of the simulated board, which must stay usable while it thinks."""

from portable.engine import choose
from portable.games import rings_should_show
from sungkaan.rules import Setup

KALAH = Setup("kalah")


def test_the_board_plays_the_move_that_the_desktop_would(sit, thinker):
    player = sit(KALAH, seats=(0, 3))
    position = KALAH.start()
    position.play(0)
    player.sow(0, 0)
    moves = 1
    while position.turn() == 1:
        position.play(choose(thinker, position, 1, 3, moves))
        moves += 1
    while (shown := player.wait())["choosing"] != [1]:
        player.device.run(100)
    assert shown == rings_should_show(position)


def test_undo_and_the_menu_work_while_it_thinks(sit):
    player = sit(KALAH, seats=(0, 5))
    table = player.device.app.table
    player.sow(0, 0)
    player.wait()
    player.tap(player.board.menu_pad)
    assert table.in_menu
    player.tap(player.board.menu_pad)
    assert table.play.work()  # so it has yet to choose
    player.tap(player.board.undo_pad)
    assert player.wait() == rings_should_show(KALAH.start())
    assert not table.play.work()
