"""A match: round after round of a game of two rows, in which houses that cannot be filled are burnt."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.rules import position as p

if TYPE_CHECKING:
    from typing import Any

_FIRST_BYTE = const(16)  # of the three in Position.data that a match uses, unless the pits reach further


def extend(game: "Any") -> "Any":
    """The game's class, played as a match."""

    class Match(game):  # type: ignore[misc]
        stops = True

        def __init__(self, setup: "Any", original: "Any" = None) -> None:
            game.__init__(self, setup, original)
            # Two bytes hold what each player owned as this round began, or 0 in the first round.
            self._standing = max(_FIRST_BYTE, self.store(1) + 1)
            self._rounds = self._standing + 2

        @property
        def rounds_played(self) -> "Any":
            """How many are over. It counts no higher than 255."""
            return self.data[self._rounds]

        def standing(self, player: int) -> "Any":
            """The stones that the player owned when this round began."""
            if self.data[self._standing]:
                return self.data[self._standing + player]
            pits = self.setup.position
            owned = 0 if pits else self.holes * self.setup.stones
            for house in range(self.holes + 1 if pits else 0):
                owned += pits[self.pit(player, house)]
            return owned

        def ending(self) -> "Any":
            ending = game.ending(self)
            if ending in (None, "stopped"):
                return ending
            return "burnt" if self._is_burnt_out() else "rounds"

        def is_moving(self) -> "Any":
            return self.data[p.PHASE] == p.ROUND_OVER or game.is_moving(self)

        def can_stop(self) -> "Any":
            return self.data[p.PHASE] == p.ROUND_OVER or game.can_stop(self)

        def step(self) -> None:
            if self.data[p.PHASE] == p.ROUND_OVER:
                self._next_round()
            else:
                game.step(self)
                self._end_round_if_over()

        def stop(self) -> None:
            """End the match by agreement. Each player banks their row, and any stones in their hand."""
            if self.data[p.PHASE] == p.ROUND_OVER:
                self._next_round()  # as a replay of the moves would have done
            game.stop(self)
            for player in range(2):
                self.data[self.store(player)] += self.hand(player)
                self.data[p.HAND + player] = 0

        def _hurry(self, player: int) -> bool:
            game._hurry(self, player)
            self._end_round_if_over()
            return False

        def _is_burnt_out(self) -> bool:
            return bool(min(self.banked(0), self.banked(1)) < self.setup.stones)

        def _end_round_if_over(self) -> None:
            if not self.is_over():
                return
            data = self.data
            data[self._rounds] = min(data[self._rounds] + 1, 255)
            if self._is_burnt_out() or data[self._rounds] == self.setup.rounds:
                return
            starter = data[p.FIRST]
            # After a tie both lead, so the start passes over under either rule.
            if self.leads(starter if self.setup.next == "loser" else 1 - starter):
                starter = 1 - starter
            data[p.TURN] = data[p.FIRST] = starter
            data[p.PHASE] = p.ROUND_OVER
            for player in range(2):
                if self.leads(player):
                    self._tell(p.ROUND, player, self.store(player), 0)

        def _next_round(self) -> None:
            data = self.data
            stones = self.setup.stones
            for player in range(2):
                owned = data[self._standing + player] = self.banked(player)
                houses = data[p.OPEN + player] = min(self.holes, owned // stones)
                data[self.store(player)] -= houses * stones
                for house in range(houses):
                    data[self.pit(player, house)] = stones
            data[p.FINISHED] = 0
            data[p.PHASE] = p.TURNS  # only the first round can open together

    return Match
