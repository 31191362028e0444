"""The page's review of a finished game, from the server's side. test_review_page.py has the browser's."""

import asyncio
from pathlib import Path

import aiohttp
import pytest

from sungkaan.rules import Setup
from sungkaan_sim.language import ENGLISH
from sungkaan_sim.web.reviewing import Reviewing
from sungkaan_tools.games.records import parse_record
from sungkaan_tools.simulator.reviewer import Reviewer

SETUP = Setup("kalah", holes=2, stones=1)
HOUSES = [1, 0]  # both are player 1's


class Prompted(Reviewer):
    """Says what the test tells it to, in place of thinking."""

    def __init__(self):
        self.reports, self.begun, self.ended = asyncio.Queue(), 0, 0

    async def judge(self, record, seats):
        self.begun += 1
        try:
            while report := await self.reports.get():
                yield report
        finally:
            self.ended += 1

    async def say(self, *reports):
        for report in reports:
            self.reports.put_nowait(report)
        for _ in range(5):
            await asyncio.sleep(0)

    async def finish(self):
        await self.say({"result": {"en": {"moves": HOUSES}}}, None)


def houses(record):
    return [move.house for move in parse_record(record).moves]


@pytest.fixture
def player(listen):
    """One whose game is over."""
    player = listen(SETUP, speed=5)
    for house in HOUSES:
        player.sow(0, house)
        player.wait()
    assert player.device.panel()["can_review"]
    return player


@pytest.fixture
def reviewing(player):
    """Of that game, with its result in."""

    async def review():
        reviewing = Reviewing(player.device.live, reviewer := Prompted())
        reviewing.begin()
        await reviewer.finish()
        return reviewing

    return asyncio.run(review())


def on_the_board(player):
    player.wait()
    player.device.panel()
    return houses(player.device.follower.record() or "game: kalah")


def archived(player):
    assert player.device.live.finish_saving()
    return [houses(path.read_text()) for path in sorted(Path(player.device.folder).glob("games/*.txt"))]


def test_it_begins_once_and_outlasts_an_undo_but_none_begins_in_mid_game(player):
    async def scene():
        reviewing = Reviewing(player.device.live, reviewer := Prompted())
        reviewing.begin()
        reviewing.begin()
        await reviewer.say({"percent": 40})
        assert (reviewing.state["percent"], reviewer.begun) == (40, 1)
        assert reviewing.record() is None and not reviewing.play_on(0)
        player.tap("undo")
        assert on_the_board(player) == HOUSES[:1]
        await reviewer.finish()
        reviewing.cancel()
        assert houses(reviewing.record()) == HOUSES
        (other := Reviewing(player.device.live, reviewer)).begin()
        assert other.state == {}

    asyncio.run(scene())


def test_one_that_is_cancelled_or_breaks_off_can_be_begun_again(player):
    async def scene():
        reviewing = Reviewing(player.device.live, reviewer := Prompted())
        reviewing.begin()
        await reviewer.say()
        reviewing.cancel()
        await reviewer.say()
        assert (reviewing.state, reviewer.ended) == ({}, 1)
        reviewing.begin()
        await reviewer.say(None)
        assert "broke off" in reviewing.told_in(ENGLISH)["failure"]
        reviewing.begin()
        await reviewer.finish()
        assert reviewing.state.keys() == {"game", "result"}

    asyncio.run(scene())


def test_after_two_tries_undo_brings_back_the_finished_game_which_is_recorded_once(player, reviewing):
    assert not reviewing.play_on(-1) and not reviewing.play_on(len(HOUSES))
    assert reviewing.play_on(0) and on_the_board(player) == []
    player.sow(0, 0)
    assert on_the_board(player) == [0]
    assert reviewing.play_on(1) and on_the_board(player) == HOUSES[:1]
    player.tap("undo")
    assert on_the_board(player) == HOUSES
    assert archived(player) == [HOUSES]


def test_playing_on_keeps_a_new_game_behind_undo_and_the_finished_one_in_the_records(player, reviewing):
    player.tap("menu")
    player.tap_item("new game")
    assert on_the_board(player) == []
    player.sow(mover := player.wait()["choosing"][0] - 1, 0)
    assert on_the_board(player) == [0]
    assert reviewing.play_on(1) and on_the_board(player) == HOUSES[:1]
    player.tap("undo")
    assert on_the_board(player) == [0]
    assert player.wait()["choosing"] == [2 - mover]
    assert archived(player) == [HOUSES]


def test_a_board_that_cannot_save_keeps_its_game_and_says_so(player, reviewing, monkeypatch):
    def refuse(*arguments):
        raise OSError("full")

    with monkeypatch.context() as patch:
        patch.setattr(Prompted, "save", refuse)
        reviewing.play_on(1)
    assert "cannot save" in reviewing.told_in(ENGLISH)["failure"] and on_the_board(player) == HOUSES
    reviewing.play_on(1)
    assert "failure" not in reviewing.state and on_the_board(player) == HOUSES[:1]


def test_the_socket_gives_a_real_review_and_the_route_its_record(player, serve):
    address = serve(rig=player.device.rig).address

    async def conversation():
        async with aiohttp.ClientSession(address) as session, session.ws_connect("/socket") as socket:
            assert (await session.get("/reviewed.txt")).status == 404
            while not (await socket.receive_json(timeout=30)).get("panel", {}).get("can_review"):
                pass
            await socket.send_json({"review": True})
            while "percent" in (state := (await socket.receive_json(timeout=30)).get("review", {"percent"})):
                pass
            assert [move["move"] - 1 for move in state["result"]["moves"]] == HOUSES
            assert houses(await (await session.get("/reviewed.txt?moves=1")).text()) == HOUSES[:1]
            for moves in ("2", "-1", "one"):
                assert (await session.get(f"/reviewed.txt?moves={moves}")).status == 404

    asyncio.run(conversation())
