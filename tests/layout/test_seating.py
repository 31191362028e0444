import itertools
import math
import random

import pytest

from layout_samples import EVERY_LAYOUT, edited
from sungkaan.rules import Setup, variant
from sungkaan_sim.player import CALIBRATION_MS, Player
from sungkaan_sim.rig import Rig
from sungkaan_tools.layout import load_layout


def seated(layout, game, **size):
    return ", ".join(layout.pads[ring].name for ring in layout.board().seating(Setup(game, **size)))


def turning(pads):
    """Twice the area that the loop encloses: positive if it runs anticlockwise."""
    return sum(a.x_mm * b.y_mm - b.x_mm * a.y_mm for a, b in itertools.pairwise([*pads, pads[0]]))


def test_five_hole_sungka_leaves_the_outer_houses_dark():
    assert seated(load_layout("oval"), "sungka", holes=5) == (
        "near 6, near 5, near 4, near 3, near 2, left home, far 2, far 3, far 4, far 5, far 6, right home"
    )


def test_kalah_uses_facing_houses_from_one_end():
    assert seated(load_layout("oval"), "kalah", holes=3) == (
        "near 1, near 2, near 3, right home, far 3, far 2, far 1, left home"
    )


def test_anticlockwise_sungka_mirrors_the_seating_and_leaves_the_players_where_they_sit():
    assert seated(load_layout("oval"), "sungka", holes=5, direction="anticlockwise") == (
        "near 2, near 3, near 4, near 5, near 6, right home, far 6, far 5, far 4, far 3, far 2, left home"
    )


def test_a_circle_mirrors_round_the_first_player(monkeypatch):
    layout = load_layout("round-3")
    monkeypatch.setattr(variant("kara"), "options", ("direction",))
    assert seated(layout, "kara", players=3, direction="clockwise") == ", ".join(
        f"house {sector}c, house {sector}b, house {sector}a, store {sector}" for sector in (1, 3, 2)
    )


def test_oware_sits_where_kalah_does():
    layout = load_layout("oval")
    assert seated(layout, "oware") == seated(layout, "kalah")


def test_kara_on_the_oval_leaves_a_disputed_store_dark():
    assert seated(load_layout("oval"), "kara", players=4) == (
        "near 3, near 4, near 5, store 4, near 7, right home, far 7, store 5, "
        "far 5, far 4, far 3, store 2, far 1, left home, near 1, store 1"
    )


def test_kara_on_a_board_with_no_stores_takes_the_homes_and_then_the_middle_houses():
    layout = load_layout("matrix-8x32")
    first, opposite = "near 5, near 6, near 7, right home", "far 3, far 2, far 1, left home"
    far, near = "far 7, far 6, far 5, far 4", "near 1, near 2, near 3, near 4"
    assert seated(layout, "kara", players=2) == f"{first}, {opposite}"
    assert seated(layout, "kara", players=3) == f"{first}, {opposite}, {near}"
    assert seated(layout, "kara", players=4) == f"{first}, {far}, {opposite}, {near}"


def test_the_menu_reads_along_each_row():
    layout = load_layout("oval")
    names = [layout.pads[ring].name for ring in layout.board().house_rings]
    assert names == [f"{row} {place}" for row in ("near", "far") for place in range(1, 8)]


def test_the_games_follow_from_the_roles():
    oval, wooden, circle = (load_layout(name).board() for name in ("oval", "wooden-16", "round-8"))
    assert oval.sizes("sungka") == wooden.sizes("sungka") == [5, 7]
    assert oval.sizes("kalah") == wooden.sizes("kalah") == [1, 2, 3, 4, 5, 6, 7]
    assert oval.sizes("kara") == [2, 3, 4, 5]
    assert wooden.sizes("kara") == [2, 3, 4]
    assert circle.sizes("sungka") == circle.sizes("kalah") == []


@pytest.mark.parametrize("name", EVERY_LAYOUT)
def test_every_seating_runs_the_right_way_round(name):
    layout = load_layout(name)
    for family, size, rings in layout.board().seatings:
        game = variant(family)
        pits = [layout.pads[ring] for ring in rings]
        assert len(set(pits)) == len(pits) == (4 * size if game.shape == "circle" else 2 * size + 2)
        sown = [pit for pit in pits if pit.role != "store"]
        assert (turning(sown) < 0) == (game.direction == "clockwise")
        assert pits[0].y_mm < 0
        if game.shape == "circle" and name == "wooden-16":
            assert {pit.name for pit in pits[3::4]} <= {"left home", "right home", "near 4", "far 4"}
        elif game.shape == "circle":
            assert all(pit.role == "store" for pit in pits[3::4])
            assert pits[1].x_mm == 0
        else:
            assert (pits[size].x_mm < 0) == (game.direction == "clockwise")
            assert [pit.x_mm for pit in pits[:size]] == [pit.x_mm for pit in pits[-2:size:-1]]


@pytest.mark.parametrize("sectors", range(2, 13))
def test_round_boards_keep_to_their_sectors_and_spread_the_players(sectors):
    layout = load_layout(f"round-{sectors}")
    for players in range(2, sectors + 1):
        names = seated(layout, "kara", players=players).split(", ")
        taken = [int(store.split()[1]) for store in names[3::4]]
        assert names == [
            n for s in taken for n in (f"house {s}a", f"house {s}b", f"house {s}c", f"store {s}")
        ]
        gaps = {after - before for before, after in itertools.pairwise([*taken, sectors + 1])}
        assert gaps <= {sectors // players, math.ceil(sectors / players)}


@pytest.mark.parametrize("name", ["oval", "round-5"])
def test_the_order_of_the_chain_does_not_move_a_pit(tmp_path, name):
    layout = load_layout(name)
    lines = [line for line in layout.source.splitlines() if "role = " in line]
    shuffled = random.Random(1).sample(lines, len(lines))
    other = load_layout(edited(tmp_path, ("\n".join(lines), "\n".join(shuffled)), base=name))
    assert other.pads != layout.pads
    for ours, theirs in zip(layout.board().seatings, other.board().seatings, strict=True):
        assert [layout.pads[ring].name for ring in ours[2]] == [other.pads[ring].name for ring in theirs[2]]


def test_a_builders_own_board_plays(tmp_path):
    changes = (("pin = 22", "pin = 0"), ('"GRB"', '"RGBW"'), ("first_led_hour = 0", "first_led_hour = 5"))
    layout = load_layout(edited(tmp_path, *changes, base="wooden-16"))
    rig = Rig(layout.table(), str(tmp_path))
    rig.run(CALIBRATION_MS)
    player = Player(rig, layout.board(), Setup("sungka"))
    player.sow(0, 0)
    assert player.wait()["houses"] == [[0, 8, 8, 8, 8, 8, 8], [7] * 7]
