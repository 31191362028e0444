"""Alpha-beta on an explicit stack, so that it can pause after any move. It knows no game; a kernel does.

Every score is from the view of the side that chooses in its frame, so a move that keeps the turn needs no
special case: the window is turned over only when the kernel says that the side has switched.
"""

from sungkaan.compat import const, micropython
from sungkaan.engine import tables
from sungkaan.engine.pointers import boxed, ptr8, ptr32, uint

# Scores are never negative: ZERO is a level game, and the other side's view of a score is TOP_SCORE - score.
STONE = const(32)
ZERO = const(1 << 14)
TOP_SCORE = const(2 * ZERO)

# The state is an array of words that the search shares with a kernel. It begins with the board, a byte a pit,
# on which each player's houses lie just before their home. A move is a house's distance from that home.
TURN = const(12)  # the low byte is the chooser's home; the kernel keeps the rest of the position above it
PATH_MATTERS = const(1 << 29)  # in TURN: the way here can change the result, so the table proves nothing
MOVE = const(13)  # the one to make
APPRAISE = const(14)  # whether the kernel reports a SCORE
WORK = const(15)  # a running total, in units of about a microsecond of an RP2040
# What a kernel reports, for the side that moved
SCORE = const(16)  # a guess at the final margin
BANKED = const(17)  # the margin in the stores; 0, with no STAKE, refuses an illegal move
STAKE = const(18)  # how far the stones still in play could move it; 0 when the game is over
SWITCHED = const(19)  # whether the other side chooses next
# The words from there on are the kernel's own, but for the last seven, which describe the search.
STATE_WORDS = const(1464)
_LAST_BUCKET = const(STATE_WORDS - 7)  # of the table, which has a power of two of them
HOLES = const(STATE_WORDS - 6)
BOARD_WORDS = const(STATE_WORDS - 5)  # at least 4
HERO = const(STATE_WORDS - 4)  # the home of the player who is thinking
MIRROR = const(STATE_WORDS - 3)  # the sum of a house and the one that it captures from, or 0
STORE_WORDS = const(STATE_WORDS - 2)  # a bit for each word that ends with a store that the hash may omit
MOVE_WORK = const(STATE_WORDS - 1)  # what an average move costs

# The stack's header
NODES = const(0)  # a running total of moves made
OFFSET = const(1)  # of the current frame, in bytes
_TURN_DEPTH = const(2)  # how much depth a move uses if it passes the turn; any other uses 1
_BYTES = const(3)  # of the whole stack
ROOT = const(4)
# A frame. Lists of moves are packed three bits each, with the first lowest.
MOVES = const(0)  # still to try, beginning with the one in hand
BEST = const(1)
LINE = const(2)  # that leads to BEST
GUESSED = const(3)  # whether BEST rests on any guess
DEPTH = const(4)
_ALPHA = const(5)
_BETA = const(6)
_FLOOR = const(7)  # _ALPHA on entry
_SCOUT = const(8)  # whether the move in hand is only being tested against _ALPHA
_FLIPPED = const(9)  # whether the parent chooses for the other side
_MARGIN = const(10)  # in the stores
_KEY = const(11)  # the position's hash
_BUCKET = const(12)  # its bucket's number, from 1; or 0 if the table gave the answer
FRAME_TURN = const(13)
FRAME_BOARD = const(14)
STACK_WORDS = tables.STACK_WORDS

ROOT_SCORE = const(ROOT + BEST)
ROOT_LINE = const(ROOT + LINE)
ROOT_GUESSED = const(ROOT + GUESSED)
ROOT_ALPHA = const(ROOT + _ALPHA)  # these two may be set after `begin`, to ask only for a better score
ROOT_SCOUT = const(ROOT + _SCOUT)

# A bucket of the table has two entries, the deeper search and the newer. An entry is a key, and a word that
# holds the score less the margin in the stores, these flags, the best move and the depth.
_BUCKET_BYTES = const(16)
TABLE_BYTES = tables.TABLE_BYTES
_SCORE_BITS = const(0xFFFF)
_AT_LEAST = const(1 << 16)
_AT_MOST = const(1 << 17)
_SOLVED = const(1 << 18)
_MOVE_SHIFT = const(19)
_DEPTH_SHIFT = const(22)
_SMALL_INT = const(0x3FFFFFFF)
_MIX = const(0x2C1B3C6D)

assert tables.STATE_WORDS == STATE_WORDS, "viper needs its constants in its own module"

