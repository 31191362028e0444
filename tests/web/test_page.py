import re

from playwright.sync_api import expect

from boards import ROOT

expect.set_options(timeout=20_000)


def house(page, player, number):
    return page.get_by_label(f"Player {player}, house {number}:")


def expect_row(page, player, counts):
    expect(page.locator("#counts tr").nth(player).locator("td")).to_have_text(
        [str(count) for count in counts]
    )


def expect_status(page, text):
    expect(page.get_by_role("status")).to_have_text(text)


def brightness_at(page, pad):
    """The light that the canvas shows round a pad."""
    return pad.evaluate("""(pad) => {
        const canvas = document.getElementById("lights");
        const [ring, board] = [pad, canvas].map((element) => element.getBoundingClientRect());
        const area = [ring.x - board.x, ring.y - board.y, ring.width, ring.height];
        const pixels = canvas.getContext("2d").getImageData(...area.map((size) => size * devicePixelRatio));
        return pixels.data.reduce((sum, value, index) => sum + (index % 4 === 3 ? value : 0), 0);
    }""")


def test_the_mouse_plays_and_the_game_outlasts_the_plug(open_page):
    page = open_page()
    expect_status(page, "Player 1 to move")
    expect(page.locator("#rules")).to_contain_text("sáka")
    expect(page.locator("#current")).to_have_text(re.compile(r"[34]\d\d of 500 mA"))
    house(page, 1, 1).dblclick()
    expect_row(page, 1, [0, 8, 8, 8, 8, 8, 8, 1])
    expect_status(page, "Player 1 to move")
    assert brightness_at(page, house(page, 1, 2)) > 2 * brightness_at(page, house(page, 1, 1))
    page.get_by_role("button", name="Unplug").click()
    page.reload()
    expect_row(page, 1, [0, 8, 8, 8, 8, 8, 8, 1])


def test_a_touch_screen_chooses_kara_from_the_menu(open_page):
    page = open_page(has_touch=True, viewport={"width": 820, "height": 1100})
    page.get_by_label("menu", exact=True).tap()
    for title in ("Sungka, modern", "Kâra"):
        page.get_by_label("game", exact=True).tap()
        expect(page.locator("#game")).to_have_text(title)
    page.get_by_label("new game").tap()
    for _ in range(2):
        house(page, 1, 3).tap()
    expect_status(page, "Player 2 to move")
    expect_row(page, 4, [8, 7, 7, 0])


def test_the_keyboard_plays_a_game_to_its_end(open_page):
    page = open_page("--game", "kalah", "--holes", 2, "--stones", 1)
    expect_status(page, "Player 1 to move")
    for key in "11":
        page.keyboard.press(key)
    expect_status(page, "Player 2 to move")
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


def test_text_from_a_layout_stays_text(open_page, tmp_path):
    name = "<img src=x> & co"
    source = (ROOT / "hardware/layouts/oval.toml").read_text(encoding="utf-8")
    (tmp_path / "own.toml").write_text(source.replace("store 1", name), encoding="utf-8")
    page = open_page("--layout", tmp_path / "own.toml")
    expect(page.get_by_label(name)).to_have_count(1)
    expect(page.locator("img")).to_have_count(0)
