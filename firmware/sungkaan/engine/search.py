"""Alpha-beta on an explicit stack, so that it can pause after any node.

Every score is from the view of the side that chooses in its frame, so a move that keeps the turn needs no
special case: the window is turned over only when the kernel says that the side has switched.
"""

from sungkaan.compat import const, micropython
from sungkaan.engine.pointers import ptr8, ptr32, uint

# MicroPython folds a constant only in the module that defines it, so these repeat kernel.py's.
_TURN = const(12)
_MOVE = const(13)
_SCORE = const(14)
_BANKED = const(15)
_STAKE = const(16)
_SWITCHED = const(17)
_WORK = const(18)
_HOLES = const(20)
_WORDS = const(21)
_APPRAISE = const(23)
_MIRROR = const(40)
_KEY_SHIFT = const(41)
_ZERO = const(1 << 14)

TOP_SCORE = const(2 * _ZERO)

# The stack's header
NODES = const(0)  # a running total of moves made
_OFFSET = const(1)  # of the current frame, in bytes
_TURN_DEPTH = const(2)  # how much depth a move uses if it passes the turn; any other uses 1
_ROOT = const(3)
# A frame. Lists of moves are packed three bits each, with the first lowest.
_MOVES = const(0)  # still to try, beginning with the one in hand
_ALPHA = const(1)
_BETA = const(2)
_BEST = const(3)
_LINE = const(4)  # that leads to _BEST
_DEPTH = const(5)
_GUESSED = const(6)  # whether _BEST rests on any guess
_SCOUT = const(7)  # whether the move in hand is only being tested against _ALPHA
_FLOOR = const(8)  # _ALPHA on entry
_FLIPPED = const(9)  # whether the parent chooses for the other side
_MARGIN = const(10)  # in the stores
_SLOT = const(11)  # in the table, or 0 to store nothing
_CHECK = const(12)
_FRAME_TURN = const(13)
_BOARD = const(14)
STACK_WORDS = const(1352)

ROOT_SCORE = const(_ROOT + _BEST)
ROOT_LINE = const(_ROOT + _LINE)
ROOT_GUESSED = const(_ROOT + _GUESSED)

# The table has buckets of two entries, the deeper search and the newer. An entry is 30 bits of the position's
# hash, and a word that holds the score less the margin in the stores, these flags, the move and the depth.
_BUCKETS = const(2048)
TABLE_BYTES = const(16 * _BUCKETS)
_AT_LEAST = const(1 << 16)
_AT_MOST = const(1 << 17)
_SOLVED = const(1 << 18)
_MOVE_SHIFT = const(19)
_DEPTH_SHIFT = const(22)
_LOW_30 = const(0x3FFFFFFF)
_MIX = const(0x2C1B3C6D)


@micropython.viper
def clear(table: ptr8) -> object:
    offset = TABLE_BYTES
    while offset:
        offset -= 16
        bucket = ptr32(uint(table) + offset)
        bucket[0] = bucket[1] = bucket[2] = bucket[3] = 0
    return None


@micropython.viper
def begin(state: ptr32, stack: ptr32, moves: int, depth: int, turn_depth: int, beta: int) -> object:
    # Set up a search of these moves, in this order, from the position in the state.
    stack[_OFFSET] = 4 * _ROOT
    stack[_TURN_DEPTH] = turn_depth
    frame = ptr32(uint(stack) + 4 * _ROOT)
    for word in range(_BOARD):
        frame[word] = 0
    for word in range(_TURN):
        frame[_BOARD + word] = state[word]
    frame[_FRAME_TURN] = state[_TURN]
    frame[_MOVES] = moves
    frame[_DEPTH] = depth
    frame[_BETA] = beta
    return None


