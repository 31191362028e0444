"""What the copper means for touch, for power and for the case."""

import math
import os
from dataclasses import replace
from pathlib import Path

import pytest
from shapely import LineString, MultiLineString, Point, Polygon, get_coordinates, union_all

from portable.games import play_by_touch
from sungkaan.board import CONTROLLER_MA, DARK_LED_MA
from sungkaan.rules import Setup
from sungkaan.settings import Settings
from sungkaan_sim.light import SK6812
from sungkaan_sim.player import CALIBRATION_MS, Player
from sungkaan_sim.rig import Rig
from sungkaan_sim.wiring import LIGHT_FINGER_FF, Pads
from sungkaan_tools.hardware import fit
from sungkaan_tools.hardware.netlist import LED_SUPPLY
from sungkaan_tools.layout.model import USB_MA
from sungkaan_tools.pcb import estimates, parts
from sungkaan_tools.pcb.design import MOST_MA
from sungkaan_tools.pcb.model import Design, Track
from sungkaan_tools.pcb.pours import courtyard
from sungkaan_tools.simulator.starting import starting_files, write_files

LIBRARIES = Path(os.environ.get("KICAD6_FOOTPRINT_DIR", "/usr/share/kicad/footprints"))
FIRMWARE_WAITS_MS = 50


def lines(design, word):
    return MultiLineString([track.points for track in design.tracks if word in track.net])


def test_every_pad_is_inside_the_range_that_the_firmware_is_tested_for(design):
    for pad in design.layout.pads:
        copper_pf = estimates.copper_pf(design, pad)
        # Even if the copper's figure is out by half.
        assert copper_pf / 1.5 + min(estimates.PIN_PF) >= 12, pad.name
        assert copper_pf * 1.5 + max(estimates.PIN_PF) <= 45, pad.name


def test_a_light_finger_plays_a_game_on_pads_of_these_sizes(design, tmp_path):
    layout, setup = design.layout, Setup("kalah", 3)
    pads = Pads(layout.board(), noise_counts=1, finger_ff=(LIGHT_FINGER_FF, LIGHT_FINGER_FF))
    for number, pad in enumerate(layout.pads):
        sensor, channel = pads.locate(number)
        sensor.pad_ff[channel] = round(1000 * (estimates.copper_pf(design, pad) + max(estimates.PIN_PF)))
    write_files(tmp_path, starting_files(setup, Settings()))
    rig = Rig(layout.table(), str(tmp_path), curve=SK6812, pads=pads)
    rig.run(CALIBRATION_MS)
    assert play_by_touch(Player(rig, rig.board, setup, curve=SK6812), 1) > 3


def test_a_trace_adds_what_a_line_of_its_impedance_would(design):
    """0.2 mm over 1.6 mm of FR-4 is about 145 ohms at 5.7 ps/mm, so 0.039 pF/mm with nothing beside it."""
    pad = design.layout.pads[0]
    more = Track("PAD_B9", "back", 0.2, ((0, 0), (100, 0)))
    longer = replace(design, tracks=[*design.tracks, more])
    assert 3.9 < estimates.copper_pf(longer, pad) - estimates.copper_pf(design, pad) < 5.5


def test_led_data_keeps_away_from_the_pads_and_only_crosses_their_traces(design):
    assert min(estimates.data_gaps_mm(design)) > 6
    data = lines(design, "DATA")
    near_data = data.buffer(3, 2)
    for track in (track for track in design.tracks if track.net.startswith("PAD_")):
        line = LineString(track.points)
        crossings = len(get_coordinates(line.intersection(data)))
        assert crossings <= (2 if track.side == "top" else 0)
        assert line.intersection(near_data).length <= 8 * crossings + 3, track.net


@pytest.mark.parametrize("side", ["top", "back"])
def test_ground_pours_keep_away_from_the_pads(design, side):
    cleared = union_all([Polygon(clearing.points) for clearing in design.clearings if side in clearing.sides])
    for pad in design.layout.pads:
        assert cleared.contains(Point(pad.centre).buffer(design.layout.pad_mm / 2 + 4.4)), pad.name
    traces = [t.points for t in design.tracks if t.net.startswith("PAD_") and t.side == side]
    assert cleared.contains(MultiLineString(traces).buffer(1))


@pytest.mark.parametrize(("supply", "budget_ma"), [("usb", USB_MA), ("5v", MOST_MA)])
def test_the_farthest_led_has_enough_volts_at_the_full_budget(design, supply, budget_ma):
    assert estimates.LEAST_LED_V + 0.4 < estimates.drop(design, supply, budget_ma).left_v < 4.5


