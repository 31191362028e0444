import ast
import random
import re

import pytest

from boards import DATA
from layout_samples import EVERY_LAYOUT, ODD_NAME, edited, oddly_named
from sungkaan_tools.layout import load_layout
from sungkaan_tools.layout.round_boards import round_source
from sungkaan_tools.support.errors import BadInput


def test_oval_is_252_leds_and_two_full_sensors_on_usb():
    layout = load_layout("oval")
    board = layout.board()
    assert (layout.leds, layout.supply, board.budget_ma, board.light_ma()) == (252, "usb", 500, 198)
    assert board.sensors == ((0, 0x5A), (0, 0x5B))
    assert sorted(board.pad_inputs) == list(range(24))
    assert board.pad_thresholds == bytes(24)  # automatic
    assert [pad.role for pad in layout.pads[board.menu_pad :]] == ["menu", "undo", "hint"]


def test_the_shipped_round_board_is_the_generated_one():
    assert load_layout("round-8").source == round_source(8)


@pytest.mark.parametrize("players", range(2, 13))
def test_a_round_board_gets_the_supply_and_buses_that_it_needs(players):
    layout = load_layout(f"round-{players}")
    assert layout.leds == 48 * players
    assert layout.supply == ("usb" if players <= 5 else "5v")
    assert len(layout.buses) == (1 if players <= 8 else 2)
    assert layout.board().sizes("kara") == list(range(2, players + 1))


@pytest.mark.parametrize("name", EVERY_LAYOUT)
def test_the_large_copies_of_the_ring_fit_every_board(name):
    assert load_layout(name, ring_mm=50).ring_mm == 50


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("round-1", "2 to 12 players"),
        ("round-13", "2 to 12 players"),
        ("ovel", "use matrix-8x32, oval, .*wooden-16, round-2 to round-12, or a TOML file"),
        ("", "no layout is called ''"),
        ("n" * 300, "cannot read n{300}: "),
        ("\N{CJK UNIFIED IDEOGRAPH-68CB}" * 100, "no layout is called"),
        ("no/such.toml", "cannot read no.such.toml"),
    ],
)
def test_unknown_layouts(name, complaint):
    with pytest.raises(BadInput, match=complaint):
        load_layout(name)


def test_a_pad_overrides_the_board(tmp_path):
    board = load_layout(
        edited(
            tmp_path,
            ('order = "GRB"', 'order = "wrgb"'),
            ("first_led_hour = 0", "first_led_hour = 3"),
            ("pad_mm = 18", "threshold = 11"),
            ('"near 2", ', '"near 2", first_led_hour = 12, threshold = 20,'),
            ('"near 3", ', '"near 3", direction = "anticlockwise",'),
            ("hint = { ", "hint = { threshold = 5, "),
        )
    ).board()
    assert board.led_order == "WRGB"
    assert list(board.ring_turns[:4]) == [3, 0, 15, 3]
    assert list(board.pad_thresholds) == [11, 20, *[11] * 21, 5]


def test_optional_keys_default_to_the_shipped_values(tmp_path):
    lines = (
        'order = "GRB"',
        "ring_mm = 36.8",
        "first_led_hour = 0",
        'direction = "clockwise"',
        "pad_mm = 18",
    )
    path = edited(tmp_path, *((line, "") for line in lines))
    assert load_layout(path) == load_layout("oval")


def test_a_layout_of_the_first_release_opens_whole():
    layout = load_layout(str(DATA / "format-1" / "layout.toml"))
    assert (layout.build, layout.piezo_pin, layout.led_switch_pin) == ("plywood", None, None)
    assert layout.table()["pad_thresholds"] == bytes([8] * 24)
    assert not {"piezo_pin", "led_switch_pin"} & set(layout.table())


def test_the_optional_parts_reach_the_firmware(tmp_path):
    path = edited(
        tmp_path,
        ("pin = 22", "pin = 22\nswitch_pin = 0"),
        ("address = 0x5B", 'chip = "MCP23017", address = 0x25'),
    )
    layout = load_layout(path)
    board = layout.board()
    assert (board.piezo_pin, board.led_switch_pin, board.sensors) == (10, 0, ((0, 0x5A), (0, 0x25)))
    assert [sensor.chip for sensor in layout.sensors] == ["mpr121", "mcp23017"]
    assert layout.sensors[1].straps == {"A0": "3V3", "A1": "GND", "A2": "3V3"}


@pytest.mark.parametrize(("inputs", "active_high"), [("", None), ('inputs = "TTP223", ', 0b10)])
def test_touch_modules_are_active_high_and_buttons_are_not(tmp_path, inputs, active_high):
    expander = ("address = 0x5B", f'chip = "mcp23017", {inputs}address = 0x20')
    assert load_layout(edited(tmp_path, expander)).table().get("active_high") == active_high
    with pytest.raises(BadInput, match="pad 'hint': takes no threshold"):
        load_layout(edited(tmp_path, expander, ("hint = { ", "hint = { threshold = 5, ")))


