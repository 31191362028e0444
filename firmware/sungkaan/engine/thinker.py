"""Chooses a move a slice at a time: the levels, and the iterative deepening that spends their budgets."""

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.engine import kernels, modesty, search
from sungkaan.engine.moves import Moves
from sungkaan.engine.tables import Tables
from sungkaan.rng import Random

if TYPE_CHECKING:
    from typing import Any

    from sungkaan.engine.adaptive import Opinion
    from sungkaan.engine.kernels import Kernel, KernelModule, Style
    from sungkaan.rules import Position, Setup

LEVELS = const(5)
ADAPTIVE = const(6)  # not a strength, but a seat that keeps the game close

# In the search's units of work, about a microsecond each. One move ahead is always searched in full.
_BUDGETS = (0, 300, 4_000, 60_000, 1_600_000, 200_000)
_FORCED_BUDGET = const(4_000)  # enough for a score when there is only one move
_SLICE_WORK = const(2_500)
_TOLERANCE = search.STONE - 1  # under a stone, so that variety never costs one where the scores are exact
_DEEPEST = const(200)
_MODEST_LEVELS = (1, 2, 3, ADAPTIVE)
_MODEST_DEPTH = const(6)

# The stages of a choice, of which a slice does one
_DONE = const(0)
_SURVEY = const(1)
_PREPARE = const(2)
_SHUFFLE = const(3)
_SPOT = const(4)
_CLEAR = const(5)
_BEGIN = const(6)
_SEARCH = const(7)

# What the search of a move is for
_VETTING = const(0)  # can the turn stay modest after it?
_WEIGHING = const(1)  # what is it worth?
_CHOOSING = const(2)  # is it better than the best so far?

_SEARCH_ITSELF = (_BUDGETS, 3, search.advance)  # with the bits that a move takes in a line

_NOT_YET: "Any" = None


def style_for(setup: "Setup") -> "Style":
    return kernels.module_for(setup).style(setup)


def _search_by_rules(position: "Position") -> "Any":
    from sungkaan.engine.by_rules import RulesSearch

    return RulesSearch(position)


def new_opinion() -> "Opinion":
    """One for each adaptive seat. The first loads its code, which a board without such a seat is spared."""
    from sungkaan.engine.adaptive import Opinion

    return Opinion()


