"""What a layout says about its LEDs."""

import itertools
import math

import pytest

from chains import CHAINS, STARTER, SUPPLY, starter_places
from layout_samples import edited
from sungkaan_tools.layout import load_layout, places
from sungkaan_tools.layout.panel import CORNERS

NEAR_2 = 'name = "near 2",'
TWELVE = list(range(300, 312))


def in_leds(line):
    return "pin = 22", f"pin = 22\n{line}"


def on_near_2(keys):
    return NEAR_2, f"{NEAR_2} {keys},"


@pytest.mark.parametrize(("chain", "leds"), [*zip(CHAINS, (256, 336, 504, 301), strict=True)])
def test_each_dot_has_its_place_and_dark_leds_count_towards_the_budget(chain, leds, tmp_path):
    path, true_places = CHAINS[chain](tmp_path)
    board = load_layout(path).board()
    assert list(board.led_places) == true_places
    assert board.light_ma() == board.budget_ma - 50 - leds


@pytest.mark.parametrize(
    ("first", "lines", "snaking"), list(itertools.product(CORNERS, ("columns", "rows"), (True, False)))
)
def test_a_panel_may_be_wired_in_sixteen_ways(first, lines, snaking, tmp_path):
    stated = (
        f'first = "{first.replace(" ", "-").title()}", lines = "{lines}", snaking = {str(snaking).lower()}'
    )
    change = ('first = "top left", lines = "columns", snaking = true', stated)
    layout = load_layout(edited(tmp_path, change, base=STARTER))
    assert list(layout.board().led_places) == starter_places(first=first, lines=lines, snaking=snaking)
    assert places.dots_mm(layout, layout.rings[0])[:3] == [(-115, -5), (-105, -5), (-105, -15)]
    assert len(places.unused_mm(layout)) == 64


def test_a_pit_that_lists_its_leds_leaves_the_others_where_they_were(tmp_path):
    layout = load_layout(edited(tmp_path, on_near_2(f"leds = {TWELVE}")))
    assert list(layout.board().led_places) == [*range(12), *TWELVE, *range(24, 252)]
    assert layout.leds == 312


def test_a_dead_led_on_a_panel_is_left_out_by_a_list(tmp_path):
    leds = [68, 75, 74, 73, 72, 71, 56, 55, 54, 53, 52, 58]
    layout = load_layout(edited(tmp_path, ("block = [ 6, 4, 4, 4]", f"leds = {leds}"), base=STARTER))
    assert layout.rings[1].block == load_layout(STARTER).rings[1].block
    assert places.dots_mm(layout, layout.rings[1])[-1] == (-85, -15)


def test_strips_side_by_side_are_a_panel_of_few_rows(tmp_path):
    source = load_layout(STARTER)
    changes = [
        ("columns = 32, rows = 8, pitch_mm = 10", "columns = 96, rows = 2, pitch_mm = 3, row_pitch_mm = 40")
    ]
    for index, ring in enumerate(source.rings):
        old = f"[{ring.block.column:2}, {ring.block.row}, {ring.block.columns}, {ring.block.rows}], x_mm"
        changes.append((old, f"[{index % 8 * 12}, {index // 8}, 12, 1], x_mm"))
    layout = load_layout(edited(tmp_path, *changes, ('"columns"', '"rows"'), base=STARTER))
    assert layout.rings[1].leds == tuple(range(12, 24)) and layout.rings[8].leds == tuple(range(191, 179, -1))
    assert places.dots_mm(layout, layout.rings[0])[:2] == [(-142.5, 20), (-139.5, 20)]


@pytest.mark.parametrize("size", [12, 13, 16, 24, 35])
@pytest.mark.parametrize("turn", ["first_led_hour = 0", 'first_led_hour = 5, direction = "anticlockwise"'])
def test_each_dot_is_the_led_nearest_its_hour(size, turn, tmp_path):
    layout = load_layout(edited(tmp_path, in_leds(f"per_ring = {size}"), on_near_2(turn), *SUPPLY))
    ring = layout.rings[1]
    for hour, (x_mm, y_mm) in enumerate(places.dots_mm(layout, ring)):
        off = math.atan2(x_mm - ring.x_mm, y_mm - ring.y_mm) / math.tau - hour / 12
        assert abs(off - round(off)) <= 0.5 / size + 1e-9
    assert len(places.unused_mm(layout)) == 21 * (size - 12)