_FRAME_WORK = const(14)  # of opening and closing one, and one more for each word of the board


@micropython.viper
def clear(table: object) -> object:
    start, offset = ptr8(table), int(len(table))  # type: ignore[arg-type]
    while offset:
        offset -= _BUCKET_BYTES
        bucket = ptr32(uint(start) + offset)
        bucket[0] = bucket[1] = bucket[2] = bucket[3] = 0
    return None


@micropython.viper
def begin(state: ptr32, stack: object, moves: int, depth: int, turn_depth: int, beta: int) -> object:
    # Set up a search of these moves, in this order, from the position in the state.
    header = ptr32(stack)
    header[OFFSET] = 4 * ROOT
    header[_TURN_DEPTH] = turn_depth
    header[_BYTES] = 4 * int(len(stack))  # type: ignore[arg-type]
    frame = ptr32(uint(header) + 4 * ROOT)
    for word in range(FRAME_BOARD):
        frame[word] = 0
    for word in range(TURN):
        frame[FRAME_BOARD + word] = state[word]
    frame[FRAME_TURN] = state[TURN]
    frame[MOVES] = moves
    frame[DEPTH] = depth
    frame[_BETA] = beta
    return None


@micropython.viper
def advance(state: ptr32, frame: ptr32, table_bytes: object, play: object, work_limit: int) -> bool:
    # Search on until the state's work reaches the limit. True when the root has its answer.
    # What is left here runs for every move, and each call would add over a tenth to that.
    stack = frame  # it arrives as `frame`, because only the first two locals live in registers
    offset = stack[OFFSET]
    frame = ptr32(uint(stack) + offset)
    state_object, table = boxed(state), boxed(ptr32(table_bytes))
    state[_LAST_BUCKET] = int(len(table_bytes)) // _BUCKET_BYTES - 1  # type: ignore[arg-type]
    enter, list_moves, remember = _enter, _list_moves, _remember  # a global is slow to look up
    move_work, more_words = state[MOVE_WORK], state[BOARD_WORDS] - 4
    frame_bytes = 4 * (FRAME_BOARD + state[BOARD_WORDS])
    last_offset = stack[_BYTES] - 2 * frame_bytes
    while True:
        if frame[MOVES]:
            if state[WORK] >= work_limit:
                stack[OFFSET] = offset
                return False
            state[0], state[1] = frame[FRAME_BOARD], frame[FRAME_BOARD + 1]
            state[2], state[3] = frame[FRAME_BOARD + 2], frame[FRAME_BOARD + 3]
            if more_words:
                for word in range(4, 4 + more_words):
                    state[word] = frame[FRAME_BOARD + word]
            state[TURN] = frame[FRAME_TURN]
            state[MOVE] = frame[MOVES] & 7
            play(state_object)  # type: ignore[operator]
            state[WORK] = state[WORK] + move_work
            stack[NODES] = stack[NODES] + 1
            line = guessed = 0
            depth = frame[DEPTH] - (stack[_TURN_DEPTH] if state[SWITCHED] else 1)
            if state[BANKED] + state[STAKE] <= frame[_ALPHA]:
                score = state[BANKED] + state[STAKE]
            elif state[BANKED] - state[STAKE] >= frame[_BETA] or not state[STAKE]:
                score = state[BANKED] - state[STAKE]
            elif depth <= 0 or offset > last_offset:
                score = state[SCORE] if state[APPRAISE] else state[BANKED]
                guessed = 1
            else:
                alpha = frame[_ALPHA]
                beta = alpha + 1 if frame[_SCOUT] else frame[_BETA]
                offset += frame_bytes
                frame = ptr32(uint(stack) + offset)
                frame[_ALPHA], frame[_BETA], frame[DEPTH] = alpha, beta, depth
                enter(state_object, frame, table)
                if frame[_BUCKET]:
                    list_moves(state_object, frame)
                continue
        elif offset == 4 * ROOT:
            return True
        else:
            if frame[_BUCKET]:
                remember(frame, table)
            score = TOP_SCORE - frame[BEST] if frame[_FLIPPED] else frame[BEST]
            line, guessed = frame[LINE], frame[GUESSED]
            offset -= frame_bytes
            frame = ptr32(uint(stack) + offset)
            if frame[_SCOUT] and score > frame[_ALPHA] and score < frame[_BETA]:
                frame[_SCOUT] = 0  # it is better, so find out by how much
                continue

        if guessed:
            frame[GUESSED] = 1
        if score > frame[BEST]:
            frame[BEST] = score
            frame[LINE] = (line << 3 | frame[MOVES] & 7) & _SMALL_INT
            if score >= frame[_BETA]:
                frame[GUESSED] = guessed  # this move alone proves the bound
                frame[MOVES] = 0
            elif score > frame[_ALPHA]:
                frame[_ALPHA] = score
        frame[MOVES] = frame[MOVES] >> 3
        frame[_SCOUT] = 1


