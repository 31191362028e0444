"""The kernel of the games in rules/rows.py. All that it knows of their rules comes from their routes.

The board is seen from the chooser's side, and is turned round when the turn passes: bytes 0 to 7 are the
chooser's row, which ends with their home however few the houses, and 8 to 15 are the other's.
"""

from sungkaan.compat import TYPE_CHECKING, const, micropython
from sungkaan.engine import kernels, search
from sungkaan.engine.pointers import ptr8, ptr32, uint
from sungkaan.rules import position as p
from sungkaan.rules import rows

if TYPE_CHECKING:
    from collections.abc import Sequence

    from sungkaan.engine.kernels import Kernel, State, Style
    from sungkaan.rules import Setup

# As in search.py
_STONE = const(32)
_ZERO = const(1 << 14)
_TURN = const(12)
_MOVE = const(13)
_APPRAISE = const(14)
_WORK = const(15)
_SCORE = const(16)
_BANKED = const(17)
_STAKE = const(18)
_SWITCHED = const(19)

_HOME = const(7)
_THEIR_HOME = const(15)
_ACROSS = const(8)  # a pit's byte in the other side's view is `pit ^ _ACROSS`

# Above the home, _TURN has a byte each for a waiting hand's stones and its pit, and then
_TOGETHER = const(1 << 24)  # whether this is a simultaneous opening
_SIDE_SHIFT = const(25)  # and which player chooses

# This kernel's words. A pair has one for each row.
_TOTAL = const(_SWITCHED + 1)  # stones
_ROW_ENDS = const(_TOTAL + 1)  # whether one empty row ends the game
_WEIGHT = const(_TOTAL + 2)  # of a house that is not empty
_HANDS = const(_TOTAL + 3)  # a pair
_OVER = const(_TOTAL + 5)  # a pair: the landing of the pit that each hand is over
_FIRST_SIDE = const(_TOTAL + 7)  # who wins ties in a simultaneous opening
_STOPPED = const(_TOTAL + 8)  # a bit for each row whose turn ended there
_HERO_SIDE = const(_TOTAL + 9)
_ALLOWANCE = const(_TOTAL + 10)  # what `play_modestly` may bank

# Then, for each side and each pit that it sees but the other's home, come 9 entries. The first is the pit's
# landing, which has these bytes:
_PIT = const(0)
_NEXT_PIT = const(1)
_OPPOSITE = const(2)
_RELAYS = const(3)
_MOVES_AGAIN = const(4)
_BANKS = const(5)
_TAKES_OPPOSITE = const(6)
_TAKES_LAST = const(7)
_TAKES_LAST_ALONE = const(8)
# The others are the laps that a handful of 1 to 8 makes from there: four words to add to the board, and
_LANDING = const(4)  # the offset of the landing where it ends
_LONGEST_LAP = const(8)  # each one more takes 600 bytes, which a Pico W cannot spare
_ENTRY_BYTES = const(20)
_PIT_BYTES = const((_LONGEST_LAP + 1) * _ENTRY_BYTES)
_PITS = const(15)
_SIDE_BYTES = const(_PITS * _PIT_BYTES)
_ENTRIES = const(4 * (_ALLOWANCE + 1))

_RULES = (
    (_RELAYS, rows.RELAYS),
    (_MOVES_AGAIN, rows.MOVES_AGAIN),
    (_BANKS, rows.BANKS),
    (_TAKES_OPPOSITE, rows.TAKES_OPPOSITE),
    (_TAKES_LAST, rows.TAKES_LAST),
    (_TAKES_LAST_ALONE, rows.TAKES_LAST_ALONE),
)

_BEFORE_HOME = const(0xFFFFFF)  # the three houses that share a word with it
_EACH_BYTE = const(0x01010101)  # a product with this has the sum of a word's bytes in its fourth
_BOTH_ROWS = const(3)


def style(setup: "Setup") -> "Style":
    # Relays so scramble the rows that no evaluation has beaten the stores alone.
    return (3, 1, (0,)) if setup.variant.relays else (2, 2, (89,))


def prepare(state: "State", position: rows.Rows, player: int, weights: "Sequence[int]") -> "Kernel":
    setup = position.setup
    state[_TOTAL] = setup.total_stones()
    in_play = state[_TOTAL] - position.banked(0) - position.banked(1)
    move_work = 11 + in_play // 32 if position.relays else 15
    kernels.describe(state, position, _ACROSS * player + _HOME, move_work)
    state[search.MIRROR] = (_HOME - position.holes) + (_THEIR_HOME - 1)
    state[search.STORE_WORDS] = 0b1010
    state[_ROW_ENDS] = setup.ending == "row"
    state[_APPRAISE] = state[_WEIGHT] = weights[0]
    state[_FIRST_SIDE] = position.data[p.FIRST]
    state[_HERO_SIDE] = player
    for side in range(2):
        after, landings = position.route(side)
        _fill_side(state, side, position.holes, after, landings)
    return play_opening if position.data[p.PHASE] == p.TOGETHER else play_rows


