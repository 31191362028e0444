"""The kernel of both readings of Kara."""

from sungkaan.compat import const, micropython
from sungkaan.engine.pointers import ptr8, ptr32

# MicroPython folds a constant only in the module that defines it, so these repeat kernel.py's.
_TURN = const(12)
_MOVE = const(13)
_SCORE = const(14)
_BANKED = const(15)
_STAKE = const(16)
_SWITCHED = const(17)
_WORK = const(18)
_WORDS = const(21)
_HERO = const(22)
_APPRAISE = const(23)
_TOTAL = const(24)
_RULES = const(25)
_WEIGHTS = const(26)
_ZERO = const(1 << 14)
_STONE = const(32)
_WEIGHT_BIAS = const(128)
_EATS_ALL = const(4)

_HOUSES = const(0xFFFFFF)  # of a word whose last byte is a store
_FILL = const(0x3F3F3F3F)
_EACH_HOUSE = const(0x010101)


@micropython.viper
def play_kara(state: ptr32) -> object:
    # The sides are the hero and everybody else, and the margin is the hero's lead over the best of them.
    pit = 0  # the first two locals live in registers
    board = ptr8(state)
    players = state[_WORDS]
    end = 4 * players
    home = state[_TURN] & 255
    pit = home - state[_MOVE]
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
    quiet = 0 if board[home] - before else (state[_TURN] >> 8) + 1

    hero = state[_HERO]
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
    state[_TURN] = quiet << 8 | pit

    margin = score = (board[hero] - most) * _STONE
    if state[_APPRAISE]:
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
    state[_SWITCHED] = 0
    if home ^ hero:
        margin = 0 - margin
        score = 0 - score
    if pit ^ home and not (pit ^ hero) * (home ^ hero):
        state[_SWITCHED] = 1
    state[_BANKED] = margin + _ZERO
    state[_SCORE] = score + _ZERO
    state[_STAKE] = left * _STONE
    state[_WORK] = state[_WORK] + work
    return None
