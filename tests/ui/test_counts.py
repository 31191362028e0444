"""Counts and signs, from the canvas through the limiter to what an onlooker sees."""

import itertools
import random
from functools import cache

import pytest

from boards import ROOT, layout_table, lit_chain
from onlooker import Onlooker, board_of
from sungkaan.drivers.ws2812_limit import FIRST_SIGN_INK
from sungkaan.rules import Setup
from sungkaan.screens.menu_items import menu_pads
from sungkaan.ui import canvas as c
from sungkaan_sim.light import SK6812, V5, letter, ring_text, stones
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig

READABLE, DIMMED = 0.005, 0.001  # of full light, in a dot's strongest colour
LETTERS = {c.AMBER: "a", c.BLUE: "b", c.WHITE: "w", c.VIOLET: "v", c.GREEN: "g", c.CYAN: "c", c.RED: "r"}
SHIPPED = [path.stem for path in sorted((ROOT / "hardware/layouts").glob("*.toml"))]
LEVELS = range(6)


@cache
def is_readable(ink, colour, least, curves=(V5, SK6812)):
    for curve in curves:
        red, green, _ = light = curve.light(colour)
        if max(light) < least or letter(colour, curve) != LETTERS[ink - ink % 32]:
            return False
        if ink < c.BLUE and not 0.15 <= round(green / red, 9) <= 0.6:
            return False
    return V5 not in curves or not {1, 2} & set(colour)


def unreadable(colours, least, curves=(V5, SK6812)):
    return {ink: colour for ink, colour in colours.items() if not is_readable(ink, colour, least, curves)}


@cache
def texts(layout="oval", light=1, curve=V5):
    """Each count as it is seen at the end of the real driver, when every ring shows it."""
    rig, show = lit_chain(layout_table(layout))
    canvas = c.Canvas(rig.board)
    canvas.set_light(light)
    seen = []
    for count in range(256):
        for ring in range(rig.board.rings):
            canvas.count(ring, count, c.BRIGHT)
        seen.append(ring_text(rig.board, show(canvas.pixels, canvas.palette), count % rig.board.rings, curve))
    return seen


def from_any_seat(text):
    return min(text[turn:] + text[:turn] for turn in range(12))


def test_the_curves_give_the_published_light():
    assert [V5[byte] for byte in (0, 1, 2, 3, 10, 255)] == [0, 0, 0, 0.001, 0.01, 1]
    assert [SK6812[byte] for byte in (0, 1, 10, 255)] == pytest.approx([0, 1 / 255, 10 / 255, 1])


@pytest.mark.parametrize(
    ("colour", "on_v5", "on_sk6812"), [((10, 3, 0), "r", "a"), ((2, 2, 2), ".", "w"), ((0, 1, 1), ".", "c")]
)
def test_low_bytes_mislead_on_a_v5(colour, on_v5, on_sk6812):
    assert (letter(colour, V5), letter(colour, SK6812)) == (on_v5, on_sk6812)


@pytest.mark.parametrize(
    ("layout", "light", "curve"), [("oval", 0, V5), ("oval", 1, V5), ("oval", 5, SK6812), ("round-8", 5, V5)]
)
def test_every_count_reads_exactly_and_looks_like_no_other_from_any_seat(layout, light, curve):
    seen = texts(layout, light, curve)
    assert [stones(text) for text in seen] == list(range(256))
    assert len(set(map(from_any_seat, seen))) == 256


@pytest.mark.parametrize(
    ("count", "text"),
    [
        (0, "...c.....c.."),
        (1, "a..........."),
        (12, "aaaaaaaaaaaa"),
        (13, "aaa........b"),
        (18, "waaa.......b"),
        (49, "waaaa...bbbb"),
        (88, "waaabbbbbbbb"),
        (89, "waaaa.v..bbb"),
        (100, ".......v.v.."),
        (199, "wavavavabbbb"),
        (249, "vv..vv..vv.."),
        (255, "w.v.v.v.v.v."),
    ],
)
def test_the_picture_of_a_count(count, text):
    assert texts()[count] == text


def test_the_dots_add_up_like_coins():
    worth = {"a": 1, "w": 5, "b": 10, "v": 50}
    sums = [sum(worth.get(dot, 0) for dot in text) for text in texts()]
    assert [count for count in range(256) if sums[count] != count] == [249]
    assert not any("v" in text for text in texts()[:89])


def test_shape_tells_the_counts_apart_for_an_eye_that_takes_violet_for_blue():
    assert len({from_any_seat(text.replace("v", "b")) for text in texts()}) == 256


@pytest.mark.parametrize("layout", [*SHIPPED, "round-2", "round-5", "round-12"])
def test_every_count_on_every_ring_is_readable_at_every_level(layout):
    eye = Onlooker(board_of(layout))
    for level in range(eye.canvas.light_levels + 1):
        eye.canvas.set_light(level)
        for count in range(256):
            colours = eye.everywhere(count, c.BRIGHT if (count + level) % 2 else c.RESTING)
            assert not unreadable(colours, READABLE if level else DIMMED, eye.curves), (level, count)


def test_every_ink_is_readable_on_every_budget_however_far_it_is_limited():
    """One ink on more and more LEDs walks down the limiter's ladder."""
    for budget_ma in (*range(500, 1000, 70), 1500, 3000, 5000):
        eye = Onlooker(board_of(budget_ma=budget_ma))
        for level in LEVELS:
            eye.canvas.set_light(level)
            eye.canvas.pixels[:] = bytes(252)
            for ink in (hue + shade for hue in LETTERS for shade in range(1, 32)):
                colour = tuple(eye.canvas.palette[3 * ink : 3 * ink + 3])
                assert is_readable(ink, colour, READABLE if level else DIMMED), (budget_ma, level, ink)
        for shade, leds in itertools.product(range(c.RESTING, 32, 2), range(12, 253, 20)):
            eye.canvas.pixels[:] = bytes([c.AMBER + shade] * leds + [0] * (252 - leds))
            assert not unreadable(eye.colours(), READABLE), (budget_ma, shade, leds)


