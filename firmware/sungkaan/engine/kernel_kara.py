"""The kernel of the games in rules/kara.py. Its board is laid out as `Position.data` is, a word a player.

The two sides are the hero and everybody else, and the margin is the hero's lead over the best of them.
"""

from sungkaan.compat import TYPE_CHECKING, const, micropython
from sungkaan.engine import kernels, search
from sungkaan.engine.pointers import ptr8, ptr32
from sungkaan.rules import position as p

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sungkaan.engine.kernels import Kernel, State, Style
    from sungkaan.rules import Setup
    from sungkaan.rules.kara import Kara

# As in search.py
_STONE = const(32)
_ZERO = const(1 << 14)
_TURN = const(12)  # above the home are the moves since a capture
_MOVE = const(13)
_BANKED = const(17)
_STAKE = const(18)
_SWITCHED = const(19)

# This kernel's words
_PLAYERS = const(_SWITCHED + 1)
_HERO_STORE = const(_PLAYERS + 1)
_TOTAL = const(_PLAYERS + 2)  # counters
_EATEN_COUNTS = const(_PLAYERS + 3)  # a bit for each
_OWN_EATING_HOUSES = const(_PLAYERS + 4)  # a bit for each
_EATS_UNSOWN = const(_PLAYERS + 5)
_FEWEST_COUNTERS = const(_PLAYERS + 6)
_QUIET_PER_COUNTER = const(_PLAYERS + 7)  # moves
_MOST_QUIET = const(_PLAYERS + 8)
_BRISK_QUIET = const(_PLAYERS + 9)  # the moves after which a brisk game may be decided, or 0
_AFTER = const(_PLAYERS + 10)  # for each house, the next

_STORE = const(3)  # the last byte of a player's word
_HOUSES = const(0xFFFFFF)
_EACH_HOUSE = const(0x010101)
_SET_SIZE = const(30)  # see `kernels.set_of`


def style(setup: "Setup") -> "Style":
    return 1, 1, ()  # the search sees so far that no evaluation has beaten the stores alone


def prepare(state: "State", position: "Kara", player: int, weights: "Sequence[int]") -> "Kernel":
    players = position.players
    kernels.describe(state, position, position.store(player), move_work=15 + 2 * players)
    state[_BRISK_QUIET] = players if position.setup.finish == "brisk" else 0
    if players == 2 and not state[_BRISK_QUIET]:
        state[search.STORE_WORDS] = 0b11
    state[_HERO_STORE] = position.store(player)
    state[_PLAYERS] = players
    state[_TOTAL] = position.setup.total_stones()
    state[_EATEN_COUNTS] = kernels.set_of(position.eaten_counts)
    state[_OWN_EATING_HOUSES] = kernels.set_of(position.own_eating_houses)
    state[_EATS_UNSOWN] = position.eats_unsown
    state[_FEWEST_COUNTERS] = position.fewest_counters
    state[_QUIET_PER_COUNTER] = players * position.rounds_per_counter
    state[_MOST_QUIET] = position.most_quiet_moves()
    for pit in range(4 * players):
        state[_AFTER + pit] = position.next_pit(pit, player)
    return play_kara


def load(state: "State", position: "Kara") -> None:
    kernels.copy_pits(state, position, 4)
    state[_TURN] = position.data[p.QUIET] << 8 | state[search.HERO]


@micropython.viper
def play_kara(state: ptr32) -> object:
    # One function, since each call would add a quarter to the cost of a move.
    pit = 0  # the second local gets a register
    board = ptr8(state)
    players, hero = state[_PLAYERS], state[_HERO_STORE]
    store = state[_TURN] & 255
    pit = origin = store - state[_MOVE]
    hand = reach = board[pit]
    board[pit] = 0
    if state[_EATS_UNSOWN] or hand > 3 * players:
        reach = 3 * players
    while hand >= 3 * players:
        hand -= 3 * players
        for player in range(players):
            state[player] = state[player] + _EACH_HOUSE
    while hand:
        pit = state[pit + _AFTER]
        board[pit] = board[pit] + 1
        hand -= 1

    eaten = 0
    if (pit | _STORE) != store or state[_OWN_EATING_HOUSES] >> (pit & 3) & 1:
        pit = origin
        while reach:
            pit = state[pit + _AFTER]
            count = board[pit]
            if state[_EATEN_COUNTS] >> count & 1 and count < _SET_SIZE and (pit | _STORE) != store:
                eaten += count
                board[pit] = 0
            reach -= 1
        board[store] = board[store] + eaten
    quiet = 0 if eaten else (state[_TURN] >> 8) + 1

    in_play = state[_TOTAL]
    rival = _STORE if hero != _STORE else _STORE + 4
    pit = 4 * players + _STORE
    while pit - _STORE:
        pit -= 4
        in_play -= board[pit]
        if board[pit] > board[rival] and pit != hero:
            rival = pit
    is_stale = quiet >= state[_MOST_QUIET] or quiet >= in_play * state[_QUIET_PER_COUNTER]
    if is_stale or in_play < state[_FEWEST_COUNTERS]:
        in_play = 0
    if quiet and quiet == state[_BRISK_QUIET]:  # the stores cannot change until the count starts again
        most = board[hero] if board[hero] > board[rival] else board[rival]
        contenders = 0
        for player in range(players):
            contenders += int(board[4 * player + _STORE] + in_play >= most)
        if contenders == 1:
            in_play = 0
    pit = store
    while in_play:
        pit = state[pit - 1 + _AFTER] | _STORE  # the next player's store
        if state[pit >> 2] & _HOUSES:
            break
    state[_TURN] = quiet << 8 | pit

    sign = 1 if store == hero else -1  # a report is for the side that moved
    state[_SWITCHED] = int(store == hero) ^ int(pit == hero)
    state[_BANKED] = sign * (board[hero] - board[rival]) * _STONE + _ZERO
    state[_STAKE] = in_play * _STONE
    return None