@micropython.viper
def advance(state: ptr32, frame: ptr32, table_bytes: object, play: object, work_limit: int) -> bool:
    # Search on until the state's work reaches the limit. True when the root has its answer.
    # `frame` arrives as the whole stack, because only the first two locals live in registers.
    stack = frame
    table = ptr32(table_bytes)
    offset = stack[_OFFSET]
    frame = ptr32(uint(stack) + offset)
    turn_depth = stack[_TURN_DEPTH]
    mirror = state[_MIRROR]
    key_shift = state[_KEY_SHIFT]
    more_words = state[_WORDS] - 4 if state[_WORDS] > 4 else 0
    frame_bytes = 4 * (_BOARD + 4 + more_words)
    last_offset = 4 * STACK_WORDS - 2 * frame_bytes
    while True:
        if frame[_MOVES]:
            if state[_WORK] >= work_limit:
                stack[_OFFSET] = offset
                return False
            state[0] = frame[_BOARD]
            state[1] = frame[_BOARD + 1]
            state[2] = frame[_BOARD + 2]
            state[3] = frame[_BOARD + 3]
            word = more_words
            while word:
                state[word + 3] = frame[word + (_BOARD + 3)]
                word -= 1
            state[_TURN] = frame[_FRAME_TURN]
            state[_MOVE] = frame[_MOVES] & 7
            state[_APPRAISE] = frame[_DEPTH] <= turn_depth
            play(state)  # type: ignore[operator]
            stack[NODES] = stack[NODES] + 1
            line = guessed = 0
            depth = frame[_DEPTH] - (turn_depth if state[_SWITCHED] else 1)
            if state[_BANKED] + state[_STAKE] <= frame[_ALPHA]:
                score = state[_BANKED] + state[_STAKE]
            elif state[_BANKED] - state[_STAKE] >= frame[_BETA] or not state[_STAKE]:
                score = state[_BANKED] - state[_STAKE]
            elif depth <= 0 or offset > last_offset:
                score = state[_SCORE]
                guessed = 1
            else:
                # Open a frame for the new position.
                alpha = frame[_ALPHA]
                beta = alpha + 1 if frame[_SCOUT] else frame[_BETA]
                offset += frame_bytes
                frame = ptr32(uint(stack) + offset)
                frame[_FLIPPED] = state[_SWITCHED]
                if state[_SWITCHED]:
                    frame[_ALPHA] = frame[_FLOOR] = TOP_SCORE - beta
                    frame[_BETA] = TOP_SCORE - alpha
                    frame[_MARGIN] = TOP_SCORE - state[_BANKED]
                else:
                    frame[_ALPHA] = frame[_FLOOR] = alpha
                    frame[_BETA] = beta
                    frame[_MARGIN] = state[_BANKED]
                frame[_BEST] = frame[_GUESSED] = frame[_SCOUT] = 0
                frame[_DEPTH] = depth
                key = frame[_FRAME_TURN] = state[_TURN]
                spread = 0
                for word in range(4 + more_words):
                    pits = frame[_BOARD + word] = state[word]
                    key = (key + (pits << key_shift * (word & 1))) * _MIX
                    key ^= key >> 15 & 0x1FFFF
                    spread += key
                key = frame[_CHECK] = key & _LOW_30
                slot = (spread * _MIX >> 21 & _BUCKETS - 1) << 2
                frame[_SLOT] = slot + 1
                state[_WORK] = state[_WORK] + 11 + more_words

                entry = (
                    table[slot + 1]
                    if table[slot] == key
                    else table[slot + 3]
                    if table[slot + 2] == key
                    else 0
                )
                first = entry >> _MOVE_SHIFT & 7
                if entry:
                    score = (entry & 0xFFFF) + frame[_MARGIN] - TOP_SCORE
                    settled = (
                        _AT_LEAST if score >= frame[_BETA] else _AT_MOST if score <= frame[_ALPHA] else 0
                    )
                    if entry & settled and (entry & _SOLVED or entry >> _DEPTH_SHIFT >= depth):
                        frame[_BEST] = score
                        frame[_LINE] = first
                        frame[_GUESSED] = entry & _SOLVED ^ _SOLVED
                        frame[_MOVES] = frame[_SLOT] = 0
                        continue

                # That move first, then those that end at home, captures and the rest, from the home outwards.
                board = ptr8(state)
                home = state[_TURN] & 255
                move = state[_HOLES]
                lead = homing = homing_bits = taking = taking_bits = rest = 0
                while move:
                    hand = board[home - move]
                    if hand:
                        last = home - move + hand
                        if not move - first:
                            lead = move
                        elif not move - hand:
                            homing = homing << 3 | move
                            homing_bits += 3
                        elif last < home and not board[last] and mirror and board[mirror - last]:
                            taking = taking << 3 | move
                            taking_bits += 3
                        else:
                            rest = rest << 3 | move
                    move -= 1
                rest = (rest << taking_bits | taking) << homing_bits | homing
                frame[_MOVES] = rest << 3 | lead if lead else rest
                continue
        else:
            # Close the frame, and hand its answer to its parent.
            if offset == 4 * _ROOT:
                return True
            score = frame[_BEST]
            line = frame[_LINE]
            guessed = frame[_GUESSED]
            slot = frame[_SLOT]
            if slot:
                entry = frame[_DEPTH] << _DEPTH_SHIFT | (line & 7) << _MOVE_SHIFT
                entry |= score - frame[_MARGIN] + TOP_SCORE
                if score > frame[_FLOOR]:
                    entry |= _AT_LEAST
                if score < frame[_BETA]:
                    entry |= _AT_MOST
                if not guessed:
                    entry |= _SOLVED
                if table[slot - 1] ^ frame[_CHECK] and table[slot] >> _DEPTH_SHIFT > frame[_DEPTH]:
                    slot += 2
                table[slot - 1] = frame[_CHECK]
                table[slot] = entry
            if frame[_FLIPPED]:
                score = TOP_SCORE - score
            offset -= frame_bytes
            frame = ptr32(uint(stack) + offset)
            if frame[_SCOUT] and score > frame[_ALPHA] and score < frame[_BETA]:
                frame[_SCOUT] = 0  # it is better, so find out by how much
                continue

        if guessed:
            frame[_GUESSED] = 1
        if score > frame[_BEST]:
            frame[_BEST] = score
            frame[_LINE] = (line << 3 | frame[_MOVES] & 7) & _LOW_30
            if score >= frame[_BETA]:
                frame[_GUESSED] = guessed  # this move alone proves the bound
                frame[_MOVES] = 0
            elif score > frame[_ALPHA]:
                frame[_ALPHA] = score
        frame[_MOVES] = frame[_MOVES] >> 3
        frame[_SCOUT] = 1
