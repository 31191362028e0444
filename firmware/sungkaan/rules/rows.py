"""Games of two facing rows, in which what a move does depends on the pit where it lands.

Such a game states its rules once, in `landing_rule`. They are gathered into a `Route` for each player, which
the code below and the computer's kernel both read.
"""

from sungkaan.compat import const
from sungkaan.rules import position as p

TYPE_CHECKING = const(False)  # its own, so that the compiler drops what it guards
if TYPE_CHECKING:
    from typing import Any

    # For each pit, where one player's hand goes next, and what happens if it runs out there
    Route = tuple[bytearray, bytearray]

# A landing rule is a sum of these. Sowing passes over a pit whose rule is 0.
SOWN = const(1)
RELAYS = const(2)  # if the pit had stones, lift them all and sow on
MOVES_AGAIN = const(4)
BANKS = const(8)  # all in the pit goes home
TAKES_OPPOSITE = const(16)  # if the pit was empty, the stones opposite go home
TAKES_LAST = const(32)  # and with them the last stone
TAKES_LAST_ALONE = const(64)  # the last stone goes even if there were none


class Rows(p.Position):
    kernel = "kernel_rows"
    most_holes = 15  # `route` counts them in four bits

    def __init__(self, setup: "Any", original: "Rows | None" = None) -> None:
        p.Position.__init__(self, setup, original)  # super() would slow every copy
        if original:
            self._routes: tuple[Route, Route, bytearray] = original._routes
        else:  # one for each player, and the open houses for which each was last worked out
            pits = 2 * (setup.holes + 1)
            self._routes = (
                (bytearray(pits), bytearray(pits)),
                (bytearray(pits), bytearray(pits)),
                bytearray(2),
            )

    if TYPE_CHECKING:

        def landing_rule(self, mover: int, owner: int, house: int) -> int:
            """Each game's own: what the mover's last stone does in this house. House `holes` is the store."""
            ...

    def route(self, player: int) -> "Route":
        """Copies of a position share their routes, so read one at once and do not keep it."""
        route: Any = self._routes[player]
        made_for = self._routes[2]
        open_houses = self.data[p.OPEN] << 4 | self.data[p.OPEN + 1]  # they change in a match
        if made_for[player] != open_houses:
            made_for[player] = open_houses
            after, landings = route
            pits = len(landings)
            for pit in range(pits):
                landings[pit] = self.landing_rule(player, self.owner(pit), pit % (self.holes + 1))
            for pit in range(pits):
                after[pit] = (pit + 1) % pits
                while not landings[after[pit]]:
                    after[pit] = (after[pit] + 1) % pits
        return route  # type: ignore[no-any-return]

    def next_pit(self, pit: int, player: int) -> int:
        after, _ = self.route(player)
        return after[pit]

    def reason_to_end(self) -> str | None:
        first, second = self.has_stones(0), self.has_stones(1)
        if self.setup.ending == "row":
            return None if first and second else "row"
        return None if first or second else "empty"

    def _hurry(self, player: int) -> bool:
        """Sow the hand, relays and all, and settle its last landing."""
        data = self.data
        after, landings = self.route(player)
        origin = pit = data[p.ORIGIN]
        handful = data[p.HANDFUL]
        while True:
            for _ in range(handful):
                pit = after[pit]
                data[pit] = stones = data[pit] + 1
            if stones == 1 or not landings[pit] & RELAYS:
                break
            origin, handful = pit, stones
            data[pit] = 0
        data[p.ORIGIN], data[p.HANDFUL] = origin, handful
        data[p.AT + player], data[p.HAND + player] = pit, 0
        self._settle(player, pit, landings[pit])
        return True

    def _land(self, landed: int) -> None:
        player = self.data[p.TURN]
        pit = self.hand_pit(player)
        _, landings = self.route(player)
        if landings[pit] & RELAYS and self.data[pit] > 1:
            self._lift(player, pit)
        else:
            self._settle(player, pit, landings[pit])

    def _settle(self, player: int, pit: int, landing: int) -> None:
        """The player's last stone has come to rest in this pit, which has this landing rule."""
        was_empty = self.data[pit] == 1
        if landing & BANKS:
            self._capture(p.SAKA, player, pit)
        if was_empty and landing & TAKES_OPPOSITE:
            taken = self._capture(p.HANTUK, player, 2 * self.holes - pit)
            if landing & (TAKES_LAST if taken else TAKES_LAST_ALONE):
                self._capture(p.HANTUK, player, pit)
        if self.setup.ending == "row" and self.reason_to_end():
            self._end()
        elif landing & MOVES_AGAIN and self.has_stones(player):
            self._tell(p.AGAIN, player, pit, 0)
        else:
            self.data[p.FINISHED] |= 1 << player
            self._pass_turn(player)
