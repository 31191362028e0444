"""Boards with other chains of LEDs. Each has its dots' true places, worked out independently."""

import random
import re
import struct

from layout_samples import edited
from sungkaan_tools.layout import load_layout

STARTER = "matrix-8x32"
SUPPLY = (('"usb"', '"5v"'), ("budget_ma = 500", "budget_ma = 1500"))
# (column, row) from the block's top left, from the triangle clockwise
HOUSE = [(2, 0), (3, 0), (3, 1), (3, 2), (3, 3), (2, 3), (1, 3), (0, 3), (0, 2), (0, 1), (0, 0), (1, 0)]
HOME = [(1, row) for row in range(6)] + [(0, 5 - row) for row in range(6)]
OF_A_RING = {16: [0, 1, 3, 4, 5, 7, 8, 9, 11, 12, 13, 15], 24: list(range(0, 24, 2))}


def as_built(places):
    """For a rig's `built`."""
    return {"led_places": struct.pack(f"<{len(places)}H", *places)}


def along_a_panel(first="top left", lines="columns", snaking=True):
    """The starter's cells, in the order in which its data passes through them."""
    columns = list(range(32))[:: -1 if "right" in first else 1]
    rows = list(range(8))[:: -1 if "bottom" in first else 1]
    runs = [[(column, row) for row in rows] for column in columns]
    if lines == "rows":
        runs = [[(column, row) for column in columns] for row in rows]
    return [cell for number, run in enumerate(runs) for cell in run[:: -1 if snaking and number % 2 else 1]]


def starter_places(**wiring):
    chain = along_a_panel(**wiring)
    pits = [(2 + 4 * house, 4, HOUSE) for house in range(7)] + [(30, 1, HOME)]
    pits += [(26 - 4 * house, 0, HOUSE) for house in range(7)] + [(0, 1, HOME)]
    return [chain.index((left + x, top + y)) for left, top, dots in pits for x, y in dots]


def starter(folder):
    return STARTER, starter_places()


def rings_of(size):
    def board(folder):
        path = edited(folder, ("pin = 22", f"pin = 22\nper_ring = {size}"), *SUPPLY)
        return path, [size * ring + led for ring in range(21) for led in OF_A_RING[size]]

    return board


def shuffled(folder):
    """301 LEDs, which is no whole number of the words that DMA sends."""
    places = random.Random(17).sample(range(300), 252)
    lists = (places[at : at + 12] for at in range(0, 252, 12))
    path = edited(folder, ("pin = 22", "pin = 22\ncount = 301"), *SUPPLY)
    source = re.sub("role = ", lambda _: f"leds = {next(lists)}, role = ", load_layout(path).source)
    (folder / "edited.toml").write_text(source, encoding="utf-8")
    return path, places


CHAINS = {"starter": starter, "16": rings_of(16), "24": rings_of(24), "shuffled": shuffled}
