"""Remakes the pictures in this folder from the simulator: `uv run --group dev python docs/pictures.py`."""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from reportlab.graphics import renderSVG

from sungkaan_tools.layout import load_layout
from sungkaan_tools.manual.drawings import counts_picture

DOCS = Path(__file__).parent
sys.path.insert(0, str(DOCS.parent / "tests"))

from simulator_process import running_simulator  # noqa: E402

COUNTS = (0, 7, 12, 13, 15, 28, 49, 106, 199, 249)
SCENES = {
    "matrix-8x32.jpg": ("--game sungka --layout matrix-8x32", "1 4 6 2"),
    "oval.jpg": ("--game sungka", "1 4 6 2"),
    "round-8.jpg": ("--game kara --players 8 --layout round-8", "3 1 2 3 3 2 1 3 2 2"),
}


def play(page: Page, keys: list[str]) -> None:
    """The last key only chooses its house, so that the picture shows a preview."""
    status = page.get_by_role("status")
    for key in keys[:-1]:
        status.get_by_text("to move").wait_for(timeout=120_000)
        page.keyboard.press(key)
        page.keyboard.press(key)
        status.get_by_text("Sowing…").wait_for()
    status.get_by_text("to move").wait_for(timeout=120_000)
    page.keyboard.press(keys[-1])
    page.wait_for_timeout(1000)


def main() -> None:
    renderSVG.drawToFile(counts_picture(load_layout("oval").board(), COUNTS), str(DOCS / "counts.svg"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        for name, (options, keys) in SCENES.items():
            with running_simulator(*options.split()) as address:
                page = browser.new_page(viewport={"width": 1440, "height": 800})
                page.goto(address)
                play(page, keys.split())
                page.screenshot(path=DOCS / name, quality=88)
                page.close()


if __name__ == "__main__":
    main()