def test_the_rails_resistance_is_that_of_its_copper(design):
    """100 mm of 1 mm track in 35 um copper is 49 milliohms."""
    small = Design(design.layout)
    start = small.add("U2", parts.SWITCH, (0, 0), 0, {}).pin("VOUT")
    for number, length_mm in enumerate((30, 100)):
        end = small.add(f"D{number}", parts.LED, (length_mm - 1.6375, -0.2), 0, {}).pin("VDD")
        assert math.dist(start, end) == pytest.approx(length_mm)
        small.route(LED_SUPPLY, 1.0, start, end)
    assert estimates.rail_ohms(small) == pytest.approx(0.049, rel=0.06)


def test_no_track_that_the_whole_current_takes_is_too_narrow(design):
    """Only a stub that ends on a part which draws little may be narrower than the budget needs."""
    light = [
        c
        for c in design.components.values()
        if (c.part.symbol or c.part.name) in ("C", "R", "SK6812MINI-E", "SN74LV1T34")
    ]
    stub_ends = {tuple(round(mm, 4) for mm in c.pin(number)) for c in light for number in c.nets}
    nets = ("VBUS", "VBUS_FUSED", "SUPPLY", "SUPPLY_FUSED", "LED_SOURCE", LED_SUPPLY)
    trunks = [track for track in design.tracks if track.net in nets and track.points[-1] not in stub_ends]
    assert {track.net for track in trunks} == set(nets)
    assert min(estimates.rated_ma(track.width_mm) for track in trunks) >= MOST_MA
    assert estimates.rated_ma(0.254) == pytest.approx(885, rel=0.01)  # IPC-2221's figure for 10 mil


def test_the_leds_start_softly_and_before_data_comes(design):
    assert estimates.rise_ms(design) * 2 < FIRMWARE_WAITS_MS
    dark_ma = CONTROLLER_MA + design.layout.leds * DARK_LED_MA
    assert dark_ma + 2 * estimates.inrush_ma(design) < USB_MA
    assert estimates.rail_farads(design) > design.layout.leds * 100e-9


def test_the_switch_is_used_as_its_data_sheet_allows(design):
    """The TPS22810's: 2 A at most (7.3), and 200 uF at most where QOD is tied to VOUT (9.3.2.2)."""
    switch = design.components["U2"]
    nets = ["LED_SOURCE", "GND", "LED_ON", "RISE", LED_SUPPLY, LED_SUPPLY]
    assert [switch.nets[number] for number in "123456"] == nets
    assert MOST_MA <= 2000
    assert estimates.rail_farads(design) <= 200e-6


def test_the_fuses_have_bournss_lands():
    left, right = parts.SUPPLY_FUSE.footprint.lands
    assert left.size == right.size == (1.5, 3.2)
    assert right.at[0] - left.at[0] - left.size[0] == pytest.approx(2.7)


def test_the_case_is_told_where_things_are(design):
    layout = design.layout
    assert {c.part.symbol for c in design.components.values() if c.part.footprint.on_top} == {"Touch_Pad"}
    fitted = {name: courtyard(c) for name, c in design.components.items() if c.part.listing.number}
    everything = union_all(list(fitted.values()))
    assert all(everything.distance(Point(hole)) >= fit.POST_MM / 2 for hole in fit.holes(layout))
    assert min(layout.edge_distance_mm(x, y) for x, y in fit.outline(layout)) == pytest.approx(14, abs=0.01)


DRAWN_HERE = ("LED_", "Hole_", "Fiducial_", "Fuse_", "Header_", "Socket_")
STANDARD = {
    part.footprint
    for part in vars(parts).values()
    if isinstance(part, parts.Part) and not part.footprint.name.startswith(DRAWN_HERE)
}


@pytest.mark.parametrize("footprint", sorted(STANDARD, key=lambda f: f.name), ids=lambda f: f.name)
def test_a_standard_footprint_is_that_of_kicads_library(footprint, parse, lacking):
    paths = list(LIBRARIES.glob(f"*/{footprint.name}.kicad_mod"))
    if not paths:
        lacking("KiCad 6's footprints are not installed; name their folder in KICAD6_FOOTPRINT_DIR")
    pads = sorted(parse(paths[0].read_text("utf-8")).all("pad"), key=lambda pad: (pad[1], pad.numbers("at")))
    for pad, land in zip(pads, sorted(footprint.lands, key=lambda land: (land.number, land.at)), strict=True):
        assert land.number == pad[1]
        if pad[3] == "custom":  # the sensor's corner lands, which KiCad chamfers and we shorten
            assert land.at == pytest.approx(pad.numbers("at"), abs=0.07)
        else:
            assert (*land.at, *land.size) == pytest.approx(pad.numbers("at") + pad.numbers("size"))