def prepare_modesty(state: "State", allowance: int) -> "Kernel":
    state[_ALLOWANCE] = allowance
    state[_APPRAISE] = True
    state[search.STORE_WORDS] = 0
    return play_modestly


def load(state: "State", position: rows.Rows) -> None:
    side = state[search.HERO] // _ACROSS
    kernels.copy_pits(state, position, _ACROSS, side)
    turn = side << _SIDE_SHIFT | _HOME
    if position.data[p.PHASE] == p.TOGETHER:
        other = 1 - side
        pit = _byte_of(position.hand_pit(other), other, position.holes)
        turn |= _TOGETHER | position.hand(other) << 8 | pit << 16
    state[_TURN] = turn


@micropython.viper
def _byte_of(pit: int, side: int, holes: int) -> int:
    # Where a pit of `Position.data` lies on the board, as this side sees it.
    owner, house = pit // (holes + 1), pit % (holes + 1)
    return (owner ^ side) * _ACROSS + _HOME - holes + house


@micropython.viper
def _fill_side(state: ptr32, side: int, holes: int, after: ptr8, rules: ptr8) -> object:
    entries = _ENTRIES + side * _SIDE_BYTES
    for pit in range(2 * holes + 2):
        byte = int(_byte_of(pit, side, holes))
        if byte == _THEIR_HOME:
            continue
        landing = ptr8(uint(state) + (entries + byte * _PIT_BYTES))
        landing[_PIT] = byte
        landing[_NEXT_PIT] = int(_byte_of(after[pit], side, holes))
        landing[_OPPOSITE] = state[int(search.MIRROR)] - byte
        for field, rule in _RULES:
            landing[int(field)] = 1 if rules[pit] & int(rule) else 0
    for byte in range(_THEIR_HOME):
        if byte % _ACROSS >= _HOME - holes:
            _fill_laps(state, entries, byte)
    return None


@micropython.viper
def _fill_laps(state: ptr32, entries: int, origin: int) -> object:
    landing = entries + origin * _PIT_BYTES
    lap = ptr32(uint(state) + landing)
    for handful in range(1, _LONGEST_LAP + 1):
        shorter = lap
        lap = ptr32(uint(lap) + _ENTRY_BYTES)
        for word in range(4):
            lap[word] = shorter[word] if handful > 1 else 0
        pit = ptr8(state)[landing + _NEXT_PIT]
        ptr8(lap)[pit] = ptr8(lap)[pit] + 1
        lap[_LANDING] = landing = entries + pit * _PIT_BYTES
    return None