@micropython.viper
def _enter(state: ptr32, frame: ptr32, table: ptr32) -> object:
    # Fill a frame, which has its depth and its parent's window, from the state and the table.
    frame[_MARGIN] = state[BANKED]
    frame[_FLIPPED] = state[SWITCHED]
    if state[SWITCHED]:
        frame[_ALPHA], frame[_BETA] = TOP_SCORE - frame[_BETA], TOP_SCORE - frame[_ALPHA]
        frame[_MARGIN] = TOP_SCORE - state[BANKED]
    frame[_FLOOR] = frame[_ALPHA]
    frame[MOVES] = frame[BEST] = frame[GUESSED] = frame[_SCOUT] = 0

    key = frame[FRAME_TURN] = state[TURN]
    words, store_words = state[BOARD_WORDS], state[STORE_WORDS]
    spread = 0
    for word in range(words):
        pits = frame[FRAME_BOARD + word] = state[word]
        if store_words >> word & 1:
            pits &= 0xFFFFFF
        key = (key + pits) * _MIX
        key ^= key >> 15 & 0x1FFFF
        spread += key
    key = frame[_KEY] = key & _SMALL_INT
    number = spread * _MIX >> 21 & state[_LAST_BUCKET]
    frame[_BUCKET] = number + 1
    state[WORK] = state[WORK] + _FRAME_WORK + words

    bucket = ptr32(uint(table) + number * _BUCKET_BYTES)
    entry = 0
    if bucket[0] == key:
        entry = bucket[1]
    elif bucket[2] == key:
        entry = bucket[3]
    frame[LINE] = entry >> _MOVE_SHIFT & 7
    if entry & _SOLVED or entry >> _DEPTH_SHIFT >= frame[DEPTH]:
        score = (entry & _SCORE_BITS) + frame[_MARGIN] - TOP_SCORE
        if (entry & _AT_LEAST and score >= frame[_BETA]) or (entry & _AT_MOST and score <= frame[_ALPHA]):
            frame[BEST] = score
            frame[GUESSED] = 0 if entry & _SOLVED else 1
            frame[_BUCKET] = 0
    return None


@micropython.viper
def _list_moves(state: ptr32, frame: ptr32) -> object:
    # The table's move first, then those that end at home, captures and the rest, each from the home outwards.
    board = ptr8(state)
    home = state[TURN] & 255
    mirror = state[MIRROR]
    first = homing = homing_bits = taking = taking_bits = rest = 0
    move = state[HOLES]
    while move:
        hand = board[home - move]
        if hand:
            last = home - move + hand
            if move == frame[LINE]:
                first = move
            elif last == home:
                homing = homing << 3 | move
                homing_bits += 3
            elif last < home and mirror and not board[last] and board[mirror - last]:
                taking = taking << 3 | move
                taking_bits += 3
            else:
                rest = rest << 3 | move
        move -= 1
    moves = (rest << taking_bits | taking) << homing_bits | homing
    frame[MOVES] = moves << 3 | first if first else moves
    return None


@micropython.viper
def _remember(frame: ptr32, table: ptr32) -> object:
    # Scores are kept relative to the stores, so that positions which differ only there can share an entry.
    score = frame[BEST]
    entry = score - frame[_MARGIN] + TOP_SCORE
    entry |= frame[DEPTH] << _DEPTH_SHIFT | (frame[LINE] & 7) << _MOVE_SHIFT
    if score > frame[_FLOOR]:
        entry |= _AT_LEAST
    if score < frame[_BETA]:
        entry |= _AT_MOST
    if not (frame[GUESSED] or frame[FRAME_TURN] & PATH_MATTERS):
        entry |= _SOLVED
    bucket = ptr32(uint(table) + (frame[_BUCKET] - 1) * _BUCKET_BYTES)
    if bucket[0] == frame[_KEY] or bucket[1] >> _DEPTH_SHIFT <= frame[DEPTH]:
        bucket[0], bucket[1] = frame[_KEY], entry
    else:
        bucket[2], bucket[3] = frame[_KEY], entry
    return None
