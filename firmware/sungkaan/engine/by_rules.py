"""Alpha-beta through a game's own rules class, for a game that no kernel plays.

To a `Thinker` it is both the kernel and `search.advance`: it takes its move, depth and window from the root
that `search.begin` has set up, and leaves its answer there. It has no table, and judges by the stores alone.
"""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.engine import search
from sungkaan.rules import position as p

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sungkaan.engine.kernels import State, Style
    from sungkaan.rules import Position, Setup

# A move takes some fifty times as long as in a kernel. So the gentle levels get as many moves as they have
# there, and the strong ones what people will wait for.
_BUDGETS = (0, 20_000, 250_000, 1_200_000, 5_000_000, 1_200_000)
_BEAT_WORK = const(150)  # of lifting, of dropping a stone, or of a landing
_FRAMES = const(16)
_MOVE_BITS = const(5)
_SMALL_INT = const(0x3FFFFFFF)


class _Frame:
    """A position and the search of its moves. Every score is from the hero's view."""

    def __init__(self, position: "Position") -> None:
        self.position = position.copy()
        self.chooser = self.move = self.alpha = self.beta = self.best = self.line = 0

    def open(self, chooser: int, hero: int, alpha: int, beta: int) -> None:
        self.chooser, self.alpha, self.beta = chooser, alpha, beta
        self.move, self.best = 0, 0 if chooser == hero else search.TOP_SCORE

    def turn_to_next_move(self) -> bool:
        """False if none is left that could matter."""
        holes = self.position.holes
        while self.move < holes and self.alpha < self.beta:
            self.move += 1
            if self.position.can_lift(holes - self.move, self.chooser):
                return True
        return False

    def note(self, score: int, line: int, hero: int) -> None:
        if self.chooser == hero and score > self.best:
            self.alpha = max(self.alpha, score)
        elif self.chooser != hero and score < self.best:
            self.beta = min(self.beta, score)
        else:
            return
        self.best, self.line = score, (line & _SMALL_INT >> _MOVE_BITS) << _MOVE_BITS | self.move


class RulesSearch:
    """The two sides are the hero and everybody else. It stops after any beat, and never allocates."""

    def __init__(self, position: "Position") -> None:
        self._frames = [_Frame(position) for _ in range(_FRAMES)]
        self._hero = self._ply = 0  # the frame at `_ply` is being sown by its parent's move
        self.in_place_of_search = (_BUDGETS, _MOVE_BITS, self._advance)

    def style(self, setup: "Setup") -> "Style":
        return 1, 1, ()

    def prepare(self, state: "State", position: "Position", player: int, weights: "Sequence[int]") -> None:
        self._hero = player

    def load(self, state: "State", position: "Position") -> None:
        self._frames[0].position.become(position)
        self._ply = 0

    def _advance(self, state: "State", stack: "State", table: object, play: object, work_limit: int) -> bool:
        root = self._frames[0]
        if not self._ply:
            root.open(self._hero, self._hero, stack[search.ROOT_ALPHA], search.TOP_SCORE)
            root.move = stack[search.ROOT + search.MOVES]
            self._lift(root, stack)
        while self._ply:
            if state[search.WORK] >= work_limit:
                return False
            state[search.WORK] += _BEAT_WORK
            position = self._frames[self._ply].position
            if position.is_moving() and position.data[p.PHASE] != p.ROUND_OVER:
                position.step()
            else:
                state[search.WORK] += 2 * _BEAT_WORK
                self._arrive(stack)
        stack[search.ROOT_SCORE], stack[search.ROOT_LINE] = root.best, root.line
        return True

    def _lift(self, frame: _Frame, stack: "State") -> None:
        self._ply += 1
        position = self._frames[self._ply].position
        position.become(frame.position)
        position.lift(position.holes - frame.move, frame.chooser)
        stack[search.NODES] += 1

    def _arrive(self, stack: "State") -> None:
        """A move is over. Look beyond it, or else score it."""
        frame, parent = self._frames[self._ply], self._frames[self._ply - 1]
        position = frame.position
        if not position.is_over() and position.data[p.PHASE] != p.ROUND_OVER:
            frame.open(position.data[p.TURN], self._hero, parent.alpha, parent.beta)
            if self._ply < min(stack[search.ROOT + search.DEPTH], _FRAMES - 1) and frame.turn_to_next_move():
                self._lift(frame, stack)
                return
            stack[search.ROOT_GUESSED] = 1
        self._back_up(self._score(position), stack)

    def _back_up(self, score: int, stack: "State") -> None:
        """Hand a score to the frames above, as far as one that has another move to try."""
        line = 0
        while self._ply:
            self._ply -= 1
            frame = self._frames[self._ply]
            frame.note(score, line, self._hero)
            if self._ply and frame.turn_to_next_move():
                self._lift(frame, stack)
                return
            score, line = frame.best, frame.line

    def _score(self, position: "Position") -> int:
        rival = 0
        for player in range(position.players):
            if player != self._hero:
                rival = max(rival, position.banked(player))
        return search.ZERO + search.STONE * (position.banked(self._hero) - rival)
