"""Makes moves for the search, fast, in one array of words called the state.

A kernel plays MOVE on the state's board and appraises the result for the side that moved. Here a player is
known by their home, the byte that holds their store, and a move by its distance from that home.

Kara has a word a player, as in `Position.data`. The other games have a row of eight bytes a player, with the
homes at 7 and 15 however few the houses.

Viper keeps only the first two locals in registers, takes three times as long over `a[i] += b` as over
`a[i] = a[i] + b`, and tests a number for zero faster than it compares two. The hot paths are written to suit.
"""

from sungkaan.compat import TYPE_CHECKING, const, micropython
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
SCORE = const(14)  # a guess at the final margin
BANKED = const(15)  # the margin in the stores now
STAKE = const(16)  # how far the stones still in play could move it; 0 when the game is over
SWITCHED = const(17)  # whether the other side chooses next
WORK = const(18)  # a running total, in units of about a microsecond of an RP2040
_STOPPED = const(19)  # a bit for each row whose turn this move ended
# The game
HOLES = const(20)
WORDS = const(21)  # of board
HERO = const(22)  # the home of the player who is thinking
APPRAISE = const(23)  # whether to spend time on SCORE; if not, it may be BANKED
_TOTAL = const(24)  # stones
_RULES = const(25)
_WEIGHTS = const(26)  # six, each with _WEIGHT_BIAS added
_RELAYS = const(32)  # for each row, a bit for each pit from which its hand sows on
_HAND = const(34)  # for each row
_AT = const(36)  # for each row
_FIRST = const(38)  # the row that wins ties in a simultaneous opening
_ALLOWANCE = const(39)  # what `play_modestly` may bank
MIRROR = const(40)  # the sum of a house and the one opposite; 0 in Kara
KEY_SHIFT = const(41)  # 8 drops the stores from a position's key, where they cannot change the play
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
_HOUSES = const(0xFFFFFF)  # of a word whose last byte is a store
_FILL = const(0x3F3F3F3F)
_EACH_HOUSE = const(0x010101)
_EACH_BYTE = const(0x01010101)  # a product with this has the sum of a word's bytes in its fourth

_SAKA = const(1)
_SWEEP = const(2)
_EATS_ALL = const(4)

_ROWS_WORK = const(9)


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
        state[WORDS] = setup.players
        state[HERO] = 4 * player + 3
        state[KEY_SHIFT] = 8 if setup.players == 2 else 0
        state[MIRROR] = 0
        return play_kara
    state[WORDS] = 4
    state[HERO] = 8 * player + 7
    state[KEY_SHIFT] = 8
    state[MIRROR] = 21 - setup.holes
    state[_FIRST] = data[p.FIRST]
    _fill_laps(state, data[p.OPEN], data[p.OPEN + 1])
    return play_opening if data[p.PHASE] == p.TOGETHER else play_rows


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


@micropython.viper
def play_rows(state: ptr32) -> object:
    # Sungka and Kalah. Move 0 carries on with the hand that a simultaneous opening left in the air.
    lap = state
    home = state[TURN]
    row = home >> 3
    if state[MOVE]:
        pit = home - state[MOVE]
        hand = ptr8(state)[pit]
        ptr8(state)[pit] = 0
    else:
        pit = state[row + _AT]
        hand = state[row + _HAND]
    laps = (row * 16 + pit) * _PIT_BYTES + _LAP_ZERO
    work = _ROWS_WORK
    while hand:
        work += 1
        if hand >> 4:  # more than the table holds, so sow 15 of them
            lap = ptr32(uint(state) + (laps + _PIT_BYTES))
            for word in range(4):
                state[word] = state[word] + lap[word]
            laps = lap[4] >> 16
            hand -= 15
            continue
        lap = ptr32(uint(state) + (hand * _LAP_BYTES + laps))
        state[0] = state[0] + lap[0]
        state[1] = state[1] + lap[1]
        state[2] = state[2] + lap[2]
        state[3] = state[3] + lap[3]
        pit = ptr8(lap)[_LAST_PIT]
        hand = ptr8(state)[pit]
        if not (hand - 1 and ptr8(lap)[_SOWS_ON]):
            break
        ptr8(state)[pit] = 0
        laps = lap[4] >> 16

    board = ptr8(state)
    store = board[home]
    if pit ^ home and not pit >> 3 ^ row:
        takes_last = 0
        opposite = state[MIRROR] - pit
        if not hand - 1 and board[opposite]:
            store += board[opposite]
            board[opposite] = 0
            takes_last = 1
        if state[_RULES] & _SAKA:
            takes_last = ptr8(lap)[_SOWS_ON] ^ 1
        if takes_last:
            store += hand
            board[pit] = 0
        board[home] = store

    lap = ptr32(uint(state) + (home - 7))
    own = lap[1] & _HOUSES | lap[0]  # only zero or not
    lap = ptr32(uint(state) + (home - 7 ^ 8))
    theirs = lap[1] & _HOUSES | lap[0]
    margin = store - ptr8(lap)[7]
    left = state[_TOTAL] - store - ptr8(lap)[7]
    state[SWITCHED] = 0
    state[_STOPPED] = 0
    if pit ^ home or not own:
        state[_STOPPED] = row + 1
        if theirs:
            state[SWITCHED] = 1
            state[TURN] = home ^ 8
    if state[_RULES] & _SWEEP and not (own and theirs):
        margin += left if own else 0 - left
        left = 0
    state[BANKED] = score = margin * STONE + ZERO
    state[STAKE] = left * STONE
    if state[APPRAISE]:
        theirs = (lap[1] << 8) + lap[0]
        score += (state[_WEIGHTS] - _WEIGHT_BIAS) * (left - (theirs * _EACH_BYTE >> 24 & 255) * 2)
        far = (state[row << 1] * _EACH_BYTE >> 24 & 255) - (lap[0] * _EACH_BYTE >> 24 & 255)
        score += (state[_WEIGHTS + 1] - _WEIGHT_BIAS) * far
        # Adding 63 to a count sets bit 6 unless it is 0. A house of over 64 is miscounted, harmlessly.
        moves = (state[row << 1] + _FILL >> 6 & _EACH_BYTE) + (state[row << 1 | 1] + _FILL >> 6 & _EACH_HOUSE)
        moves += _EACH_BYTE * 2 - (lap[0] + _FILL >> 6 & _EACH_BYTE) - (lap[1] + _FILL >> 6 & _EACH_HOUSE)
        score += (state[_WEIGHTS + 5] - _WEIGHT_BIAS) * ((moves * _EACH_BYTE >> 24 & 15) - 8)
        work += 2
        # Having the move is worth a larger share of the stones when there are many, since turns are longer.
        share = ((state[_WEIGHTS + 4] - _WEIGHT_BIAS) * left >> 6) + state[_WEIGHTS + 3] - _WEIGHT_BIAS
        tempo = (share if share < STONE else STONE) * left + state[_WEIGHTS + 2] - _WEIGHT_BIAS
        score += 0 - tempo if state[SWITCHED] else tempo
    state[SCORE] = score
    state[WORK] = state[WORK] + work
    return None


