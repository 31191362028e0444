"""The computer in a seat of the simulated board."""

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
