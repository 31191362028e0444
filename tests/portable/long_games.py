"""Matches that never end, for whatever must not grow with the length of a game."""

import gc
import struct
from binascii import crc32

from sungkaan.game import Game
from sungkaan.model.history import WINDOW_PAGES, History, player_and_house
from sungkaan.rng import Random
from sungkaan.rules import Setup
from sungkaan.storage import opening
from sungkaan.storage.game_files import read_moves
from sungkaan.storage.store import Store

MATCH = ("sungka", 7, 2, 7, 0, False, True)


def endless_move(position, random):
    """A move that does not end the match. Whoever is ahead plays worse, so that nobody is ever cornered."""
    player = position.turn()
    houses = position.legal_moves(player)
    tried = []
    for house in houses:
        after = position.copy()
        after.play(house, player)
        lead = abs(after.banked(0) - after.banked(1))
        tried.append((after.is_over(), lead > 20 and lead, random.below(100), house))
    return min(tried)[-1], player


def sow(game, house, player):
    game.lift(house, player)
    while game.position.is_moving():
        game.position.step()


def play_on(game, moves, random):
    for _ in range(moves):
        sow(game, *endless_move(game.position, random))
    return game


def long_match(moves, seed=1):
    return play_on(Game(Setup(*MATCH), seed), moves, Random(seed))


def open_store(board, folder):
    """As the firmware does at power-on."""
    store = Store(board, folder)
    for _ in opening.open_all(store, (History(WINDOW_PAGES), History(WINDOW_PAGES)), False):
        pass
    return store


def save(store):
    """As the firmware's loop does. Gives the number of writes."""
    writes = 0
    while store.work():
        writes += 1
    return writes


def moves_of(game, files=None, start=0, pages=10**4):
    """As format 1 and the protocol have them: 16 x player + house, or 255."""
    made = (player_and_house(move, game.setup.holes) for move in read_moves(files, game, start, pages))
    return bytes(move[0] << 4 | move[1] if move else 255 for move in made)


def free_bytes():
    gc.collect()
    return gc.mem_free()


def digest(game, files=None, length=None):
    """Of its first moves, or all of them."""
    length = game.length if length is None else length
    crc = 0
    for start in range(0, length, 256):
        crc = crc32(moves_of(game, files, start, 4)[: length - start], crc)
    return crc


def format_1_save(moves, position):
    """Of a MATCH, as the first release wrote it. It had no standing in a match's position."""
    old = bytes(position[:16]) + bytes(32) + bytes(position[48:])
    body = b"SGK\x01" + struct.pack("<7BII", 0, 7, 2, 7, 0, 0, 1, 99, 0) + old + moves
    return body + struct.pack("<I", crc32(body))
