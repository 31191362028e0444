"""How far apart the coins look. With `-n0 -s` this prints the table of docs/light.md."""

import itertools
from functools import cache

import numpy
import pytest
from colorspacious import cspace_convert

from onlooker import Onlooker, board_of
from sungkaan.ui import canvas as c
from sungkaan_sim.light import SK6812, V5

COINS = {c.AMBER: "amber", c.BLUE: "blue", c.WHITE: "white", c.VIOLET: "violet"}
EYES = ["normal", "protanomaly", "deuteranomaly", "tritanomaly"]

# The SK6812MINI-E: its data sheet's millicandelas, at the usual chromaticities of such red, green and blue.
MINI_E = [(240, 0.700, 0.299), (1045, 0.170, 0.720), (180, 0.135, 0.055)]
MINI_E_XYZ = numpy.array([[mcd * x / y, mcd, mcd * (1 - x - y) / y] for mcd, x, y in MINI_E])
MINI_E_RGB = cspace_convert(MINI_E_XYZ / 1000, "XYZ1", "sRGB1-linear")
# Each layout's LEDs: the curves that they may have, and their three colours in linear sRGB.
LEDS = {"oval": ((V5, SK6812), numpy.eye(3)), "oval-pcb": ((SK6812,), MINI_E_RGB)}


def light_of(colour, curve, primaries):
    return numpy.array([curve[byte] for byte in colour]) @ primaries


def difference(light, eye):
    """Of two dots in CAM02-UCS, with the brighter channel of the pair as the eye's white.

    The simulation is that of Machado, Oliveira and Fernandes (2009), at its full severity.
    """
    seen = light / light.max()
    if eye != "normal":
        seen = cspace_convert(
            seen, {"name": "sRGB1-linear+CVD", "cvd_type": eye, "severity": 100}, "sRGB1-linear"
        )
    first, second = cspace_convert(seen.clip(0, 1), "sRGB1-linear", "CAM02-UCS")
    return numpy.linalg.norm(first - second)


@cache
def coin_pairs(layout):
    """Every two colours that one ring's coins can have, on USB and on the largest budget."""
    pairs = set()
    for budget_ma, level in itertools.product((500, 5000), range(6)):
        eye = Onlooker(board_of(layout, budget_ma=budget_ma))
        eye.canvas.set_light(level)
        for count in (*range(15, 256, 17), 199, 239, 248):
            colours = eye.everywhere(count, c.RESTING)
            pairs.update(itertools.combinations(sorted(colours.items()), 2))
    return pairs


@pytest.mark.parametrize("layout", LEDS)
@pytest.mark.parametrize("eye", EYES)
def test_coins_stay_apart(eye, layout):
    """A difference of 1 can just be seen. Where it is small, shape tells the fifties from blue and amber."""
    curves, primaries = LEDS[layout]
    least = {}
    for ((low, one), (high, other)), curve in itertools.product(coin_pairs(layout), curves):
        coins = COINS[low - low % 32], COINS[high - high % 32]
        apart = difference(numpy.array([light_of(colour, curve, primaries) for colour in (one, other)]), eye)
        least[coins] = min(apart, least.get(coins, apart))
    print(layout, eye, {"-".join(coins): round(apart) for coins, apart in sorted(least.items())})
    for coins, apart in least.items():
        assert apart > (4 if coins in (("amber", "violet"), ("blue", "violet")) else 20), coins


def test_the_circuit_boards_white_is_white_and_equal_bytes_would_not_be():
    def tint(colour):
        light = light_of(colour, SK6812, MINI_E_RGB)
        return difference(numpy.array([light, [light.max()] * 3]), "normal")

    eye = Onlooker(board_of("oval-pcb"))
    assert tint(eye.board.white) < 1 and tint((20, 20, 20)) > 15
    for level in range(6):
        eye.canvas.set_light(level)
        assert tint(eye.everywhere(15, c.RESTING)[c.WHITE + c.RESTING]) < 10, level
