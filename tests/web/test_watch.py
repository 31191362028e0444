"""`sungkaan watch`, on a simulated board behind a socket. tests/chip/test_watch.py has the emulated chip."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import aiohttp
import pytest
from playwright.sync_api import expect

from boards import layout_table
from cable import Cable
from chains import STARTER
from layout_samples import edited
from pages import brightness_at, expect_row, expect_status, house
from simulator_process import running
from stage import Stage
from sungkaan.panel import rewire
from sungkaan.rules import Setup
from sungkaan_sim.player import Player
from sungkaan_sim.web.watched import WatchedBoard
from sungkaan_tools.commands import watch
from sungkaan_tools.device import remote
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.page import scene


@pytest.mark.slow
def test_it_follows_a_game_and_survives_unplugging_at_either_end(sit, visit):
    rig = sit(Setup("kalah")).device
    with closing(Cable(rig)) as cable, ExitStack() as stack:
        player = Player(cable, rig.board, Setup("kalah"))
        with cable.running():
            process, address = stack.enter_context(running("watch", "--device", cable.name, "--port", 0))
            page = visit(address)
            expect_status(page, "Player 1 to move")
        player.sow(0, 2)
        with cable.running():
            expect(page.get_by_role("log")).to_contain_text("Player 1 sows 4 from house 3.")
            assert brightness_at(page, house(page, 1, 2)) > 2 * brightness_at(page, house(page, 1, 3))
            expect(house(page, 1, 1)).to_be_disabled()
            expect(page.get_by_role("button", name="Unplug")).to_have_count(0)

        cable.pull_out()
        expect_status(page, "The board does not answer")
        rig.power_on()
        with cable.running():
            expect_row(page, 1, [4, 4, 0, 5, 5, 5, 1])
            expect(page.locator("#moves li")).to_have_text(["1. P1: 3"])
            process.kill()
            expect_status(page, "Watching has stopped")
        player.sow(0, 0)
        assert player.wait()["choosing"] == [2]
    assert not rig.pico.serial.interrupted and rig.pico.serial.stalls == 0


@pytest.mark.slow
def test_it_draws_a_panel_as_the_boards_wizard_has_found_it_wired(sit, visit):
    rig = sit(Setup("kalah", holes=2), STARTER).device
    rewire(rig.app.board, 3)
    with (
        closing(Cable(rig)) as cable,
        cable.running(),
        running("watch", "--device", cable.name, "--port", 0) as (_, address),
    ):
        page = visit(address)
        expect_status(page, "Player 1 to move")
        used, unused = (page.locator(f"[data-pad='{pad}'] .block") for pad in (0, 8))
        assert brightness_at(page, used) > 10 * brightness_at(page, unused)


@pytest.mark.slow
def test_with_touch_a_board_with_no_sensors_is_played_from_the_page_and_from_no_other_site(sit, visit):
    rig = sit(Setup("kalah", holes=2, stones=1)).device
    rig.buses[0].devices.clear()
    with (
        closing(Cable(rig)) as cable,
        cable.running(),
        running("watch", "--touch", "--device", cable.name, "--port", 0) as (_, address),
    ):
        page = visit(address)
        expect_status(page, "Player 1 to move")
        for headers in ({"Origin": "https://elsewhere.example"}, {"Host": "elsewhere.example"}):
            assert page.request.get(address + "socket", headers=headers).status == 403
        house(page, 1, 2).dblclick()
        expect_row(page, 1, [1, 0, 1])
        expect_status(page, "Player 1 to move")
        for key in "11":
            page.keyboard.press(key)
        expect_status(page, "Player 1 wins")
        expect(page.get_by_role("alert")).to_be_empty()
        expect(page.get_by_role("button", name="Unplug")).to_have_count(0)


@pytest.mark.parametrize("takes_touches", [False, True])
def test_only_with_touch_does_a_message_reach_the_board_and_none_unplugs_it(sit, takes_touches):
    async def conversation(address):
        async with aiohttp.ClientSession() as session, session.ws_connect(address + "socket") as socket:
            for message in ({"pad": 0, "down": True}, {"pad": 0, "down": False}, {"unplug": True}):
                await socket.send_json(message)
            errors = 0
            while errors < (1 if takes_touches else 3):
                errors += "error" in await socket.receive_json(timeout=10)

    rig = sit(Setup("kalah")).device
    with closing(Cable(rig)) as cable, closing(watch.connect(cable.name)) as connection:
        watched = WatchedBoard(connection, rig.board, takes_touches)
        with closing(Stage(watched, scene(load_layout("oval")))) as stage, ThreadPoolExecutor() as pool:
            cable.run_until(lambda: watched.follower.state)
            pool.submit(asyncio.run, conversation(stage.address)).result()
            rounds = watched.follower.rounds
            cable.run_until(lambda: watched.follower.rounds > rounds + 2)
    assert rig.app.describe()["chosen"][0] == (0 if takes_touches else None)


def refusal(sungkaan, rig, *options):
    with closing(Cable(rig)) as cable, cable.running(), ThreadPoolExecutor() as pool:
        # In a thread, as the browser's driver may have an event loop in this one.
        code, _, error = pool.submit(
            sungkaan, "watch", "--device", cable.name, "--port", 0, *options
        ).result()
    assert error.count("\n") == 1
    return code, error


@pytest.mark.parametrize("options", [(), ("--layout", "oval")])
def test_a_board_with_a_layout_of_its_own_needs_its_file(sit, sungkaan, options):
    code, error = refusal(sungkaan, sit(layout=layout_table("oval") | {"name": "Lola's"}).device, *options)
    assert code == 2 and "Lola's" in error and "--layout" in error


def test_a_board_whose_leds_differ_from_the_shipped_layout_of_its_name_needs_its_file(
    sit, sungkaan, tmp_path
):
    table = load_layout(edited(tmp_path, ("pin = 22", "pin = 22\ncount = 260"))).table()
    code, error = refusal(sungkaan, sit(layout=table).device)
    assert code == 2 and "not laid out" in error


def test_a_board_that_does_not_answer(sit, sungkaan, monkeypatch):
    monkeypatch.setattr(remote, "EMULATED_PATIENCE_S", 0.05)
    rig = sit().device
    rig.interrupt()
    code, error = refusal(sungkaan, rig)
    assert code == 1 and "does not answer" in error