@micropython.viper
def play_opening(state: ptr32) -> object:
    # Sungka while both hands sow. Nothing is decided until one runs out, so both jump to that beat.
    board = ptr8(state)
    turn = state[TURN]
    state[WORK] = state[WORK] + 4
    if not turn & _TOGETHER:
        return play_rows(state)
    hand = ptr32(uint(state) + 4 * _HAND)
    at = ptr32(uint(state) + 4 * _AT)
    mover = turn >> 3 & 1
    pit = at[mover] = (turn & 15) - state[MOVE]
    hand[mover] = board[pit]
    board[pit] = 0
    hand[1 - mover] = turn >> 8 & 255
    at[1 - mover] = turn >> 16 & 15
    stopped = 0
    while hand[0] * hand[1]:
        drops = 15
        for row in range(2):
            if hand[row] < drops:
                drops = hand[row]
        for row in range(2):
            lap = ptr32(
                uint(state) + (_LAP_ZERO + row * _ROW_BYTES + at[row] * _PIT_BYTES + drops * _LAP_BYTES)
            )
            for word in range(4):
                state[word] = state[word] + lap[word]
            at[row] = ptr8(lap)[_LAST_PIT]
            hand[row] = hand[row] - drops
        stopped = int(_land_together(state))
        state[WORK] = state[WORK] + 17

    row = state[_FIRST]
    if stopped:  # what is left is one player's ordinary turn
        if stopped == 3:
            at[row] = 8 * row + 7
        else:
            row = stopped & 1
        state[TURN] = 8 * row + 7
        state[MOVE] = 0
        play_rows(state)
        state[_STOPPED] = state[_STOPPED] | stopped
        if row != mover:
            state[SCORE] = 2 * ZERO - state[SCORE]
            state[BANKED] = 2 * ZERO - state[BANKED]
            state[SWITCHED] = state[SWITCHED] ^ 1
        return None
    if hand[row]:
        row = 1 - row
    state[TURN] = _TOGETHER | 8 * row + 7 | hand[1 - row] << 8 | at[1 - row] << 16
    state[SCORE] = state[BANKED] = (board[8 * mover + 7] - board[15 - 8 * mover]) * STONE + ZERO
    state[STAKE] = (state[_TOTAL] - board[7] - board[15]) * STONE
    state[SWITCHED] = row ^ mover
    state[_STOPPED] = 0
    return None


