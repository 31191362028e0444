"""The `sit` fixture (docs/api.md). pytest loads this in every project where Sungkaan is installed."""

import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from sungkaan_sim.player import Player


@pytest.fixture
def sit(tmp_path: Path) -> "Callable[..., Player]":
    """Sits down at a simulated board, already calibrated, and gives the player. The rig is its `device`."""
    # Only now, so that tests that have no use for it do not wait for these.
    from sungkaan.drivers.files import seal
    from sungkaan.game import Game
    from sungkaan.model.settings import TABLE
    from sungkaan.rules import Position, Setup
    from sungkaan.settings import Settings
    from sungkaan_sim.player import CALIBRATION_MS, Player
    from sungkaan_sim.rig import Rig
    from sungkaan_tools.games.options import read_seats
    from sungkaan_tools.simulator.starting import starting_files, write_files
    from sungkaan_tools.support.errors import BadInput

    def sit(
        setup: Setup | str | None = None,
        layout: str | dict[str, Any] = "oval",
        position: Position | None = None,
        built: dict[str, Any] | None = None,
        metered: bool = False,
        seats: Sequence[int] | str = (),
        **settings: Any,
    ) -> Player:
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        setup = position.setup if position else Setup(setup) if isinstance(setup, str) else setup
        seats = read_seats(seats, (setup or Setup()).players) if isinstance(seats, str) else seats
        for name, value in settings.items():
            if not any(
                name == known and (value == usual or not values or value in values)
                for known, usual, values in TABLE
            ):
                raise BadInput(f"{name}={value!r} is not a setting that the board can have")
        if setup or seats or settings:
            chosen = Settings()
            vars(chosen).update({"played": True} | settings)
            chosen.seats[: len(seats)] = bytes(seats)
            write_files(folder, starting_files(setup or Setup(), chosen))
        if position:
            game = Game(position.setup)
            game.position.data[:] = position.data
            write_files(folder, {"game.sav": seal(game.to_bytes())})
        rig = Rig(_table(layout) if isinstance(layout, str) else layout, str(folder), built, metered=metered)
        rig.run(CALIBRATION_MS)
        return Player(rig, rig.board, setup or Setup())

    return sit


def _table(layout: str) -> dict[str, Any]:
    from sungkaan_tools.layout import load_layout

    return load_layout(layout).table()