@micropython.viper
def play_rows(state: ptr32) -> object:
    # One function, since each call would add a quarter to the cost of a move.
    entry = state  # the second local gets a register
    if state[_MOVE]:
        pit = _HOME - state[_MOVE]
        hand = ptr8(state)[pit]
        ptr8(state)[pit] = 0
        entry = ptr32(uint(state) + (((state[_TURN] >> _SIDE_SHIFT) * _PITS + pit) * _PIT_BYTES + _ENTRIES))
    else:  # carry on with what a simultaneous opening left in the hand
        hand = state[_HANDS]
        entry = ptr32(uint(state) + state[_OVER])

    if hand:
        while True:
            if hand > _LONGEST_LAP:
                entry = ptr32(uint(entry) + _LONGEST_LAP * _ENTRY_BYTES)
                state[0] = state[0] + entry[0]
                state[1] = state[1] + entry[1]
                state[2] = state[2] + entry[2]
                state[3] = state[3] + entry[3]
                entry = ptr32(uint(state) + entry[_LANDING])
                hand -= _LONGEST_LAP
                continue
            entry = ptr32(uint(entry) + hand * _ENTRY_BYTES)
            state[0] = state[0] + entry[0]
            state[1] = state[1] + entry[1]
            state[2] = state[2] + entry[2]
            state[3] = state[3] + entry[3]
            entry = ptr32(uint(state) + entry[_LANDING])
            hand = ptr8(state)[ptr8(entry)[_PIT]]
            if not (ptr8(entry)[_RELAYS] and hand - 1):
                break
            ptr8(state)[ptr8(entry)[_PIT]] = 0

    takes_last = ptr8(entry)[_BANKS]
    if ptr8(entry)[_TAKES_OPPOSITE] and not hand - 1:
        taken = ptr8(state)[ptr8(entry)[_OPPOSITE]]
        ptr8(state)[ptr8(entry)[_OPPOSITE]] = 0
        ptr8(state)[_HOME] = ptr8(state)[_HOME] + taken
        takes_last |= ptr8(entry)[_TAKES_LAST] if taken else ptr8(entry)[_TAKES_LAST_ALONE]
    if takes_last:
        ptr8(state)[ptr8(entry)[_PIT]] = 0
        ptr8(state)[_HOME] = ptr8(state)[_HOME] + hand

    state[_BANKED] = (ptr8(state)[_HOME] - ptr8(state)[_THEIR_HOME]) * _STONE + _ZERO
    state[_STAKE] = (state[_TOTAL] - ptr8(state)[_HOME] - ptr8(state)[_THEIR_HOME]) * _STONE
    state[_SWITCHED] = ptr8(entry)[_MOVES_AGAIN] ^ 1
    if not (state[2] or state[3] & _BEFORE_HOME):  # their row is empty
        state[_SWITCHED] = 0
        if state[_ROW_ENDS]:
            state[_BANKED], state[_STAKE] = state[_BANKED] + state[_STAKE], 0
    elif not (state[0] or state[1] & _BEFORE_HOME):
        state[_SWITCHED] = 1
        if state[_ROW_ENDS]:
            state[_BANKED], state[_STAKE] = state[_BANKED] - state[_STAKE], 0
    if state[_APPRAISE]:
        # Adding 63 to a count sets bit 6 unless it is 0. A house of over 64 is miscounted, harmlessly.
        houses = (state[0] + 63 * _EACH_BYTE >> 6 & _EACH_BYTE) + 2 * _EACH_BYTE
        houses += state[1] + 63 * _EACH_BYTE >> 6 & (_EACH_BYTE & _BEFORE_HOME)
        houses -= state[2] + 63 * _EACH_BYTE >> 6 & _EACH_BYTE
        houses -= state[3] + 63 * _EACH_BYTE >> 6 & (_EACH_BYTE & _BEFORE_HOME)
        state[_SCORE] = state[_BANKED] + state[_WEIGHT] * ((houses * _EACH_BYTE >> 24 & 15) - 8)
    if state[_SWITCHED]:
        state[0], state[2] = state[2], state[0]
        state[1], state[3] = state[3], state[1]
        state[_TURN] = state[_TURN] ^ 1 << _SIDE_SHIFT
    return None


@micropython.viper
def play_opening(state: ptr32) -> object:
    # A move in a game that opens simultaneously. Row 0 is the mover's, and a set of rows has a bit for each.
    turn = state[_TURN]
    state[_STOPPED] = 0
    state[_WORK] = state[_WORK] + 5
    if not turn & _TOGETHER:
        return play_rows(state)
    side = turn >> _SIDE_SHIFT
    pit = _HOME - state[_MOVE]
    state[_HANDS] = ptr8(state)[pit]
    state[_OVER] = _ENTRIES + side * _SIDE_BYTES + pit * _PIT_BYTES
    ptr8(state)[pit] = 0
    state[_HANDS + 1] = turn >> 8 & 255
    state[_OVER + 1] = _ENTRIES + (1 - side) * _SIDE_BYTES + (turn >> 16 & 255) * _PIT_BYTES
    resting = int(_sow_together(state))
    if resting:
        _take_together(state, resting)

    row = state[_FIRST_SIDE] ^ side  # that goes on
    if state[_STOPPED] == _BOTH_ROWS:  # as if from its home, so that it moves if it can
        state[_OVER + row] = _ENTRIES + state[_FIRST_SIDE] * _SIDE_BYTES + _HOME * _PIT_BYTES
    elif state[_STOPPED]:
        row = state[_STOPPED] & 1
    elif state[_HANDS + row]:
        row = 1 - row
    return _go_on(state, row)


@micropython.viper
def _sow_together(state: ptr32) -> int:
    # Sow and relay with both hands. Gives the rows whose hands come to rest.
    board = ptr8(state)
    resting = 0
    while state[_HANDS] and state[_HANDS + 1]:
        drops = _LONGEST_LAP  # nothing is decided until a hand runs out, so both jump to that beat
        for row in range(2):
            if state[_HANDS + row] < drops:
                drops = state[_HANDS + row]
        for row in range(2):
            lap = ptr32(uint(state) + (state[_OVER + row] + drops * _ENTRY_BYTES))
            for word in range(4):
                state[word] = state[word] + lap[word ^ 2 * row]
            state[_OVER + row] = lap[_LANDING]
            state[_HANDS + row] = state[_HANDS + row] - drops
        same_pit = board[state[_OVER] + _PIT] == board[state[_OVER + 1] + _PIT] ^ _ACROSS
        shared = same_pit and state[_HANDS] == state[_HANDS + 1]
        for row in range(2):
            if state[_HANDS + row]:
                continue
            landing = ptr8(uint(state) + state[_OVER + row])
            pit = landing[_PIT] ^ row * _ACROSS
            if board[pit] > 1 and landing[_RELAYS] and not (shared and landing[_PIT] > _HOME):
                state[_HANDS + row] = board[pit]
                board[pit] = 0
            else:
                resting |= 1 << row
        state[_WORK] = state[_WORK] + 12
    return resting


