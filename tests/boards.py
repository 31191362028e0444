"""Layouts, vectors and ways of looking that many tests share."""

import json
from functools import cache
from pathlib import Path

import pytest

from sungkaan.screens.menu_items import menu_pads
from sungkaan.storage import archive
from sungkaan_sim.pico import Pico
from sungkaan_sim.rig import Rig
from sungkaan_tools.layout import load_layout

ROOT = Path(__file__).parent.parent
DATA = ROOT / "tests/data"
VECTORS = json.loads((DATA / "rules-vectors.json").read_text())
CROSS = ".r." * 4


def slow_except(cases, *quick):
    """For `parametrize`: the everyday run takes the `quick` cases, and CI all of them."""
    assert all(case in cases for case in quick)
    return [pytest.param(case, marks=[] if case in quick else pytest.mark.slow) for case in cases]


@cache
def layout_table(name):
    return load_layout(name).table()


def game_of(player):
    """The firmware's own game, for what the rings cannot show."""
    return player.device.app.store.session.game


def record_of(player):
    return "".join(archive.pieces(game_of(player), player.device.app.store.files))


def film(player, duration_ms):
    """Every ring's text, for each frame."""
    frames = []
    for _ in range(duration_ms // 16):
        player.device.run(16)
        frames.append([player.look(ring) for ring in range(player.board.rings)])
    return frames


def restart(player):
    """Pull the plug, and plug it in again."""
    player.device.power_on()
    player.device.run(500)


def item_pad(player, item):
    return {name: pad for pad, name in menu_pads(player.board).items()}[item]


def item_ring(player, item):
    return player.look(item_pad(player, item))


def in_menu(player, **taps):
    """Open the menu, and tap each item so many times."""
    player.tap(player.board.menu_pad)
    for item, times in taps.items():
        player.tap_item(item.replace("_", " "), times)


def lit_chain(table):
    """A rig, and a function that sends a picture through its LED driver and gives the wire bytes."""
    rig = Rig(table)
    leds = rig.app.leds

    def show(pixels, palette):
        Pico.current = rig.pico
        leds.show(pixels, palette)
        rig.pico.pass_time(leds.frame_us)
        return rig.frame()

    return rig, show


def counts(player):
    state = player.wait()
    return state["houses"], state["stores"]
