"""The side panel's facts. Counts and the turn are read off the LEDs; only the captions ask the firmware."""

from typing import Any

from sungkaan_sim.player import Player, stones
from sungkaan_sim.rig import Rig


class Panel:
    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._counts: dict[int, int] = {}

    def read(self) -> dict[str, Any]:
        table = self._rig.app.table
        if table is None:
            return {"screen": "self-test"}
        setup = table.menu.chosen(False) if table.in_menu else table.play.game.setup
        player = Player(self._rig, self._rig.board, setup)
        rings = [
            [player.ring(seat, house) for house in range(setup.holes + 1)] for seat in range(setup.players)
        ]
        seen = None if table.in_menu else player.read()
        if not table.in_menu:
            for ring in self._rig.board.seating(setup):
                text = player.look(ring)
                if seen or not set(text) & set("grv"):  # a sign may be covering the count
                    self._counts[ring] = stones(text)
        return {
            "screen": "menu" if table.in_menu else "asleep" if table.is_asleep() else "play",
            "game": setup.game,
            "together": setup.together,
            "match": setup.match,
            "seats": list(table.settings.seats[: setup.players]),
            "rings": rings,
            "counts": [[self._counts.get(ring, 0) for ring in row] for row in rings],
            "moving": table.play.animation.running,
            "choosing": seen["choosing"] if seen else [],
            "winners": seen["winners"] if seen else [],
        }
