import re

import pytest
from playwright.sync_api import expect

from boards import ROOT, layout_table
from pages import (
    DESKTOP,
    SIDEWAYS,
    UPRIGHT,
    brightness_at,
    expect_row,
    expect_status,
    house,
    serious_violations,
)
from simulator_process import running_simulator
from sungkaan.rules import Setup
from sungkaan.ui.shell import Shell
from sungkaan_sim.light import SK6812, V5
from sungkaan_sim.rig import Rig

SCREENS = pytest.mark.parametrize(
    "screen", [UPRIGHT, SIDEWAYS, DESKTOP], ids=["upright", "sideways", "desktop"]
)

pytestmark = pytest.mark.slow


def boxes(page, selector):
    return page.locator(selector).evaluate_all(
        "(all) => all.map((one) => one.getBoundingClientRect().toJSON())"
    )


def middle(box):
    return complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_the_mouse_plays_and_the_game_outlasts_the_plug(serve, visit):
    page = visit(serve(Setup()).address)
    expect_status(page, "Player 1 to move")
    expect(page.locator("#rules")).to_contain_text("sáka")
    expect(page.locator("#rules")).not_to_contain_text("nearest")
    expect(page.locator("#current")).to_have_text(re.compile(r"[34]\d\d of 500 mA"))
    house(page, 1, 1).dblclick()
    expect_row(page, 1, [0, 8, 8, 8, 8, 8, 8, 1])
    expect_status(page, "Player 1 to move")
    expect(page.get_by_role("log")).to_have_text("Player 1 sows 7 from house 1. Player 1 ends in the home.")
    assert brightness_at(page, house(page, 1, 2)) > 2 * brightness_at(page, house(page, 1, 1))
    page.get_by_role("button", name="Unplug").click()
    page.reload()
    expect_row(page, 1, [0, 8, 8, 8, 8, 8, 8, 1])


@pytest.mark.parametrize("screen", [UPRIGHT, DESKTOP], ids=["upright", "desktop"])
def test_a_panel_is_drawn_beside_its_pads_and_either_may_be_clicked(serve, visit, screen):
    page = visit(serve(Setup(), "matrix-8x32").address, **screen)
    expect_status(page, "Player 1 to move")
    house(page, 1, 1).click()
    house(page, 1, 1).locator(".block").click()
    expect_row(page, 1, [0, 8, 8, 8, 8, 8, 8, 1])
    expect_status(page, "Player 1 to move")
    empty, full = (brightness_at(page, house(page, 1, number).locator(".block")) for number in (1, 2))
    assert full > 2 * empty > brightness_at(page, house(page, 1, 2))
    assert serious_violations(page) == []


def test_a_touch_screen_chooses_kara_from_the_menu_whose_captions_show_only_there(serve, visit):
    page = visit(serve().address, **UPRIGHT)
    caption = page.locator("#board").get_by_text("new game")
    expect(caption).to_have_count(0)
    page.get_by_label("menu", exact=True).tap()
    expect(caption).to_be_visible()
    for title in ("Modern Sungka", "Kâra"):
        page.get_by_label("game: ").tap()
        expect_status(page, f"Menu: {title}")
    assert serious_violations(page) == []
    page.get_by_label("new game").tap()
    expect(caption).to_have_count(0)
    for _ in range(2):
        house(page, 1, 3).tap()
    expect_status(page, "Player 2 to move")
    expect_row(page, 4, [8, 7, 7, 0])
    expect(page.locator("#notes")).to_contain_text("rounds left")


