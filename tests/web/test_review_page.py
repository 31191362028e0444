"""The review in a browser, on a simulated board and on a watched one."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from cable import Cable
from pages import DESKTOP, UPRIGHT, expect_row, expect_status, house, serious_violations
from simulator_process import running, running_simulator
from sungkaan.rules import Setup

pytestmark = pytest.mark.slow

RECORD = "game: kalah\nholes: 3\nstones: 2\nnames: <i>Ana</i>, Ben\nmoves: 1 2 3 3 1 3 2 3\n"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


@pytest.mark.parametrize("screen", [UPRIGHT, DESKTOP], ids=["upright", "desktop"])
def test_a_move_is_chosen_and_played_on_from_and_undo_brings_the_game_back(visit, tmp_path, screen):
    (path := tmp_path / "game.txt").write_text(RECORD)
    with running_simulator(path) as address:
        page = visit(address, **screen)
        button(page, "Review").click()
        expect(page.locator("#review-summary")).to_have_text("<i>Ana</i> and Ben shared the win, 6-6.")
        expect(page.locator("#deciding small")).to_have_text(["P1 lost 12", "P2 lost 6"])
        expect(page.locator("#exactness")).to_have_text("Every verdict is exact.")
        expect(page.locator("#judgement")).to_contain_text("<i>Ana</i> sowed house 1 and lost exactly 12")
        assert serious_violations(page) == []
        assert page.evaluate("document.documentElement.scrollWidth") == screen["viewport"]["width"]

        plot = page.locator("#plot")
        plot.click(position={"x": plot.bounding_box()["width"] - 2, "y": 40})
        expect(page.locator("#position-title")).to_have_text("Before move 8")
        line, box = (page.locator(part).bounding_box() for part in ("#verdicts :has(:checked)", "#verdicts"))
        assert box["y"] <= line["y"] <= box["y"] + box["height"] - line["height"] + 1
        page.locator("#verdicts label").nth(2).click()
        button(page, "The move before").click()
        expect(page.locator("#position [data-player='1'] b")).to_have_count(4)
        expect(page.locator("#position [data-player='1'][data-house='2'] b")).to_have_text("3")
        expect(page.locator("#position .sown.best")).to_have_attribute("data-house", "2")

        button(page, "Play on from here").click()
        expect_status(page, "Player 2 to move")
        expect_row(page, 1, [0, 3, 3, 0])
        page.get_by_label("undo", exact=True).click()
        expect(page.locator("#moves li")).to_have_count(8)
        with page.expect_download() as download:
            page.get_by_role("link", name="Save the reviewed game").click()
        assert download.value.path().read_text().endswith("moves: 1 2 3 3 1 3 2 3\n")


def test_it_is_offered_after_the_game_and_can_be_cancelled(visit, tmp_path):
    (path := tmp_path / "game.txt").write_text("game: oware\nmoves: 1 2 3 4 5 6 stop\n")
    with running_simulator(path) as address:
        page = visit(address)
        button(page, "Review").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        button(page, "Cancel").click()
        expect(page.locator("#review")).to_be_hidden()
        page.keyboard.press("u")
        expect(house(page, 1, 1)).to_be_enabled()
        expect(button(page, "Review")).to_have_count(0)


def test_a_watched_boards_review_gives_a_record_in_place_of_playing_on(sit, visit):
    player = sit(Setup("kalah", holes=2, stones=1))
    for number in (1, 0):
        player.sow(0, number)
        player.wait()
    with (
        closing(Cable(player.device)) as cable,
        cable.running(),
        running("watch", "--device", cable.name, "--port", 0) as (_, address),
    ):
        page = visit(address)
        button(page, "Review").click()
        page.locator("#verdicts label").last.click()
        expect(button(page, "Play on from here")).to_have_count(0)
        with page.expect_download() as download:
            page.get_by_role("link", name="Save the game to here").click()
        assert download.value.path().read_text().endswith("moves: 2\n")
