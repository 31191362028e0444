"""Ways of looking at the page that the browser tests share."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

UPRIGHT = {"viewport": {"width": 390, "height": 720}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {"viewport": {"width": 750, "height": 340}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}


def house(page, player, number):
    return page.get_by_label(f"Player {player}, house {number}:")


def expect_row(page, player, counts):
    """The houses in their order and then the store, as a screen reader hears them."""
    for number, count in enumerate(counts[:-1], 1):
        expect(page.get_by_label(f"Player {player}, house {number}: {count}", exact=True)).to_have_count(1)
    expect(page.locator(f"#counts .store[data-player='{player}'] b")).to_have_text(str(counts[-1]))


def expect_status(page, text):
    expect(page.get_by_role("status")).to_have_text(text)


def serious_violations(page):
    violations = Axe().run(page).response["violations"]
    return [(v["id"], v["nodes"][0]["html"]) for v in violations if v["impact"] in ("serious", "critical")]


def brightness_at(page, part):
    """The light that the canvas shows over a pad, or over the whole board."""
    return part.evaluate("""async (part) => {
        await new Promise(requestAnimationFrame);
        const canvas = document.getElementById("lights");
        const [ring, board] = [part, canvas].map((element) => element.getBoundingClientRect());
        const area = [ring.x - board.x, ring.y - board.y, ring.width, ring.height];
        const pixels = canvas.getContext("2d").getImageData(...area.map((size) => size * devicePixelRatio));
        return pixels.data.reduce((sum, value, index) => sum + (index % 4 === 3 ? value : 0), 0);
    }""")