def test_a_layout_saved_by_notepad_reads_the_same(tmp_path):
    oval = load_layout("oval")
    (tmp_path / "a.toml").write_bytes(oval.source.replace("\n", "\r\n").encode("utf-16"))
    assert load_layout(str(tmp_path / "a.toml")) == oval


def test_pasted_spaces_and_joined_emoji_are_taken(tmp_path):
    name = "Lola \N{WOMAN}\N{ZERO WIDTH JOINER}\N{ARTIST PALETTE}"
    assert load_layout(edited(tmp_path, ('name = "oval"', f'name =\N{NO-BREAK SPACE}"{name}"'))).name == name


def test_text_stays_text_in_the_generated_module(tmp_path):
    layout = load_layout(oddly_named(tmp_path))
    (assignment,) = ast.parse(layout.table_source()).body
    assert ast.literal_eval(assignment.value) == layout.table()
    assert layout.table()["name"] == ODD_NAME


def test_micropython_loads_the_generated_module(tmp_path, micropython):
    layout = load_layout(oddly_named(tmp_path))
    check = (
        "from sungkaan.board import Board\nb = Board(**TABLE)\nprint((list(map(ord, b.name)), b.seatings))"
    )
    printed = ast.literal_eval(micropython(layout.table_source() + check))
    assert printed == ([*map(ord, ODD_NAME)], layout.board().seatings)


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("format = 1", "format = 2\nfuture = 1", "format 2 is newer .* update sungkaan"),
        ("format = 1", 'format = "1"', "format must be 1, not the text '1'; numbers take no quotes"),
        ("format = 1", "", "format is missing"),
        ("format = 1", "format = 1 1", "not valid TOML: .* line 3"),
        ("[power]", "[powr]", "unknown key 'powr'; did you mean 'power'"),
        ("budget_ma", "budget_mA", r"\[power\]: unknown key 'budget_mA'; did you mean 'budget_ma'"),
        ("channel = 1 ", "chanel = 1 ", "ring 'near 2': unknown key 'chanel'; did you mean 'channel'"),
        ("undo = {", "undo = { role = 1,", "pad 'undo': unknown key 'role'; the keys are name, "),
        ("hint = {", "# hint = {", r"\[pads\]: hint is missing"),
        ('name = "near 2",', "", "entry 2 of rings: name is missing"),
        ('"near 2"', '"near\\u0007"', "printable characters"),
        ('"near 2"', '"near 1"', "pad 1 and pad 2 share the name 'near 1'"),
        ('"home"', '"pit"', "ring 'right home': role must be 'house' or 'home' or 'store', not 'pit'"),
        ("x_mm = -112", "x_mm = nan", "ring 'near 2': x_mm must be a number"),
        ("x_mm = -112", 'x_mm = "-112"', "ring 'near 2': x_mm must be a number"),
        (
            "x_mm = -112",
            "x_mm = -140",
            "ring 'near 1' and ring 'near 2' overlap .* 28.0 mm apart and need 39.8",
        ),
        ("y_mm =  14", "y_mm = 0", "pad 'undo' and pad 'hint' overlap"),
        ("x_mm =  222", "x_mm = 260", "ring 'right home' is off the board .* 11.4 mm inwards"),
        ("x_mm = -168", "x_mm = -230", "ring 'near 1' is off the board"),
        ("[600, 300]", "[600, 199]", "540 x 210 mm outline is off the 600 x 199 mm sheet.* at least 200 mm"),
        ("[600, 300]", "600", "sheet_mm must be a width and a height"),
        ("corner_mm = 105", "corner_mm = 106", "corner_mm must be a number from 0 to 105"),
        ("pad_mm = 18", "pad_mm = 21", "pad_mm must be a number from 8 to 20"),
        ("ring_mm = 36.8", "ring_mm = 30", "pad_mm 18 would cover the LEDs"),
        *(
            ("pin = 22", f"pin = {pin}", rf"\[leds\]: pin must be a GPIO .* not {pin}")
            for pin in (23, 24, 25, 29)
        ),
        ("pin = 22", "pin = true", "pin must be a GPIO .* not true"),
        ("pin = 22", "pin = 4", "leds.pin and sda_pin of bus 0 share GPIO 4"),
        ("self_test_pin = 18", "self_test_pin = 14", "safe_mode_pin and jumpers.self_test_pin share GPIO 14"),
        ("sda_pin = 4", "sda_pin = 6", "sda_pin of I2C 0 must be one of 0, 4, 8, 12, 16, 20, 28, not 6"),
        ("scl_pin = 5 },", "scl_pin = 5 }, { i2c = 0, sda_pin = 8, scl_pin = 9 }", "share I2C 0"),
        ("scl_pin = 5 },", "scl_pin = 5 }, { i2c = 1, sda_pin = 6, scl_pin = 7 }", "bus 1 has no sensors"),
        ("0x5B", "0x5A", "sensor 'A' and sensor 'B' share address 0x5A on I2C 0"),
        ("0x5B", "0x5E", "sensor 'B': address must be .* not 0x5E"),
        ("0x5B", "0x20", 'not 0x20; that address needs chip = "mcp23017"'),
        ("address = 0x5B", 'chip = "mcp23017", address = 0x28', "0x20 to 0x27 for an MCP23017, not 0x28$"),
        ("0x5B", '0x5B, inputs = "buttons"', "sensor 'B': inputs is for chip"),
        ("pin = 10", "pin = 22", "leds.pin and sound.pin share GPIO 22"),
        ("pin = 22", "pin = 22\nswitch_pin = 10", "sound.pin and leds.switch_pin share GPIO 10"),
        ("format = 1", 'format = 1\nbuild = "glass"', "build must be 'plywood' or 'wooden' or 'pcb'"),
        ('"B", i2c = 0', '"B", i2c = 1', "sensor 'B' is on I2C 1, which is not in buses"),
        ('"B", i2c', '"A", i2c', "two sensors are called 'A'"),
        ("0x5B },", '0x5B }, { name = "C", i2c = 0, address = 0x5C }', "sensor 'C' has no pads"),
        ('sensor = "A"', 'sensor = "C"', "ring 'near 1': sensor must be 'A' or 'B', not 'C'"),
        ("channel = 1 ", "channel = 0 ", "ring 'near 1' and ring 'near 2' share channel 0 of sensor 'A'"),
        ("channel = 1 ", "channel = 12 ", "ring 'near 2': channel must be a whole number from 0 to 11"),
        ('"GRB"', '"GRR"', "order must hold R, G and B once each"),
        ("pad_mm = 18", "threshold = 256", "threshold must be a whole number from 2 to 255"),
        ("budget_ma = 500", "budget_ma = 250", "budget_ma 250 is too low: .* idles at 302 mA"),
        ("budget_ma = 500", "budget_ma = 361", "the faintest picture takes 362 mA"),
        ("budget_ma = 500", "budget_ma = 501", "more than the 500 mA of USB"),
        ('"home"', '"store"', "two homes or none, not 1: 'left home'"),
        ('"house"', '"store"', "the rows must be equal, but the near one is 'near 2'"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, complaint):
    with pytest.raises(BadInput, match=complaint) as caught:
        load_layout(edited(tmp_path, (old, new)))
    assert "edited.toml" in str(caught.value)


