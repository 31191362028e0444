"""The kernels of the games with two rows: Sungka, its simultaneous opening, and Kalah."""

from sungkaan.compat import const, micropython
from sungkaan.engine.pointers import ptr8, ptr32, uint

# MicroPython folds a constant only in the module that defines it, so these repeat kernel.py's.
_TURN = const(12)
_TOGETHER = const(1 << 24)
_MOVE = const(13)
_SCORE = const(14)
_BANKED = const(15)
_STAKE = const(16)
_SWITCHED = const(17)
_WORK = const(18)
_STOPPED = const(19)
_HERO = const(22)
_APPRAISE = const(23)
_TOTAL = const(24)
_RULES = const(25)
_WEIGHTS = const(26)
_RELAYS = const(32)
_HAND = const(34)
_AT = const(36)
_FIRST = const(38)
_ALLOWANCE = const(39)
_MIRROR = const(40)
_LAST_PIT = const(16)
_SOWS_ON = const(17)
_LAP_BYTES = const(20)
_PIT_BYTES = const(300)
_ROW_BYTES = const(4800)
_LAP_ZERO = const(148)
_ZERO = const(1 << 14)
_STONE = const(32)
_WEIGHT_BIAS = const(128)
_SAKA = const(1)
_SWEEP = const(2)

_HOUSES = const(0xFFFFFF)  # of a word whose last byte is a store
_FILL = const(0x3F3F3F3F)
_EACH_HOUSE = const(0x010101)
_EACH_BYTE = const(0x01010101)  # a product with this has the sum of a word's bytes in its fourth
_ROWS_WORK = const(9)


@micropython.viper
def play_rows(state: ptr32) -> object:
    # Sungka and Kalah. Move 0 carries on with the hand that a simultaneous opening left in the air.
    lap = state
    home = state[_TURN]
    row = home >> 3
    if state[_MOVE]:
        pit = home - state[_MOVE]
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
            state[0] = state[0] + lap[0]
            state[1] = state[1] + lap[1]
            state[2] = state[2] + lap[2]
            state[3] = state[3] + lap[3]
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

    store = ptr8(state)[home]
    if pit ^ home and not pit >> 3 ^ row:
        board = ptr8(state)
        takes_last = 0
        opposite = state[_MIRROR] - pit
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
    state[_SWITCHED] = 0
    state[_STOPPED] = 0
    if pit ^ home or not own:
        state[_STOPPED] = row + 1
        if theirs:
            state[_SWITCHED] = 1
            state[_TURN] = home ^ 8
    if state[_RULES] & _SWEEP and not (own and theirs):
        margin += left if own else 0 - left
        left = 0
    state[_BANKED] = score = margin * _STONE + _ZERO
    state[_STAKE] = left * _STONE
    if state[_APPRAISE]:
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
        tempo = (share if share < _STONE else _STONE) * left + state[_WEIGHTS + 2] - _WEIGHT_BIAS
        score += 0 - tempo if state[_SWITCHED] else tempo
    state[_SCORE] = score
    state[_WORK] = state[_WORK] + work
    return None


@micropython.viper
def play_opening(state: ptr32) -> object:
    # Sungka while both hands sow. Nothing is decided until one runs out, so both jump to that beat.
    board = ptr8(state)
    turn = state[_TURN]
    state[_WORK] = state[_WORK] + 4
    if not turn & _TOGETHER:
        return play_rows(state)
    hand = ptr32(uint(state) + 4 * _HAND)
    at = ptr32(uint(state) + 4 * _AT)
    mover = turn >> 3 & 1
    pit = at[mover] = (turn & 15) - state[_MOVE]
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
        state[_WORK] = state[_WORK] + 17

    row = state[_FIRST]
    if stopped:  # what is left is one player's ordinary turn
        if stopped == 3:
            at[row] = 8 * row + 7
        else:
            row = stopped & 1
        state[_TURN] = 8 * row + 7
        state[_MOVE] = 0
        play_rows(state)
        state[_STOPPED] = state[_STOPPED] | stopped
        if row != mover:
            state[_SCORE] = 2 * _ZERO - state[_SCORE]
            state[_BANKED] = 2 * _ZERO - state[_BANKED]
            state[_SWITCHED] = state[_SWITCHED] ^ 1
        return None
    if hand[row]:
        row = 1 - row
    state[_TURN] = _TOGETHER | 8 * row + 7 | hand[1 - row] << 8 | at[1 - row] << 16
    state[_SCORE] = state[_BANKED] = (board[8 * mover + 7] - board[15 - 8 * mover]) * _STONE + _ZERO
    state[_STAKE] = (state[_TOTAL] - board[7] - board[15]) * _STONE
    state[_SWITCHED] = row ^ mover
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
        pit = state[_MIRROR] - at[row]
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


@micropython.viper
def play_modestly(state: ptr32) -> object:
    # Sungka as a game that ends with the hero's turn, and costs the hero each stone over the allowance.
    board = ptr8(state)
    hero = state[_HERO]
    mover = state[_TURN] & 15
    play_opening(state)
    over = board[hero] - state[_ALLOWANCE]
    unfinished = state[_STOPPED] >> (hero >> 3) & 1 ^ 1
    over += unfinished * (state[_TOTAL] >> 3)  # a guess at the rest of the turn
    if over < 0:
        over = 0
    state[_SCORE] = _ZERO - over * _STONE if mover == hero else _ZERO + over * _STONE
    state[_BANKED] = _ZERO if unfinished else state[_SCORE]
    state[_STAKE] = unfinished * (_ZERO - 1)
    state[_WORK] = state[_WORK] + 5
    return None
