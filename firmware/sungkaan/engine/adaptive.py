"""The adaptive seat. Given a score for each move, it picks the one that should bring the game out level.

A search assumes a perfect opponent, and a real one gives stones away. So the seat keeps an opinion of how
many: against a careful opponent it holds a lead in hand, and a careless one it lets get a little ahead.
"""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.engine.search import STONE, TOP_SCORE, ZERO

if TYPE_CHECKING:
    from sungkaan.engine.moves import Moves
    from sungkaan.rules import Position

# Anybody sees a capture of this many stones by a first handful that can be counted at a glance.
_OBVIOUS_CAPTURE = const(4)
_OBVIOUS_HANDFUL = const(12)

# In thousandths of the stones in play. Slack is what the opponent gives away in a turn. These are the slack
# against which the seat aims at a level game, and the most that it lags by and leads by.
_TEMPER = (58, 90, 150)
_RELAY_TEMPER = (130, 40, 240)  # relays hide more from everybody
_LEAD_PER_SLACK = const(7)

_TURNS_REMEMBERED = const(24)  # some three games
_BENEFIT_OF_DOUBT = const(20)  # stones that a stranger is taken to have played for without a slip
_TILT = 5 * STONE // 4  # towards whoever lost the last game, so that fewer games are ties
_CAUTION = const(3)  # with a lead to hold, how much worse it is to fall short of the aim than to pass it


class Opinion:
    """What an adaptive seat has learnt of its opponents. Its caller keeps it from move to move."""

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._game = ""
        self._given = self._risked = 0  # as scores, in recent turns
        self._expected = self._in_play = 0  # at the seat's last move
        self._tilt = 0
        self._overlooks = False

    def overlook_turn(self) -> None:
        """Learn nothing from what led to the next choice."""
        self._overlooks = True

    def obvious_capture(self, scratch: "Position", house: int, player: int) -> int:
        """The stones that this move takes, if that is plain to see, or else 0. It spoils the position."""
        if scratch.house(player, house) > _OBVIOUS_HANDFUL:
            return 0
        scratch.lift(house, player)
        while scratch.is_moving() and not scratch.has_landed():
            scratch.step()
        before = scratch.banked(player)
        if scratch.has_landed():
            scratch.step()
        taken = scratch.banked(player) - before
        return taken if taken >= _OBVIOUS_CAPTURE else 0

    def choose(self, moves: "Moves", position: "Position", capture: int, begins_turn: bool) -> int:
        """Gives the move. `capture` is the most obvious one, or 0."""
        if position.name != self._game:
            self.forget()
            self._game = position.name
        in_play = position.setup.total_stones()
        for player in range(position.players):
            in_play -= position.banked(player)
        if self._overlooks:
            self._overlooks = False
        elif in_play > self._in_play:  # another game has begun
            self._tilt = _TILT if 0 < self._expected < ZERO else -_TILT
        elif begins_turn:
            best = moves.scores[moves.nearest(TOP_SCORE, 1)]
            self._given += best - self._expected - self._given // _TURNS_REMEMBERED
            self._risked += self._in_play * STONE - self._risked // _TURNS_REMEMBERED
        aim = self._aim(in_play, position.relays)
        if capture and moves.scores[capture] >= aim:  # so it passes one up only for something better
            move = capture
        else:
            move = moves.nearest(aim, _CAUTION if aim > ZERO + _TILT else 1)
        self._expected, self._in_play = moves.scores[move], in_play
        return move

    def _aim(self, in_play: int, relays: bool) -> int:
        slack = 1000 * self._given // (self._risked + _BENEFIT_OF_DOUBT * STONE)
        par, most_lag, most_lead = _RELAY_TEMPER if relays else _TEMPER
        lead = max(-most_lag, min(_LEAD_PER_SLACK * (par - slack), most_lead))
        return ZERO + self._tilt + lead * in_play * STONE // 1000