def test_the_keyboard_plays_a_game_to_its_end_and_saves_its_record(serve, visit, sungkaan):
    page = visit(serve(Setup("kalah", holes=2, stones=1)).address)
    expect_status(page, "Player 1 to move")
    for key in "11":
        page.keyboard.press(key)
    expect_status(page, "Player 2 to move")
    expect(page.locator("#moves li")).to_have_text(["1. P1: 1"])
    expect(page.locator("#keys")).to_contain_text("1\N{EN DASH}2 a house")
    page.keyboard.press("u")
    expect_row(page, 1, [1, 1, 0])
    house(page, 1, 1).focus()
    for key in ("ArrowRight", "Enter", "Enter"):
        page.keyboard.press(key)
    expect_row(page, 1, [1, 0, 1])
    expect_status(page, "Player 1 to move")
    for key in "11":
        page.keyboard.press(key)
    expect_status(page, "Player 1 wins")
    expect(page.locator("#moves li")).to_have_text(["1. P1: 2", "2. P1: 1"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Save the record").press("Enter")
    code, printed, _ = sungkaan("replay", download.value.path())
    assert code == 0 and "Player 1 wins" in printed


def test_after_a_refusal_the_number_keys_stay_with_the_second_player(serve, visit):
    page = visit(serve(Setup(first=1)).address)
    page.get_by_label("Player 1, house 1:").click()
    page.get_by_text("That house must wait: Player 2 is to move.").wait_for()
    page.keyboard.press("3")
    expect(page.get_by_label("Player 2, house 3: 7, chosen")).to_have_count(1)


@SCREENS
def test_the_board_fits_the_screen_with_controls_for_a_finger(serve, visit, screen):
    page = visit(serve(Setup()).address, **screen)
    width, height = screen["viewport"].values()
    pads = boxes(page, ".pad")
    assert len(pads) == 24 and page.evaluate("document.documentElement.scrollWidth") == width
    assert all(0 <= box["left"] < box["right"] <= width and box["bottom"] <= height for box in pads)
    assert min(min(box["width"], box["height"]) for box in pads + boxes(page, ".actions > :visible")) >= 44
    assert min(abs(middle(one) - middle(other)) for one in pads for other in pads if one != other) >= 44
    assert min(box["height"] for box in boxes(page, ".pad span:not(:empty)")) >= 12
    assert boxes(page, "#advice")[0]["bottom"] <= height
    expect(page.locator(".coins:visible").first).to_be_in_viewport(ratio=1)
    expect(page.locator("#counts" if screen is DESKTOP else "#more")).to_be_in_viewport(ratio=0.7)
    [board] = boxes(page, "#board")
    assert (board["height"] > board["width"]) == (screen is UPRIGHT)

    # Each house bears its number, and the table lies as the board does.
    pits = [(player, number) for player in (1, 2) for number in (1, 7)]
    on_board, in_table = [], []
    for player, number in pits:
        expect(house(page, player, number)).to_have_text(str(number))
        cell = page.locator(f"#counts td[data-player='{player}']", has_text=f"house {number}:")
        on_board.append(middle(house(page, player, number).bounding_box()))
        in_table.append(middle(cell.bounding_box()))

    def bearings(places):
        return [
            (round(a.real) > round(b.real), round(a.imag) > round(b.imag)) for a in places for b in places
        ]

    assert bearings(on_board) == bearings(in_table)
    expect(page.locator("#sides")).to_contain_text(
        f"Player 2 has the {'left' if screen is UPRIGHT else 'top'} row"
    )
    assert serious_violations(page) == []


def test_a_scroll_that_starts_on_a_pad_touches_nothing(serve, visit):
    stage = serve(Setup(), one_tap=True)
    touches = []
    stage.board.touch = lambda pad, down: touches.append((pad, down))
    page = visit(stage.address, **UPRIGHT)
    browser = page.context.new_cdp_session(page)
    for pad in (house(page, 1, 5), page.get_by_label("undo")):
        page.evaluate("scrollTo(0, 0)")
        start = middle(pad.bounding_box())
        for step, kind in enumerate(["touchStart", *["touchMove"] * 5, "touchEnd"]):
            fingers = [] if kind == "touchEnd" else [{"x": start.real, "y": start.imag - 20 * step}]
            browser.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
        assert page.evaluate("scrollY") > 0
    page.keyboard.press("m")
    while len(touches) < 2:
        page.wait_for_timeout(20)
    assert touches == [(21, True), (21, False)]


def test_burnt_houses_are_marked(serve, visit):
    position = bytes([0, 0, 0, 0, 1, 32, 0, 0, 0, 0, 0, 17])
    stage = serve(Setup(position=position, match=True))
    page = visit(stage.address)
    house(page, 1, 5).dblclick()
    expect_status(page, "Player 1 wins the round")
    stage.do(stage.board.advance, 1600)
    page.keyboard.press("1")
    expect(page.get_by_label("Player 2, house 5: burnt")).to_contain_text("\N{MULTIPLICATION SIGN}")
    expect(page.locator("#counts .burnt b")).to_have_text(["burnt"] * 2)
    expect(page.locator("#notes")).to_contain_text("Player 1 with 33, Player 2 with 17")


def test_a_crash_shows_its_traceback(serve, visit, monkeypatch):
    page = visit(serve().address)
    monkeypatch.setattr(Shell, "update", lambda *_: 1 // 0)
    expect_status(page, "The firmware has crashed")
    expect(page.get_by_text(re.compile("Traceback.*ZeroDivisionError", re.S))).to_be_visible()
    assert serious_violations(page) == []


def test_the_wizard_names_its_pad_and_faults_are_alerts(serve, visit):
    rig = Rig(layout_table("oval"), power=False)
    rig.pico.grounded_pins.add(rig.board.self_test_pin)
    del rig.buses[0].devices[0x5B]
    rig.power_on()
    stage = serve(rig=rig)
    page = visit(stage.address)
    expect(page.get_by_role("alert")).to_have_text("No answer from touch sensor B.")
    page.get_by_label("near 2").hover()
    page.mouse.down()
    expect_status(page, "Self-test: the pads")
    stage.do(stage.board.advance, 3100)
    page.mouse.up()
    expect(page.locator("#advice")).to_contain_text("Tap near 1.")


def test_the_jumper_stays_on_through_a_power_cut_until_it_is_taken_off(visit):
    with running_simulator("--self-test") as address:
        page = visit(address, **DESKTOP)
        page.get_by_label("near 2").click()
        expect_status(page, "Self-test: the pads")
        expect(page.locator("#cover .zero:visible")).to_have_count(21)
        page.get_by_role("button", name="Unplug").click()
        expect_status(page, "Self-test: the LEDs")
        page.get_by_role("button", name="jumper", pressed=True).click()
        page.get_by_role("button", name="Unplug").click()
        expect_status(page, "Player 1 to move")


def test_a_dim_board_looks_dim(serve, visit):
    oval, page, lights = layout_table("oval"), None, []
    for table, curve in ((oval, V5), (oval | {"budget_ma": 3000}, V5), (oval, SK6812)):
        stage = serve(rig=Rig(table, curve=curve))
        page = page or visit(stage.address)
        page.goto(stage.address)
        lights.append(brightness_at(page, house(page, 2, 1)))
        stage.close()
    on_usb, on_a_supply, with_linear_leds = lights
    assert 0 < 1.2 * on_usb < min(on_a_supply, with_linear_leds)


def test_the_piezo_is_heard_until_it_is_muted(serve, visit):
    spy = """
        window.heard = [];
        const set = AudioParam.prototype.setValueAtTime;
        AudioParam.prototype.setValueAtTime = function (value, time) {
            if (value > 1) heard.push(value);
            return set.call(this, value, time);
        };"""
    stage = serve(Setup("kalah"))
    page = visit(stage.address, spy)
    house(page, 1, 3).dblclick()
    expect(page.get_by_role("log")).to_contain_text("sows")
    sounded = [hertz for _, hertz in stage.board.rig.pico.tones if hertz]
    assert len(sounded) >= 4 and page.evaluate("heard") == sounded
    page.get_by_role("button", name="Mute").click()
    house(page, 1, 1).dblclick()
    expect_status(page, "Player 2 to move")
    assert page.evaluate("heard") == sounded
    page.reload()
    expect(page.get_by_role("button", name="Mute")).to_have_attribute("aria-pressed", "true")


def test_text_from_a_layout_stays_text(visit, tmp_path):
    name = "<img src=x> & co"
    source = (ROOT / "hardware/layouts/oval.toml").read_text(encoding="utf-8")
    (tmp_path / "own.toml").write_text(source.replace("store 1", name), encoding="utf-8")
    with running_simulator("--layout", tmp_path / "own.toml") as address:
        page = visit(address)
        expect(page.get_by_label(name)).to_have_count(1)
        expect(page.locator("img")).to_have_count(0)
