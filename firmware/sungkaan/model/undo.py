"""Takes back what people did, and with it what the computer did since, which would only play on."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.model.game import Game
from sungkaan.model.settings import PERSON

if TYPE_CHECKING:
    from collections.abc import Iterator

_MOVES_A_SLICE = const(40)


def take_back(game: Game, steps: int) -> "Iterator[None]":
    """A step is a person's move, or their giving a seat to the computer. Either way the seat is theirs again.

    It works a slice at a time, and changes the game only in the last, if there was anything to take back.
    """
    length, seats = None, bytearray(game.seats)
    if game.handover and game.is_handed_over():
        length, seats[:] = max(game.earliest, game.handover[0]), game.handover[1]
        steps -= 1
    index = game.length if length is None else length
    while steps and index > game.earliest:
        index -= 1
        if game.is_by_person(index):
            length, player = index, game.player_of(index)
            steps -= 1
            if player is not None:
                seats[player] = PERSON
        if index % _MOVES_A_SLICE == 0:
            yield
    if length is not None:
        for position in game.replay(length):
            yield
            if position:
                game.rewind(length, position)
                game.seats[:] = seats
