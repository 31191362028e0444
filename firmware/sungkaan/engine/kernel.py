"""The state, one array of words in which the kernels make moves for the search, and how to fill it.

A kernel plays MOVE on the state's board and appraises the result for the side that moved. Here a player is
known by their home, the byte that holds their store, and a move by its distance from that home.

Kara has a word a player, as in `Position.data`. The other games have a row of eight bytes a player, with the
homes at 7 and 15 however few the houses.

Viper keeps only the first two locals in registers, takes three times as long over `a[i] += b` as over
`a[i] = a[i] + b`, and tests a number for zero faster than it compares two. The hot paths are written to suit.
"""

from sungkaan.compat import TYPE_CHECKING, const, micropython
from sungkaan.engine.kernel_kara import play_kara
from sungkaan.engine.kernel_rows import play_modestly, play_opening, play_rows
from sungkaan.engine.pointers import ptr8, ptr32, uint
from sungkaan.rules import position as p

if TYPE_CHECKING:
    from array import array
    from collections.abc import Callable, Sequence
    from typing import TypeAlias

    from sungkaan.rules import Setup

    State: TypeAlias = array[int]
    Kernel: TypeAlias = Callable[[State], object]

# The position: up to 12 words of board, and then
TURN = const(12)  # bytes: the chooser's home; Kara's quiet moves, or the other hand's stones and its pit
_TOGETHER = const(1 << 24)  # set in TURN during a simultaneous opening
MOVE = const(13)
# What a kernel reports
_SCORE = const(14)  # a guess at the final margin
BANKED = const(15)  # the margin in the stores now
STAKE = const(16)  # how far the stones still in play could move it; 0 when the game is over
SWITCHED = const(17)  # whether the other side chooses next
WORK = const(18)  # a running total, in units of about a microsecond of an RP2040
_STOPPED = const(19)  # a bit for each row whose turn this move ended
# The game
HOLES = const(20)
_WORDS = const(21)  # of board
HERO = const(22)  # the home of the player who is thinking
APPRAISE = const(23)  # whether to spend time on _SCORE; if not, it may be BANKED
_TOTAL = const(24)  # stones
_RULES = const(25)
_WEIGHTS = const(26)  # six, each with _WEIGHT_BIAS added
_RELAYS = const(32)  # for each row, a bit for each pit from which its hand sows on
_HAND = const(34)  # for each row
_AT = const(36)  # for each row
_FIRST = const(38)  # the row that wins ties in a simultaneous opening
_ALLOWANCE = const(39)  # what `play_modestly` may bank
_MIRROR = const(40)  # the sum of a house and the one opposite; 0 in Kara
_KEY_SHIFT = const(41)  # 8 drops the stores from a position's key, where they cannot change the play
# For each row, starting pit and handful of 1 to 15, a lap: four words to add to the board, two bytes about
# the last pit, and in the last half word the offset of that pit's own laps.
_LAPS = const(42)
_LAST_PIT = const(16)
_SOWS_ON = const(17)
_LAP_BYTES = const(20)
_PIT_BYTES = const(15 * _LAP_BYTES)
_ROW_BYTES = const(16 * _PIT_BYTES)
_LAP_ZERO = const(4 * _LAPS - _LAP_BYTES)
STATE_WORDS = const(_LAPS + 2 * _ROW_BYTES // 4)

# Scores are never negative: ZERO is a level game, and the other side's view of a score is 2 * ZERO - score.
ZERO = const(1 << 14)
STONE = const(32)
_WEIGHT_BIAS = const(128)

_SAKA = const(1)
_SWEEP = const(2)
_EATS_ALL = const(4)


def prepare(
    state: "State", setup: "Setup", data: bytearray, player: int, weights: "Sequence[int]"
) -> "Kernel":
    """Set the state up for the game whose `Position.data` is given, and pick its kernel. Then call `load`."""
    game = setup.game
    state[HOLES] = setup.holes
    state[_TOTAL] = setup.players * setup.holes * setup.stones
    state[_RULES] = _SAKA if game == "sungka" else _SWEEP if game == "kalah" else _EATS_ALL * (game != "kara")
    for index in range(len(weights)):
        state[_WEIGHTS + index] = weights[index] + _WEIGHT_BIAS
    if setup.family == "kara":
        state[_WORDS] = setup.players
        state[HERO] = 4 * player + 3
        state[_KEY_SHIFT] = 8 if setup.players == 2 else 0
        state[_MIRROR] = 0
        return play_kara
    state[_WORDS] = 4
    state[HERO] = 8 * player + 7
    state[_KEY_SHIFT] = 8
    state[_MIRROR] = 21 - setup.holes
    state[_FIRST] = data[p.FIRST]
    _fill_laps(state, data[p.OPEN], data[p.OPEN + 1])
    return play_opening if data[p.PHASE] == p.TOGETHER else play_rows


def prepare_modesty(state: "State", allowance: int) -> "Kernel":
    """Turn a prepared game of Sungka into one of banking no more than this. Gives its kernel."""
    state[_ALLOWANCE] = allowance
    state[_KEY_SHIFT] = 0
    return play_modestly


@micropython.viper
def _fill_laps(state: ptr32, open_first: int, open_second: int) -> object:
    start = 7 - state[HOLES]
    houses = ((1 << open_first) - 1 | (1 << open_second) - 1 << 8) << start
    for row in range(2):
        relays = 0 if state[_RULES] == _SWEEP else houses
        if state[_RULES] == _SAKA:
            relays ^= 1 << 8 * row + start + (open_second if row else open_first) - 1
        state[_RELAYS + row] = relays
        sown = houses | 128 << 8 * row
        lap = ptr32(uint(state) + (4 * _LAPS + row * _ROW_BYTES))
        for origin in range(16):
            pit = origin
            low = second = third = high = 0
            for _ in range(15):
                pit = pit + 1 & 15
                while not sown >> pit & 1:
                    pit = pit + 1 & 15
                lap[0] = low
                lap[1] = second
                lap[2] = third
                lap[3] = high
                lap[pit >> 2] = lap[pit >> 2] + (1 << 8 * (pit & 3))
                lap[4] = pit | (relays >> pit & 1) << 8 | (row * 16 + pit) * _PIT_BYTES + _LAP_ZERO << 16
                low = lap[0]
                second = lap[1]
                third = lap[2]
                high = lap[3]
                lap = ptr32(uint(lap) + _LAP_BYTES)
    return None


def load(state: "State", setup: "Setup", data: bytearray) -> None:
    """Put the position on the state's board, with the hero to choose."""
    turn = state[HERO]
    if setup.family == "kara":
        _spread(state, data, setup.players, 4)
        turn |= data[p.QUIET] << 8
    else:
        _spread(state, data, 2, 8)
        if data[p.PHASE] == p.TOGETHER:
            other = 1 - (turn >> 3)
            pit = data[p.AT + other]
            pit += (7 - setup.holes) * (1 + (pit > setup.holes))
            turn |= _TOGETHER | data[p.HAND + other] << 8 | pit << 16
    state[TURN] = turn


@micropython.viper
def _spread(state: ptr32, data: ptr8, players: int, row_bytes: int) -> object:
    board = ptr8(state)
    for word in range(TURN):
        state[word] = 0
    pits = state[HOLES] + 1
    for player in range(players):
        for pit in range(pits):
            board[(player + 1) * row_bytes - pits + pit] = data[player * pits + pit]
    return None
