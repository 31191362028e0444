"""What the page says when its server stops or stands still must be what then happens."""

import re
import shlex
import signal

import pytest
from playwright.sync_api import expect

from pages import brightness_at, expect_row, expect_status, house
from simulator_process import running

pytestmark = pytest.mark.slow


def quoted_command(page):
    return shlex.split(re.search("“sungkaan (.*)”", page.locator("#advice").inner_text())[1])


def test_with_saves_the_quoted_command_resumes_the_game_and_the_focus_returns(visit, tmp_path):
    game = ("--game", "kara", "--players", 8, "--layout", "round-8")
    with running("sim", *game, "--saves", tmp_path / "Lola's game", "--port", 0) as (process, address):
        page = visit(address)
        expect(page.get_by_text("will be lost")).to_be_hidden()
        house(page, 1, 1).dblclick()
        expect_status(page, "Sowing…")  # so the move has not been saved yet
        page.locator("#moves").focus()
    assert process.returncode == 0
    expect_status(page, "The simulator has stopped")
    assert brightness_at(page, page.locator("#board")) == 0
    with running(*quoted_command(page)):
        expect_status(page, "Player 2 to move")
        expect(page.locator("#advice")).to_contain_text("Kâra is resumed after move 1.")
        expect(page.locator("#moves li")).to_have_text(["1. P1: 1"])
        expect(page.locator("#moves")).to_be_focused()


def test_without_saves_it_warns_and_the_quoted_command_starts_afresh(visit):
    with running("sim", "--game", "kalah", "--port", 0) as (_, address):
        page = visit(address)
        expect(page.get_by_text("will be lost")).to_be_in_viewport()
        house(page, 1, 1).dblclick()
        expect_status(page, "Player 2 to move")
    expect(page.locator("#advice")).to_contain_text("Its game was not kept.")
    with running(*quoted_command(page)):
        expect_row(page, 1, [4, 4, 4, 4, 4, 4, 0])
        expect(house(page, 1, 1)).to_be_focused()


@pytest.mark.skipif(not hasattr(signal, "SIGSTOP"), reason="Windows cannot pause a process")
def test_a_paused_server_is_noticed_and_no_tap_waits_for_it(visit):
    with running("sim", "--game", "kalah", "--port", 0) as (process, address):
        page = visit(address)
        expect_status(page, "Player 1 to move")
        process.send_signal(signal.SIGSTOP)
        try:
            page.keyboard.type("11")
            expect_status(page, "The server does not answer")
        finally:
            process.send_signal(signal.SIGCONT)
        expect_status(page, "Player 1 to move")
        page.wait_for_timeout(500)
        page.keyboard.type("33")
        expect_row(page, 1, [4, 4, 0, 5, 5, 5, 1])
