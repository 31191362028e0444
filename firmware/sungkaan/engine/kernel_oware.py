"""The kernel of the game in rules/oware.py. Its board is laid out as `Position.data` is."""

from sungkaan.compat import TYPE_CHECKING, const, micropython
from sungkaan.engine import kernels, search
from sungkaan.engine.pointers import ptr8, ptr32, uint
from sungkaan.rules import position as p

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sungkaan.engine.kernels import Kernel, State, Style
    from sungkaan.rules import Setup
    from sungkaan.rules.oware import Oware

# As in search.py
_STONE = const(32)
_ZERO = const(1 << 14)
_TURN = const(12)  # above the home are a byte of moves since a capture, and then the ply
_PATH_MATTERS = const(1 << 29)
_MOVE = const(13)
_APPRAISE = const(14)
_WORK = const(15)
_SCORE = const(16)
_BANKED = const(17)
_STAKE = const(18)
_SWITCHED = const(19)

# This kernel's words
_HOUSES = const(_SWITCHED + 1)  # in a row
_TOTAL = const(_HOUSES + 1)  # seeds
_CAPTURED_COUNTS = const(_HOUSES + 2)  # a bit for each
_GRAND_SLAM_CAPTURES = const(_HOUSES + 3)
_MOST_QUIET = const(_HOUSES + 4)
_IS_BRISK = const(_HOUSES + 5)
_AFTER = const(_HOUSES + 6)  # for each house, the next
_WORTH = const(_AFTER + 16)  # a copy of _HOUSE_WORTH
_BOARDS = const(_WORTH + 96)  # four words for each ply, from the head of the position's trail

_PLY_SHIFT = const(16)
_PLY_BITS = const(0x1FF)
_BOARD_BYTES = const(16)

_SET_SIZE = const(30)  # see `kernels.set_of`

# What a house is worth to its owner, in 32nds of a seed: a row for each house in sowing order, and a column
# for each count from 0. A house is weak while it is empty or open to capture, and strong once it can lap the
# board into the other row. The figures are a least-squares fit to the engine's games against itself.
_FULLEST = const(15)  # the last column, which stands for any more too
# fmt: off
_HOUSE_WORTH = bytes([
      0,  41,  68, 114, 116, 109, 100,  96,  99,  92,  76,  74,  67,  79, 103, 146,
      0,  43,  76, 101, 104, 101,  90,  77,  72,  65,  60,  64,  91, 117, 142, 176,
      0,  40,  64,  83,  84,  86,  66,  46,  45,  40,  37,  56,  82, 108, 139, 173,
      0,  31,  49,  60,  68,  57,  39,  24,  17,  25,  32,  55,  78, 111, 143, 168,
      0,  24,  38,  54,  46,  33,  28,  15,  11,  29,  51,  72, 103, 143, 165, 126,
      7,  30,  41,  38,  29,  19,   9,   0,  22,  50,  78, 109, 146, 187, 195,  86,
])
# fmt: on


def style(setup: "Setup") -> "Style":
    return 1, 1, (_STONE if setup.holes == 6 else 0,)  # the weight is in 32nds of _HOUSE_WORTH


def tolerance(position: "Oware") -> int:
    """Fractions of a seed add up over a long game, so only each side's first two moves may stray far."""
    is_opening = position.data[p.QUIET] < 4 and not (position.banked(0) or position.banked(1))
    return _STONE // 2 if is_opening else _STONE // 16


def prepare(state: "State", position: "Oware", player: int, weights: "Sequence[int]") -> "Kernel":
    kernels.describe(state, position, position.store(player), move_work=33 if weights[0] else 19)
    state[_HOUSES] = position.holes
    state[_TOTAL] = position.setup.total_stones()
    state[_CAPTURED_COUNTS] = kernels.set_of(position.captured_counts)
    state[_GRAND_SLAM_CAPTURES] = position.grand_slam_captures
    state[_MOST_QUIET] = position.most_quiet_moves
    for pit in range(position.store(1)):
        state[_AFTER + pit] = position.next_pit(pit, player)
    state[_IS_BRISK] = position.is_brisk
    if position.is_brisk:
        _follow_trail(state, position)
    state[_APPRAISE] = weights[0]
    for word in range(_WORTH, _BOARDS):
        state[word] = _HOUSE_WORTH[word - _WORTH]
    return play_oware


def _follow_trail(state: "State", position: "Oware") -> None:
    """Make its moves again, so that the search knows the boards which they passed through."""
    kernels.copy_bytes(state, position.trail_head(), 2, position.holes + 1, position.holes + 1, 0)
    for ply in range(position.moves_remembered()):
        store = position.holes if position.trail[ply] < position.holes else 2 * position.holes + 1
        state[_TURN], state[_MOVE] = ply << _PLY_SHIFT | store, store - position.trail[ply]
        play_oware(state)