def draw_a_game(canvas, rng, pits, total):
    """Stones shared out at random, with more signs than play ever shows at once."""
    canvas.clear()
    cuts = [0, *sorted(rng.choices(range(total + 1), k=pits - 1)), total]
    for ring, (low, high) in enumerate(itertools.pairwise(cuts)):
        canvas.count(ring, high - low, rng.choice((c.RESTING, 24, c.BRIGHT)))
    for ring, hue in zip(rng.sample(range(pits), 4), (c.CYAN, c.CYAN, c.GREEN, c.RED), strict=True):
        canvas.behind(ring, c.WHOLE, hue + rng.randint(c.FAINT, c.BRIGHT))


@pytest.mark.parametrize("layout", SHIPPED)
def test_counts_and_signs_are_readable_together(layout):
    eye = Onlooker(board_of(layout))
    rng = random.Random(layout)
    for level, _ in itertools.product(LEVELS, range(40)):
        eye.canvas.set_light(level)
        draw_a_game(eye.canvas, rng, min(20, eye.board.rings), rng.randint(0, 180))
        assert not unreadable(eye.colours(), READABLE if level else DIMMED, eye.curves)


@pytest.mark.parametrize("light", [1, 5])
def test_the_fullest_menu_and_a_move_are_readable_on_usb(light):
    rig = Rig(layout_table("oval"))
    player = Player(rig, rig.board, Setup())
    rig.run(1000)
    rig.app.store.session.settings.light = light

    def tap_and_look(pad):
        player.tap(pad)
        for _ in range(4):
            rig.run(100)
            frame = rig.frame()
            peaks = {max(frame[at : at + 3]) for at in range(0, len(frame), 3)} - {0}
            assert V5[min(peaks)] >= READABLE, pad

    pads = {item: pad for pad, item in menu_pads(rig.board).items()}
    house = player.ring(0, 3)
    for pad in (house, house, house, rig.board.menu_pad):
        tap_and_look(pad)
    for item in ("together", "match", "one tap", "speed", "speed", "rules", "rules", "game", "game", "size"):
        tap_and_look(pads[item])
    for seat in range(5):
        for _ in range(5):
            player.tap(Player(rig, rig.board, Setup("kara", players=5)).ring(seat, 3))
    tap_and_look(pads["touch"])


def test_signs_are_dimmed_before_counts():
    assert c.GREEN == FIRST_SIGN_INK
    eye = Onlooker(board_of())
    eye.canvas.set_light(5)
    eye.canvas.pixels[:] = bytes([c.BLUE + c.BRIGHT] * 80 + [c.GREEN + c.BRIGHT] * 80 + [0] * 92)
    colours = eye.colours()
    assert 7 <= max(colours[c.GREEN + c.BRIGHT]) < max(colours[c.BLUE + c.BRIGHT]) < 24
    eye.canvas.pixels[:] = bytes([c.AMBER + c.BRIGHT] * 228 + [c.CYAN + c.BRIGHT] * 24)
    assert eye.colours() == {c.AMBER + c.BRIGHT: (7, 3, 0), c.CYAN + c.BRIGHT: (0, 5, 5)}


@pytest.mark.parametrize(("budget_ma", "amber"), [(385, (7, 3, 0)), (370, (5, 3, 0)), (362, (3, 3, 0))])
def test_what_a_small_budget_gets_at_the_start_of_sungka(budget_ma, amber):
    eye = Onlooker(board_of(budget_ma=budget_ma))
    eye.canvas.set_light(4)
    for ring in range(16):
        eye.canvas.count(ring, 7 if ring < 14 else 0, c.RESTING)
    assert eye.colours()[c.AMBER + c.RESTING] == amber


def test_the_least_budget_puts_no_dot_out():
    eye = Onlooker(board_of(budget_ma=362))
    eye.canvas.set_light(5)
    for count in range(256):
        for colour in eye.everywhere(count, c.BRIGHT).values():
            assert V5[max(colour)] >= DIMMED and not {1, 2} & set(colour)


def resting_amber(budget_ma, level):
    """As sent at the start of Sungka."""
    eye = Onlooker(board_of(budget_ma=budget_ma))
    eye.canvas.set_light(level)
    for ring in range(14):
        eye.canvas.count(ring, 7, c.RESTING)
    return eye.colours()[c.AMBER + c.RESTING][0]


def test_a_larger_budget_gives_a_brighter_board():
    tops = [resting_amber(budget_ma, 5) for budget_ma in range(500, 5001, 500)]
    assert tops == sorted(set(tops))
    for level in range(1, 6):
        reds = [resting_amber(budget_ma, level) for budget_ma in range(400, 5001, 20)]
        assert reds == sorted(reds)
        assert resting_amber(5000, level) > 1.5 * resting_amber(1500, level)


@pytest.mark.parametrize(
    ("budget_ma", "levels"), [(400, 1), (450, 2), (500, 3), (600, 4), (700, 5), (5000, 5)]
)
def test_light_levels_says_how_many_differ(budget_ma, levels):
    reds = [resting_amber(budget_ma, level) for level in LEVELS]
    assert c.Canvas(board_of(budget_ma=budget_ma), with_palette=False).light_levels == levels
    assert all(5 * high >= 6 * low for low, high in itertools.pairwise(reds[: levels + 1]))
    assert set(reds[levels:]) == {reds[levels]}