class Thinker:
    """Call `start`, then `think` until it gives True, then read `move`. Only getting ready allocates.

    `depth` is that of the last full iteration, and `exact` says whether `score()` is proved. Between `start`
    and the first `think` a caller may change `budget`, `tolerance`, `weighs_all`, `style` and `advance`.
    """

    def __init__(self, tables: Tables | None = None) -> None:
        self.tables = tables = tables or Tables()
        self._table, self._state, self._stack = tables.table, tables.state, tables.stack
        self.table_bytes = len(tables.table) + 4 * (len(tables.state) + len(tables.stack))
        self._moves = Moves()
        self._random = Random()
        self._loaded: tuple[Position, Position, Any, Style] | None = None
        self._stage = _DONE
        # Every attribute is made here, since adding one later would allocate.
        self._position: Position = _NOT_YET
        self._scratch: Position = _NOT_YET
        self._kernel: KernelModule = _NOT_YET
        self._play: Kernel = _NOT_YET
        self._opinion: Opinion = _NOT_YET
        self.style: Style = _NOT_YET
        self.advance = search.advance
        self.move = self.depth = self.nodes = self.budget = 0
        self.tolerance = 0  # how much worse than the best a move may score, and the seed still choose it
        self.weighs_all = False  # whether to score every legal move, for `scores`
        self.exact = self._begins_turn = False
        self._favourites = self._to_beat = self._move_bits = 0
        self._player = self._level = self._seed = self._score = self._line = 0
        self._purpose = self._place = self._next_depth = self._capture = self._captured = 0

    def load(self, setup: "Setup", sample: "Position | None" = None) -> None:
        """Get ready to `start` in this game, which imports its kernel. A choice under way carries on."""
        if self._loaded is None or self._loaded[0].setup is not setup:
            position = sample.copy() if sample else setup.start()
            module = kernels.module_for(setup) if kernels.name_for(setup) else _search_by_rules(position)
            self._loaded = position, position.copy(), module, module.style(setup)

    def start(
        self,
        position: "Position",
        player: int,
        level: int,
        seed: int,
        moves_this_turn: int = 0,
        opinion: "Opinion | None" = None,
    ) -> None:
        """Begin choosing for `player`, and abandon any choice under way.

        `moves_this_turn` is how many moves in a row the player has just made. The nth move of a turn gets at
        most an nth of the top level's budget, so that the longest turn does not keep people waiting.
        An adaptive seat reads its `opinion`, and revises it as it chooses. Without one it makes a new one.
        """
        self._stage = _DONE
        if not 1 <= level <= ADAPTIVE:
            raise ValueError("no such level")
        if not (position.may_choose(player) and position.has_stones(player)):
            raise ValueError("that player has no choice")
        self.load(position.setup, position)
        assert self._loaded
        self._position, self._scratch, self._kernel, self.style = self._loaded
        self._position.become(position)
        self._player, self._level, self._seed = player, level, seed
        if level == ADAPTIVE:
            self._opinion = opinion or new_opinion()
        self._begins_turn = not moves_this_turn
        budgets, self._move_bits, self.advance = getattr(self._kernel, "in_place_of_search", _SEARCH_ITSELF)
        self.budget = min(budgets[level - 1], budgets[LEVELS - 1] // (moves_this_turn + 1))
        self.tolerance = (
            self._kernel.tolerance(position) if hasattr(self._kernel, "tolerance") else _TOLERANCE
        )
        self.depth = self.nodes = self._place = 0
        self.exact = self.weighs_all = False
        self._stage = _SURVEY

    def think(self) -> bool:
        """Work for a few milliseconds. True once `move` is the choice."""
        stage = self._stage
        if stage == _SEARCH:
            self._search()
        elif stage == _BEGIN:
            self._begin()
        elif stage == _CLEAR:
            search.clear(self._table)
            self._stage = _BEGIN
        elif stage == _SPOT:
            self._spot_capture()
        elif stage == _SHUFFLE:
            self._shuffle()
        elif stage == _PREPARE:
            self._prepare()
        elif stage == _SURVEY:
            self._survey()
        return self._stage == _DONE

    def score(self) -> float:
        """The stones by which the player expects to lead the best of the others at the end."""
        return (self._score - search.ZERO) / search.STONE

    def line(self) -> list[int]:
        """The houses that it expects to be chosen, its own move first; at most ten."""
        line, bits = self._line, self._move_bits
        return [self._position.holes - (line >> at) % (1 << bits) for at in range(0, 30, bits) if line >> at]

    def scores(self) -> dict[int, float]:
        """After `weighs_all`, the `score` of each legal house. All come from one depth."""
        moves = self._moves
        return {
            self._position.holes - move: (moves.scores[move] - search.ZERO) / search.STONE
            for move in sorted(moves.order[: moves.count], reverse=True)
        }

    def proved(self, house: int) -> bool:
        """After `weighs_all`, whether this house's score is exact."""
        return not self._moves.guessed >> self._position.holes - house & 1

    # Getting ready

    def _survey(self) -> None:
        """A game may take a whole slice to work out a player's route, the first time that it is asked."""
        self._position.next_pit(0, self._place)
        self._place += 1
        if self._place == 2:
            self._stage = _SHUFFLE

    def _shuffle(self) -> None:
        """Put the legal moves in a seeded order, and favour half of them."""
        position, moves = self._position, self._moves
        digest = 0  # of the pits, so that one seed can serve a whole game
        for pit in range(position.players * (position.holes + 1)):
            digest = digest * 31 + position.data[pit] & 0xFFFFFF
        self._random.seed(self._seed ^ digest)
        moves.shuffle(position, self._player, self._random)
        self._favourites = 0
        for move in range(1, position.holes + 1):
            self._favourites |= self._random.below(2) << move
        if moves.count == 1 and self._level != ADAPTIVE and not self.weighs_all:
            self.budget = min(self.budget, _FORCED_BUDGET)
        self._purpose, self._stage = _WEIGHING if self.weighs_all else _VETTING, _PREPARE

    def _prepare(self) -> None:
        """Set the kernel up to vet the moves, if they need it and have not had it, or else to search them."""
        state, moves = self._state, self._moves
        self._play = self._kernel.prepare(state, self._position, self._player, self.style[2])
        self._place, self._next_depth, self._stage = 0, 1, _CLEAR
        if self._purpose == _VETTING and moves.count > 1 and self._level in _MODEST_LEVELS:
            allowance = modesty.allowance(self._position, self._player)
            if allowance is not None and hasattr(self._kernel, "prepare_modesty"):
                self._play = self._kernel.prepare_modesty(state, allowance)
                return
        self._purpose = _WEIGHING if self.weighs_all else _CHOOSING
        if self._level == ADAPTIVE:
            self._capture = self._captured = 0
            self._purpose, self._stage = _WEIGHING, _SPOT
        elif self._level == 1 and not self.weighs_all:  # half of the time any house, or the better of two
            moves.count = min(moves.count, 1 + self._random.below(2))

    def _spot_capture(self) -> None:
        move = self._moves.order[self._place]
        self._scratch.become(self._position)
        stones = self._opinion.obvious_capture(self._scratch, self._position.holes - move, self._player)
        if stones > self._captured:
            self._capture, self._captured = move, stones
        self._place += 1
        if self._place == self._moves.count:
            self._place, self._stage = 0, _CLEAR

    # Searching, which takes the moves one at a time

    def _begin(self) -> None:
        state, stack, move = self._state, self._stack, self._moves.order[self._place]
        if self._purpose == _VETTING:
            depth, turn_depth, beta = _MODEST_DEPTH, 1, search.ZERO
        else:
            depth, turn_depth, beta = self._next_depth, self.style[0], search.TOP_SCORE
        self._kernel.load(state, self._position)
        search.begin(state, stack, move, depth, turn_depth, beta)
        if self._purpose == _CHOOSING and self._place:
            stack[search.ROOT_ALPHA], stack[search.ROOT_SCOUT] = self._to_beat - self._favour(move), 1
        self._stage = _SEARCH

    def _search(self) -> None:
        state, stack = self._state, self._stack
        limit = min(_SLICE_WORK, self.budget) if self.depth else _SLICE_WORK
        state[search.WORK] = stack[search.NODES] = 0
        finished = self.advance(state, stack, self._table, self._play, limit)
        self.nodes += stack[search.NODES]
        if self._purpose != _VETTING:
            self.budget -= state[search.WORK]
        if finished:
            self._stage = _BEGIN
            self._note_score(stack[search.ROOT_SCORE])
        if self.depth and (self.budget <= 0 or self.exact or self.depth >= _DEEPEST):
            self._conclude()

    def _note_score(self, score: int) -> None:
        """Then turn to the next move, or after the last to the first again."""
        moves, place = self._moves, self._place
        move = moves.order[place]
        was_last = moves.note_score(place, score, self._stack[search.ROOT_GUESSED])
        # The last iteration's choice is searched first, so even part of an iteration can only improve on it.
        if self._purpose == _CHOOSING and (not place or score + self._favour(move) > self._to_beat):
            self._to_beat = score + self._favour(move)
            self._adopt(self._stack[search.ROOT_LINE], score)
        self._place = 0 if was_last else place + 1
        if was_last and self._purpose == _VETTING:
            moves.keep_the_best()  # those after which the turn can end least over the allowance
            self._purpose, self._stage = _CHOOSING, _PREPARE
        elif was_last:
            self._deepen(not moves.guessed)

    def _favour(self, move: int) -> int:
        return self.tolerance if self._favourites >> move & 1 else 0

    def _conclude(self) -> None:
        moves = self._moves
        if self._purpose == _WEIGHING:
            if self._level == ADAPTIVE:
                move = self._opinion.choose(moves, self._position, self._capture, self._begins_turn)
            else:
                move = moves.nearest(search.TOP_SCORE, 1)
            self._adopt(move, moves.scores[move])
        self._stage = _DONE

    def _deepen(self, exact: bool) -> None:
        self.depth, self.exact = self._next_depth, exact
        # Only a narrow tree gets deep, and there longer strides reach the end of the game sooner.
        self._next_depth += self.style[1] * (1 + self.depth // 16)

    def _adopt(self, line: int, score: int) -> None:
        self._line, self._score = line, score
        move = line & (1 << self._move_bits) - 1
        self.move = self._position.holes - move
        self._moves.promote(move)
