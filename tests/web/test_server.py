"""The server's guards, tried on a simulator that the test starts."""

import asyncio

import aiohttp
import pytest

from simulator_process import running_simulator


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