@pytest.mark.parametrize(
    ("base", "changes", "complaint"),
    [
        ("round-8", [('"5v"', '"usb"'), ("2000", "500")], 'needs supply = "5v"'),
        ("round-2", [('"store",', '"house",')], "no game fits"),
        ("round-2", [('"store",', '"home",')] * 2, "must lie to the left and to the right of all the houses"),
        ("round-12", [('"house",', '"store",')], "at most 12 stores, not 13"),
    ],
)
def test_a_board_that_cannot_be_played_is_refused(tmp_path, base, changes, complaint):
    with pytest.raises(BadInput, match=complaint):
        load_layout(edited(tmp_path, *changes, base=base))


def test_a_board_too_small_for_the_menu_is_refused(tmp_path):
    dropped = [(f'{{ name = "{row} {n}"', "#") for row in ("near", "far") for n in (1, 2, 6, 7)]
    with pytest.raises(BadInput, match="6 houses are too few to hold the menu"):
        load_layout(edited(tmp_path, *dropped, base="wooden-16"))


def test_no_wrong_value_gets_past_as_a_crash(tmp_path):
    source = load_layout("round-3").source
    values = list(re.finditer(r'(?<== ) *("[^"]*"|[-\w.]+)', source))
    wrong = (
        "[]",
        "{}",
        "[[1]]",
        '""',
        "-1",
        "1e999",
        "9" * 400,
        "0x" + "f" * 5000,
        "2020-01-01",
        "true",
        "0",
    )
    rng = random.Random(1)
    refused = 0
    for _ in range(300):
        value = rng.choice(values)
        (tmp_path / "a.toml").write_text(
            source[: value.start()] + rng.choice(wrong) + source[value.end() :], "utf-8"
        )
        try:
            load_layout(str(tmp_path / "a.toml")).board()
        except BadInput:
            refused += 1
    assert refused > 250
