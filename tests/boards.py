"""Layouts, vectors and ways of looking that many tests share."""

import json
from functools import cache
from pathlib import Path

from sungkaan_tools.layout import load_layout

DATA = Path(__file__).parent / "data"
VECTORS = json.loads((DATA / "rules-vectors.json").read_text())


@cache
def layout_table(name):
    return load_layout(name).table()


def game_of(player):
    """The firmware's own game, for what the rings cannot show."""
    return player.device.app.table.play.game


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