def load(state: "State", position: "Oware") -> None:
    kernels.copy_pits(state, position, position.holes + 1)
    ply, quiet = position.moves_remembered(), position.data[p.QUIET]
    state[_TURN] = ply << _PLY_SHIFT | quiet << 8 | state[search.HERO]


@micropython.viper
def play_oware(state: ptr32) -> object:
    # A call adds a tenth to the cost of a move, but a longer function may not fit in a Pico W's heap.
    board = ptr8(state)
    houses = state[_HOUSES]
    store = state[_TURN] & 255
    ply = state[_TURN] >> _PLY_SHIFT & _PLY_BITS
    earlier = ptr32(uint(state) + (4 * _BOARDS + ply * _BOARD_BYTES))
    earlier[0], earlier[1] = state[0], state[1]
    earlier[2], earlier[3] = state[2], state[3]
    their_store = houses if store > houses else 2 * houses + 1
    pit = origin = store - state[_MOVE]
    hand = board[origin]
    board[origin] = 0
    while hand:
        pit = state[pit + _AFTER]
        if pit != origin:
            board[pit] = board[pit] + 1
            hand -= 1
    their_seeds = 0
    for house in range(their_store - houses, their_store):
        their_seeds += board[house]
    if not their_seeds:  # the duty to feed
        state[_BANKED] = state[_STAKE] = 0
        return None

    last, taken = pit, 0
    while pit >= their_store - houses and pit < their_store:
        if board[pit] >= _SET_SIZE or not state[_CAPTURED_COUNTS] >> board[pit] & 1:
            break
        taken += board[pit]
        pit -= 1
    quiet = (state[_TURN] >> 8 & 255) + 1
    if taken and (taken < their_seeds or state[_GRAND_SLAM_CAPTURES]):
        for house in range(pit + 1, last + 1):
            board[house] = 0
        board[store] = board[store] + taken
        their_seeds -= taken
        quiet = 0

    margin = board[store] - board[their_store]
    in_play = state[_TOTAL] - board[store] - board[their_store]
    goes_on = int(_can_feed(board, their_store, houses)) if their_seeds == in_play else their_seeds
    state[_TURN] = quiet << 8 | their_store
    if state[_IS_BRISK]:
        state[_TURN] = state[_TURN] | (ply + 1) << _PLY_SHIFT | (_PATH_MATTERS if quiet else 0)
        if quiet >= 2 * houses and _is_repeated(state, ply + 1, quiet):  # as in `Oware._is_repeated`
            goes_on = 0
    has_majority = margin > in_play or 0 - margin > in_play
    if has_majority or quiet >= state[_MOST_QUIET] or not goes_on:
        margin += in_play - 2 * their_seeds  # each banks their own row
        in_play = 0
    state[_BANKED] = margin * _STONE + _ZERO
    state[_STAKE] = in_play * _STONE
    state[_SWITCHED] = 1
    if state[_APPRAISE]:
        _appraise(state)
    return None


@micropython.viper
def _appraise(state: ptr32) -> object:
    row = _WORTH  # the second local gets a register
    board = ptr8(state)
    houses = state[_HOUSES]
    lead = 0  # of the first row over the second
    for house in range(houses):
        seeds = board[house]
        lead += state[row + (seeds if seeds < _FULLEST else _FULLEST)]
        seeds = board[house + houses + 1]
        lead -= state[row + (seeds if seeds < _FULLEST else _FULLEST)]
        row += _FULLEST + 1
    if state[_TURN] & 255 == houses:  # the first row is to choose, so the second has moved
        lead = 0 - lead
    state[_SCORE] = state[_BANKED] + (lead * state[_APPRAISE] >> 5)
    return None


@micropython.viper
def _can_feed(board: ptr8, store: int, houses: int) -> int:
    reaches = 0
    for move in range(1, houses + 1):
        reaches |= int(board[store - move] >= move)
    return reaches


@micropython.viper
def _is_repeated(state: ptr32, ply: int, quiet: int) -> int:
    # Whether the same player has had this board before, in the game or in the line being searched.
    first = ply - quiet if ply > quiet else 0
    ply -= 2 * state[_HOUSES]
    state[_WORK] = state[_WORK] + (quiet >> 2)
    while ply >= first:
        earlier = ptr32(uint(state) + (4 * _BOARDS + ply * _BOARD_BYTES))
        is_alike = earlier[0] == state[0] and earlier[1] == state[1]
        if is_alike and earlier[2] == state[2] and earlier[3] == state[3]:
            return 1
        ply -= 2
    return 0
