"""The server's guards and its starting and stopping, tried on a simulator that the test starts."""

import asyncio
import os
import sys

import aiohttp
import pytest

from simulator_process import running, running_simulator
from sungkaan_sim.web import server

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def address():
    with running_simulator() as address:
        yield address


def talk(conversation):
    async def run():
        async with aiohttp.ClientSession() as session:
            return await conversation(session)

    return asyncio.run(run())


def test_it_listens_on_loopback(address):
    assert address.startswith("http://127.0.0.1:")


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.test"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.test"},
    ],
    ids=str,
)
def test_other_origins_are_refused(address, headers):
    async def conversation(session):
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await session.ws_connect(address + "socket", headers=headers)
        return (await session.get(address, headers=headers)).status

    assert talk(conversation) == 403


@pytest.mark.parametrize(
    "text", ["", "[]", '{"pad": 24, "down": true}', '{"pad": -1, "down": true}', '{"pad": 1}']
)
def test_a_bad_message_is_answered_and_the_socket_stays_open(address, text):
    async def conversation(session):
        async with session.ws_connect(address + "socket") as socket:
            await socket.send_str(text)
            while "error" not in await socket.receive_json(timeout=10):
                pass
            return await socket.receive_json(timeout=10)

    assert "leds" in talk(conversation)


@pytest.mark.parametrize("route", ["", "main.js", "wood.js", "style.css", "icon.svg", "card.pdf"])
def test_each_route_answers(address, route):
    async def conversation(session):
        return (await session.get(address + route)).status

    assert talk(conversation) == 200


@pytest.mark.parametrize("misdeed", ["an oversized message", "freezing"])
def test_a_tab_that_misbehaves_is_dropped_quietly_and_lets_go_of_its_pad(serve, caplog, monkeypatch, misdeed):
    monkeypatch.setattr(server, "_HEARTBEAT_S", 0.3)
    stage = serve()
    touches = []
    stage.board.touch = lambda pad, down: touches.append((pad, down))

    async def conversation(session):
        async with session.ws_connect(stage.address + "socket", autoping=misdeed != "freezing") as socket:
            await socket.send_json({"pad": 3, "down": True})
            if misdeed != "freezing":
                await socket.send_str("x" * 5000)
            async with asyncio.timeout(20):
                while len(touches) < 2:
                    await asyncio.sleep(0.02)

    talk(conversation)
    stage.close()
    assert touches == [(3, True), (3, False)] and caplog.records == []


def test_stopping_hangs_up_on_an_open_tab(serve, caplog):
    stage = serve()

    async def conversation(session):
        async with session.ws_connect(stage.address + "socket") as socket:
            await socket.receive_json(timeout=10)
            await asyncio.to_thread(stage.close)
            async for _ in socket:
                pass
            return socket.closed

    assert talk(conversation) and caplog.records == []


def test_a_busy_port_leaves_nothing_behind(address, sungkaan, tmp_path):
    port = address.rstrip("/").rpartition(":")[2]
    code, _, error = sungkaan("sim", "--game", "kalah", "--saves", tmp_path / "saves", "--port", port)
    assert code == 1 and "try another --port" in error and error.count("\n") == 1
    assert list(tmp_path.iterdir()) == []


def test_a_folder_in_use_or_for_another_layout_is_refused_and_untouched(sungkaan, tmp_path):
    def files():
        return {path: path.read_bytes() for path in tmp_path.rglob("*.sav")}

    with running_simulator("--game", "kara", "--players", 8, "--layout", "round-8", "--saves", tmp_path):
        code, _, error = sungkaan("sim", "--layout", "round-8", "--saves", tmp_path, "--port", 0)
        assert code and "simulator" in error
    before = files()
    code, _, error = sungkaan("sim", "--saves", tmp_path, "--port", 0)
    assert code == 2 and "round-8" in error
    assert files() == before != {}


@pytest.mark.parametrize("option", ["--saves", "--layout", "--leds", "--port"])
def test_a_300_letter_name(sungkaan, option, tmp_path):
    code, _, error = sungkaan("sim", "--port", 0, option, tmp_path / ("n" * 300))
    assert code == 2 and error.count("\n") == 1


def test_the_leds_option_reaches_the_page_and_sigterm_removes_the_temporary_folder(tmp_path):
    async def conversation(session):
        async with session.ws_connect(address + "socket") as socket:
            return (await socket.receive_json(timeout=10))["scene"]["curve"][2]

    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with running("sim", "--port", 0, "--leds", "sk6812", env=environment) as (process, address):
        assert talk(conversation) == pytest.approx(2 / 255)  # a V5 is dark there
        assert list(tmp_path.iterdir())
    assert process.returncode == 0 and not list(tmp_path.iterdir())


def test_without_the_extras_it_plays_and_says_what_the_card_needs():
    extras = ("reportlab", "PIL", "shapely", "ezdxf", "numpy", "tomlkit", "rp2040py")
    start = f"import sys; sys.modules.update(dict.fromkeys({extras})); import sungkaan_tools.commands.watch"
    command = (sys.executable, "-c", f"{start}; import sungkaan_tools.cli as cli; cli.main()")

    async def conversation(session):
        return await (await session.get(address + "card.pdf")).text()

    with running_simulator(command=command) as address:
        assert "--extra card" in talk(conversation)