@micropython.viper
def _take_together(state: ptr32, resting: int) -> object:
    # As in `Rows._take`, both hands finish each stage before the next.
    board = ptr8(state)
    takes_opposite = takes_last = 0
    for row in range(2):
        landing = ptr8(uint(state) + state[_OVER + row])
        if resting >> row & 1 and landing[_TAKES_OPPOSITE] and board[landing[_PIT] ^ row * _ACROSS] == 1:
            takes_opposite |= 1 << row
        if resting >> row & 1 and landing[_BANKS]:
            _bank(state, row, landing[_PIT])
    for row in range(2):
        landing = ptr8(uint(state) + state[_OVER + row])
        if takes_opposite >> row & 1:
            taken = int(_bank(state, row, landing[_OPPOSITE]))
            takes_last |= landing[_TAKES_LAST if taken else _TAKES_LAST_ALONE] << row
    for row in range(2):
        if takes_last >> row & 1:
            _bank(state, row, board[state[_OVER + row] + _PIT])
    for row in range(2):
        can_move = state[2 * row] or state[2 * row + 1] & _BEFORE_HOME
        if resting >> row & 1 and not (board[state[_OVER + row] + _MOVES_AGAIN] and can_move):
            state[_STOPPED] = state[_STOPPED] | 1 << row
    state[_WORK] = state[_WORK] + 14
    return None


@micropython.viper
def _bank(state: ptr32, row: int, pit: int) -> int:
    # The pit is as this row sees it. Gives the stones that it held.
    board = ptr8(state)
    stones = int(board[pit ^ row * _ACROSS])
    board[pit ^ row * _ACROSS] = 0
    board[_HOME ^ row * _ACROSS] += stones
    return stones


@micropython.viper
def _go_on(state: ptr32, row: int) -> object:
    # Let this row choose, or if either has stopped, finish its move as an ordinary one. Then report.
    board = ptr8(state)
    if row:
        state[0], state[2] = state[2], state[0]
        state[1], state[3] = state[3], state[1]
        state[_HANDS], state[_HANDS + 1] = state[_HANDS + 1], state[_HANDS]
        state[_OVER], state[_OVER + 1] = state[_OVER + 1], state[_OVER]
    state[_TURN] = (state[_TURN] >> _SIDE_SHIFT ^ row) << _SIDE_SHIFT | _HOME
    if state[_STOPPED]:
        state[_MOVE] = 0
        play_rows(state)
    else:
        state[_TURN] |= _TOGETHER | state[_HANDS + 1] << 8 | board[state[_OVER + 1] + _PIT] << 16
        state[_SCORE] = state[_BANKED] = (board[_HOME] - board[_THEIR_HOME]) * _STONE + _ZERO
        state[_STAKE] = (state[_TOTAL] - board[_HOME] - board[_THEIR_HOME]) * _STONE
        state[_SWITCHED] = 0
    if row:
        state[_SCORE] = 2 * _ZERO - state[_SCORE] if state[_APPRAISE] else 0
        state[_BANKED] = 2 * _ZERO - state[_BANKED]
        state[_SWITCHED] ^= 1
    state[_WORK] = state[_WORK] + 14
    return None


@micropython.viper
def play_modestly(state: ptr32) -> object:
    # The game as one that ends with the hero's turn, and costs the hero each stone over the allowance.
    hero_row = state[_TURN] >> _SIDE_SHIFT ^ state[_HERO_SIDE]
    sign = -1 if hero_row else 1  # a report is for the side that moved
    play_opening(state)
    lead = sign * (state[_BANKED] - _ZERO)
    over = (state[_TOTAL] * _STONE - state[_STAKE] + lead >> 1) - state[_ALLOWANCE] * _STONE
    heros_turn = state[_TURN] & _TOGETHER != 0 or state[_TURN] >> _SIDE_SHIFT == state[_HERO_SIDE]
    goes_on = state[_STAKE] != 0 and heros_turn and state[_STOPPED] >> hero_row & 1 == 0
    if goes_on:
        over += (state[_TOTAL] >> 3) * _STONE  # a guess at the rest of the turn
    state[_SCORE] = _ZERO - sign * over if over > 0 else _ZERO
    state[_BANKED] = _ZERO if goes_on else state[_SCORE]
    state[_STAKE] = _ZERO - 1 if goes_on else 0
    state[_WORK] = state[_WORK] + 5
    return None
