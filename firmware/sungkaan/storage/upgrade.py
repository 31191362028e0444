"""Turns what formats 1 and 2 stored into the present one. Loaded only when such a file is met."""

import struct

from sungkaan.compat import TYPE_CHECKING, const
from sungkaan.model.game import Game
from sungkaan.model.history import BY_COMPUTER, PAGE_MOVES, STOP, pages_for, player_and_house
from sungkaan.rules import GAMES, Position
from sungkaan.rules.position import SIZE

if TYPE_CHECKING:
    from collections.abc import Generator, Iterator

    from sungkaan.storage.fields import Fields, Pages, Read

_OLD_STOP = const(0xFF)  # any other old move is 16 x player + house
_MOVES_A_SLICE = const(2)
_GAME_HEADER = const("<7BII")
_POSITION_AT = const(15)
_MOVES_AT = _POSITION_AT + SIZE


def settings_fields(saved: bytes) -> "Fields":
    if len(saved) != 17 or max(saved) > 5 or min(saved[:3]) < 1:
        raise ValueError("bad settings")
    speed, light, touch, one_tap, opening = saved[:5]
    return {
        "speed": speed,
        "light": light,
        "touch": touch,
        "one_tap": bool(one_tap),
        "opening": ("usual", "turns", "together")[opening],
        "seats": saved[5:],
        "played": True,
    }


def game_fields(read: "Read", size: int) -> "Fields":
    if size < _MOVES_AT:
        raise ValueError("short save")
    header = struct.unpack(_GAME_HEADER, read(0, _POSITION_AT))
    game, holes, players, stones, first, together, match, seed, number = header
    return {
        "setup": {
            "game": GAMES[game],
            "holes": holes,
            "players": players,
            "stones": stones,
            "first": first,
            "together": bool(together),
            "match": bool(match),
        },
        "seed": seed,
        "number": number,
        "position": read(_POSITION_AT, SIZE),
        "length": size - _MOVES_AT,
        "migrating": True,
    }


def game_pages(read: "Read") -> "Pages":
    """Format 1 has the moves, but not the positions that head their pages."""

    def page(number: int) -> bytes | None:
        moves = read(_MOVES_AT + number * PAGE_MOVES, PAGE_MOVES)
        return bytes(SIZE) + moves + bytes(PAGE_MOVES - len(moves)) if moves else None

    return page


def pages(game: Game, old_page: "Pages", logged: int) -> "Iterator[bytes | None]":
    """Each page in turn, with b"" for each slice of the work. Missing positions are found by replaying."""
    count, before = pages_for(game.length), None
    is_unproved = game.filing.pop("migrating", False)  # its position lacks a match's standing
    lost = 0 if is_unproved or not logged or (yield from _has_own_log(game, old_page, logged)) else logged
    for number in range(count):
        page = _converted(game, old_page(number) if number >= lost else None)
        if page and not any(page[:SIZE]):
            position = (yield from _after(game, before, PAGE_MOVES)) if number else game.setup.start()
            page = bytes(position.data) + page[SIZE:] if position else page
            if not position:  # the moves do not lead here, so undo must not follow them
                game.floor = max(game.floor, (number + 1) * PAGE_MOVES)
        yield page
        before = page
    if is_unproved and count:
        position = yield from _after(game, before, game.length - (count - 1) * PAGE_MOVES)
        if position and _pits_at_rest(position) == _pits_at_rest(game.position):
            game.position.data[:] = position.data
        else:
            game.floor = count * PAGE_MOVES


def _has_own_log(game: Game, old_page: "Pages", logged: int) -> "Generator[bytes, None, bool]":
    """Format 2 did not tie a log to its game, so its last page must lead to where the save goes on."""
    last, following = old_page(logged - 1), game.position.copy()
    if logged < pages_for(game.length):
        following.data[:] = (old_page(logged) or bytes(SIZE))[:SIZE]
    if not (last and any(last[:SIZE]) and any(following.data)):
        return True  # there is nothing to go by, and undo will stop short of it
    position = yield from _after(game, _converted(game, last), PAGE_MOVES)
    return position is not None and _pits_at_rest(position) == _pits_at_rest(following)


def _converted(game: Game, page: bytes | None) -> bytes | None:
    """Who made each move was not kept, so the seats must say."""
    if page is None:
        return None
    moves = bytearray(page[SIZE:])
    for index, move in enumerate(moves):
        player = (move >> 4) % game.setup.players
        by = BY_COMPUTER if game.seats[player] else 0
        moves[index] = STOP if move == _OLD_STOP else game.position.pit(player, move & 15) | by
    return page[:SIZE] + moves


def _after(game: Game, page: bytes | None, moves: int) -> "Generator[bytes, None, Position | None]":
    """The position after so many of a page's moves, or None if they cannot be played."""
    if not (page and any(page[:SIZE])):
        return None
    position = game.setup.start()
    position.data[:] = page[:SIZE]
    for index in range(moves):
        made = player_and_house(page[SIZE + index], position.holes)
        try:
            if made:
                position.play(made[1], made[0])
            else:
                position.stop()
        except (ValueError, IndexError):
            return None
        if index % _MOVES_A_SLICE == 0:
            yield b""
    return position


def _pits_at_rest(position: Position) -> bytearray:
    position = position.copy()
    while position.is_moving():
        position.step()
    return position.data[: position.store(position.players - 1) + 1]
