"""In a game with relays one first turn can bank a majority, so the gentler seats hold back in it."""

from sungkaan.compat import TYPE_CHECKING
from sungkaan.rules import position as p

if TYPE_CHECKING:
    from typing import Any

    from sungkaan.rules import Position


def allowance(position: "Position", player: int) -> int | None:
    """The most that the player's store should hold when this turn ends, or None if they need not hold back.

    It is two thirds of the way to half of the stones, from what the store held as the round began.
    """
    if not position.relays or position.data[p.FINISHED] >> player & 1:
        return None
    total = position.setup.total_stones()
    own, other = _banked_at_the_start(position, player), _banked_at_the_start(position, 1 - player)
    if 2 * (own + other) >= total:  # a set position from late in a game has no first turn to speak of
        return None
    return int(own + total) // 3


def _banked_at_the_start(position: "Any", player: int) -> "Any":
    setup = position.setup
    if setup.match and position.rounds_played:
        return position.standing(player) - position.open_houses(player) * setup.stones
    return setup.position[position.store(player)] if setup.position else 0