def test_larger_rings_are_as_wide_as_those_on_sale(tmp_path):
    assert (
        load_layout(edited(tmp_path, ("ring_mm = 36.8", "per_ring = 16"), base="wooden-16")).ring_mm == 44.5
    )


def test_a_kind_of_led_may_be_corrected_in_the_layout(tmp_path):
    stated = 'kind = "SK6812MINI-E"\nfull_ma = 5\nwhite = [255, 200, 180]'
    board = load_layout(edited(tmp_path, in_leds(stated))).board()
    assert (board.dark_ua, board.full_ua, board.least_lit, list(board.white)) == (
        800,
        5000,
        1,
        [255, 200, 180],
    )


@pytest.mark.parametrize(
    ("base", "change", "complaint"),
    [
        ("oval", in_leds("per_ring = 8"), "per_ring must be 12 or more, not 8: a pit shows 12 dots"),
        ("oval", in_leds("per_ring = 24"), "with its 504 LEDs dark the board idles at 554 mA"),
        ("oval", in_leds("per_ring = 60"), "1260 LEDs would take too long"),
        ("oval", in_leds("count = 250"), "ring 'store 5': LED 251 is off the chain, which has 0 to 249"),
        ("oval", in_leds('kind = "apa102"'), "kind must be 'ws2812b' or 'sk6812mini-e'"),
        ("oval", in_leds("white = [255, 255]"), "white must list 3 numbers"),
        ("oval", on_near_2(f"leds = {TWELVE[1:]}"), "ring 'near 2': leds must list 12 numbers"),
        ("oval", on_near_2('leds = "0-11"'), "ring 'near 2': leds must list 12 numbers"),
        (
            "oval",
            on_near_2(f"leds = {[-1, *TWELVE[1:]]}"),
            "ring 'near 2': leds must hold whole numbers from 0",
        ),
        ("oval", on_near_2(f"leds = {[311, *TWELVE[1:]]}"), "ring 'near 2': leds has 311 more than once"),
        ("oval", on_near_2(f"leds = {[5, *TWELVE[1:]]}"), "ring 'near 1' and ring 'near 2' share LED 5"),
        (
            "oval",
            on_near_2(f"leds = {TWELVE}, first_led_hour = 2"),
            "ring 'near 2': first_led_hour cannot go",
        ),
        ("oval", on_near_2("block = [0, 0, 4, 4]"), "ring 'near 2': block needs a panel"),
        ("oval", ('name = "oval"', 'name = "oval"\nbuild = "cardboard"'), "needs a panel"),
        ("oval-pcb", in_leds("per_ring = 16"), 'build = "pcb" has rings of 12'),
        (
            STARTER,
            ("[ 6, 4, 4, 4]", "[5, 4, 4, 4]"),
            "'near 1' and ring 'near 2' share the LED at column 5, row 4",
        ),
        (
            STARTER,
            ("[ 6, 4, 4, 4]", "[6, 5, 4, 4]"),
            "ring 'near 2': its block of 4 x 4 at column 6, row 5 runs off",
        ),
        (STARTER, ("[ 6, 4, 4, 4]", "[6, 4, 3, 4]"), "ring 'near 2': its block of 3 x 4 has 10 LEDs"),
        (STARTER, ("[ 6, 4, 4, 4]", "[6, 4, 0, 9]"), "ring 'near 2': its block"),
        (STARTER, ("block = [ 6, 4, 4, 4], ", ""), "ring 'near 2': block is missing"),
        (STARTER, ("block = [ 6, 4, 4, 4]", f"leds = {TWELVE}"), "ring 'near 2': LED 311 is off the panel"),
        (STARTER, ("columns = 32", "columns = 30"), "ring 'right home': its block of 2 x 6 at column 30"),
        (STARTER, ("y_mm = -56", "y_mm = -45"), "the pad of ring 'near 1' is on the panel"),
        (STARTER, ("pitch_mm = 10", "pitch_mm = 15"), "480 x 120 mm panel does not fit"),
        (STARTER, ("snaking = true", 'snaking = "yes"'), "snaking must be true or false"),
        (STARTER, in_leds("per_ring = 16"), "per_ring is for rings"),
        (STARTER, ('"cardboard"', '"plywood"'), 'a panel goes with build = "cardboard"'),
    ],
)
def test_a_fault_gets_one_line(base, change, complaint, tmp_path, sungkaan):
    path = edited(tmp_path, change, base=base)
    code, _, error = sungkaan("replay", "--game", "kalah", "--moves", "1", "--on", "sim", "--layout", path)
    assert (code, error.count("\n")) == (2, 1) and complaint in error
