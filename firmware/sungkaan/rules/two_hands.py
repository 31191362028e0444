"""The simultaneous opening of a game of two rows: both hands sow, a beat at a time, until one stops."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.rules import position as p
from sungkaan.rules import rows

if TYPE_CHECKING:
    from typing import Any

_BOTH = const(3)
_PLAYERS_IN = const(((), (0,), (1,), (0, 1)))  # a set of players is a bit for each


def extend(game: "Any") -> "Any":
    """The game's class, opened together. Once that phase is over, all is left to the game itself."""

    class TwoHands(game):  # type: ignore[misc]
        def is_moving(self) -> "Any":
            """One hand waits while the other chooses."""
            data = self.data
            if data[p.PHASE] != p.TOGETHER:
                return game.is_moving(self)
            return data[p.LANDED] > 0 or (data[p.HAND] > 0 and data[p.HAND + 1] > 0)

        def may_choose(self, player: int) -> "Any":
            if self.data[p.PHASE] != p.TOGETHER:
                return game.may_choose(self, player)
            return 0 <= player < 2 and not self.hand(player) and not self.is_moving()

        def lift(self, house: int, player: int) -> None:
            game.lift(self, house, player)
            if self.data[p.PHASE] == p.TOGETHER:
                self.data[p.TURN] = 1 - player

        def step(self) -> None:
            data = self.data
            landed = data[p.LANDED]
            if data[p.PHASE] != p.TOGETHER:
                game.step(self)
            elif landed:  # both hands finish each stage before the next, so that neither seat is favoured
                data[p.LANDED] = 0
                resting = self._relay(landed)
                self._take_opposite(self._bank(resting))
                self._give_turn(resting)
            else:
                self._drop(0)
                self._drop(1)

        def _hurry(self, player: int) -> "Any":
            return self.data[p.PHASE] != p.TOGETHER and game._hurry(self, player)

        def _lands_on(self, player: int, flags: int) -> "Any":
            _, landings = self.route(player)
            return landings[self.hand_pit(player)] & flags

        def _relay(self, landed: int) -> int:
            """Lift for each hand that sows on. Gives the players whose hands do not."""
            shared = landed == _BOTH and self.hand_pit(0) == self.hand_pit(1)
            resting = 0
            for player in _PLAYERS_IN[landed]:
                pit = self.hand_pit(player)
                gives_way = shared and self.owner(pit) != player
                if self._lands_on(player, rows.RELAYS) and self.data[pit] > 1 and not gives_way:
                    self._lift(player, pit)
                else:
                    resting |= 1 << player
            return resting

        def _bank(self, resting: int) -> int:
            """Gives the players who take the stones opposite."""
            takers = 0
            for player in _PLAYERS_IN[resting]:
                pit = self.hand_pit(player)
                if self._lands_on(player, rows.TAKES_OPPOSITE) and self.data[pit] == 1:
                    takers |= 1 << player
                if self._lands_on(player, rows.BANKS):
                    self._capture(p.SAKA, player, pit)
            return takers

        def _take_opposite(self, takers: int) -> None:
            takes_last = 0
            for player in _PLAYERS_IN[takers]:
                taken = self._capture(p.HANTUK, player, 2 * self.holes - self.hand_pit(player))
                if self._lands_on(player, rows.TAKES_LAST if taken else rows.TAKES_LAST_ALONE):
                    takes_last |= 1 << player
            for player in _PLAYERS_IN[takes_last]:
                self._capture(p.HANTUK, player, self.hand_pit(player))

        def _give_turn(self, resting: int) -> None:
            data = self.data
            if self.setup.ending == "row" and not self.hand(0) + self.hand(1) and self.reason_to_end():
                data[p.PHASE] = p.TURNS
                self._end()
                return
            stopped = 0
            for player in _PLAYERS_IN[resting]:
                if self._lands_on(player, rows.MOVES_AGAIN) and self.has_stones(player):
                    self._tell(p.AGAIN, player, self.hand_pit(player), 0)
                else:
                    stopped |= 1 << player
            data[p.FINISHED] |= stopped
            first = data[p.FIRST]
            if not stopped:
                data[p.TURN] = 1 - first if self.hand(first) else first
                return
            # The rest of the opening is the other player's ordinary turn, so whoever stopped moves next.
            data[p.PHASE] = p.TURNS
            if stopped == _BOTH:
                self._pass_turn(1 - first)
            else:
                data[p.TURN] = 1 if stopped & 1 else 0

    return TwoHands