@micropython.viper
def _land_together(state: ptr32) -> int:
    # The stages of `Sungka._land`, in its order. Gives a bit for each row that stops.
    board = ptr8(state)
    hand = ptr32(uint(state) + 4 * _HAND)
    at = ptr32(uint(state) + 4 * _AT)
    apart = hand[0] | hand[1] | at[0] ^ at[1]
    stopped = hantuk = took = 0
    for row in range(2):
        pit = at[row]
        home = 8 * row + 7
        if hand[row] or pit == home:
            continue
        own = pit >> 3 ^ row ^ 1
        relays = state[_RELAYS + row] >> pit & 1
        if relays and board[pit] > 1 and own | apart:
            hand[row] = board[pit]
            board[pit] = 0
            continue
        stopped |= row + 1
        if own and board[pit] == 1:
            hantuk |= row + 1
        if not relays:
            board[home] = board[home] + board[pit]
            board[pit] = 0
    for row in range(2):
        pit = state[MIRROR] - at[row]
        if hantuk >> row & 1 and board[pit]:
            board[8 * row + 7] = board[8 * row + 7] + board[pit]
            board[pit] = 0
            took |= row + 1
    for row in range(2):
        pit = at[row]
        home = 8 * row + 7
        if took >> row & 1 and state[_RULES] != _SAKA:
            board[home] = board[home] + board[pit]
            board[pit] = 0
        if pit == home and not hand[row] | state[2 * row] | state[2 * row + 1] & _HOUSES:
            stopped |= row + 1
    return stopped


def prepare_modesty(state: "State", allowance: int) -> None:
    state[_ALLOWANCE] = allowance
    state[KEY_SHIFT] = 0


@micropython.viper
def play_modestly(state: ptr32) -> object:
    # Sungka as a game that ends with the hero's turn, and costs the hero each stone over the allowance.
    board = ptr8(state)
    hero = state[HERO]
    mover = state[TURN] & 15
    play_opening(state)
    over = board[hero] - state[_ALLOWANCE]
    unfinished = state[_STOPPED] >> (hero >> 3) & 1 ^ 1
    over += unfinished * (state[_TOTAL] >> 3)  # a guess at the rest of the turn
    if over < 0:
        over = 0
    state[SCORE] = ZERO - over * STONE if mover == hero else ZERO + over * STONE
    state[BANKED] = ZERO if unfinished else state[SCORE]
    state[STAKE] = unfinished * (ZERO - 1)
    state[WORK] = state[WORK] + 5
    return None


@micropython.viper
def play_kara(state: ptr32) -> object:
    # The sides are the hero and everybody else, and the margin is the hero's lead over the best of them.
    pit = 0  # the first two locals live in registers
    board = ptr8(state)
    players = state[WORDS]
    end = 4 * players
    home = state[TURN] & 255
    pit = home - state[MOVE]
    hand = sown = board[pit]
    board[pit] = 0
    ring = 3 * players
    if hand >= ring or state[_RULES] == _EATS_ALL:
        sown = ring
        while hand >= ring:
            hand -= ring
            for player in range(players):
                state[player] = state[player] + _EACH_HOUSE
    work = 8 + players + (3 * (hand + sown) >> 3)
    while hand:
        pit += 1 + (pit >> 1 & 1)
        if pit == end:
            pit = 0
        board[pit] = board[pit] + 1
        hand -= 1

    before = board[home]
    if (pit | 3) ^ home or pit & 2:
        while sown:
            if not board[pit] & 0xF9 and (pit | 3) ^ home:  # 2, 4 or 6, or a harmless 0
                board[home] = board[home] + board[pit]
                board[pit] = 0
            if not pit:
                pit = end
            pit -= 1 if pit & 3 else 2
            sown -= 1
    quiet = 0 if board[home] - before else (state[TURN] >> 8) + 1

    hero = state[HERO]
    left = state[_TOTAL]
    most = -1
    rival = pit = 3
    while pit < end:
        left -= board[pit]
        if pit ^ hero and board[pit] > most:
            most = board[pit]
            rival = pit
        pit += 4
    if left < 2 or quiet >= players * (2 * left if left < 10 else 20):
        left = 0
    pit = home
    while left:
        pit += 4
        if pit > end:
            pit = 3
        if state[pit >> 2] & _HOUSES:
            break
    state[TURN] = quiet << 8 | pit

    margin = score = (board[hero] - most) * STONE
    if state[APPRAISE]:
        for house in range(3):
            score += (state[house + _WEIGHTS] - _WEIGHT_BIAS) * (
                board[hero - 3 + house] - board[rival - 3 + house]
            )
        odd = (
            (state[hero >> 2] & _EACH_HOUSE) - (state[rival >> 2] & _EACH_HOUSE) + _EACH_HOUSE
        ) * _EACH_HOUSE
        score += (state[_WEIGHTS + 3] - _WEIGHT_BIAS) * ((odd >> 16 & 7) - 3)
        moves = (state[hero >> 2] + _FILL >> 6 & _EACH_HOUSE) + _EACH_HOUSE
        moves -= state[rival >> 2] + _FILL >> 6 & _EACH_HOUSE
        score += (state[_WEIGHTS + 5] - _WEIGHT_BIAS) * ((moves * _EACH_HOUSE >> 16 & 7) - 3)
        if not pit ^ hero:
            score += state[_WEIGHTS + 4] - _WEIGHT_BIAS
        work += 2
    state[SWITCHED] = 0
    if home ^ hero:
        margin = 0 - margin
        score = 0 - score
    if pit ^ home and not (pit ^ hero) * (home ^ hero):
        state[SWITCHED] = 1
    state[BANKED] = margin + ZERO
    state[SCORE] = score + ZERO
    state[STAKE] = left * STONE
    state[WORK] = state[WORK] + work
    return None
