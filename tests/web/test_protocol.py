"""The serial protocol of docs/protocol.md, on a port that is as harsh as a Pico's."""

import json
import random
import re
from itertools import pairwise

import pytest

from boards import game_of, layout_table, record_of
from questions import ask
from sungkaan.rules import Setup, record
from sungkaan.usb.conversation import Conversation
from sungkaan.usb.report import MOVES_AN_ANSWER
from sungkaan_sim.rig import Rig
from sungkaan_sim.serial_port import FIFO_BYTES, STALL_US
from sungkaan_sim.web.asker import Asker
from sungkaan_tools.games.records import parse_record
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.starting import starting_files, write_files


def longest_frame_gap_ms(rig, each_frame):
    times = []
    for _ in range(60):
        each_frame()
        frames = rig.chain.frames
        while rig.chain.frames == frames:
            rig.run(1)
        times.append(rig.pico.now_us)
    return max(later - earlier for earlier, later in pairwise(times)) / 1000


def test_the_port_stalls_a_careless_writer(sit):
    pico = sit().device.pico
    pico.serial.write(bytes(1000))  # with nobody there, old bytes are overwritten
    pico.serial.open()
    assert len(pico.serial.receive()) == FIFO_BYTES and not pico.serial.stalls
    pico.serial.write(bytes(FIFO_BYTES - 1))
    before_us = pico.now_us
    assert pico.serial.is_writable()
    pico.serial.write(b"ab")
    assert pico.now_us - before_us >= STALL_US


def test_the_board_speaks_only_when_asked_and_sees_ctrl_c_behind_any_noise(sit):
    player = sit()
    port = player.device.pico.serial
    port.open()
    port.send(bytes(random.Random(1).choices(range(4, 256), k=2000)) + b"\n#?" + b"x" * 300 + b"\n\x03")
    assert not port.interrupted
    player.sow(0, 1)
    player.device.run(600)
    assert port.interrupted and port.receive() == b""


def test_a_question_typed_in_a_terminal(sit):
    rig = sit().device
    rig.pico.serial.open()
    rig.pico.serial.send(b"#?me board\r")
    rig.run(100)
    answer = re.fullmatch(rb"\n#!me \.(.*) \d+\n", rig.pico.serial.receive())
    assert json.loads(answer[1]).items() >= {"protocol": 1, "layout": "oval", "rings": 21}.items()


@pytest.mark.parametrize("question", ["", "dance", "more", "moves x", "moves 1 2 3", "\xff\xfe"])
def test_a_bad_question_gets_an_error_and_the_game_goes_on(sit, question):
    player = sit()
    assert list(ask(player.device, question)) == ["error"]
    assert player.read()["choosing"] == [1]


@pytest.mark.parametrize(("owner", "method"), [(Conversation, "__init__"), (record, "record_lines")])
def test_a_full_heap_costs_an_answer_and_not_the_game(listen, monkeypatch, owner, method):
    def no_room(*_):
        raise MemoryError

    with monkeypatch.context() as patch:
        patch.setattr(owner, method, no_room)
        player = listen(Setup("kalah"))
        player.sow(0, 2)
        assert player.wait()["stores"] == [1, 0] and player.device.follower.record() is None
    player.device.run(2500)
    assert player.device.follower.record() == record_of(player)


def test_on_micropython_no_answer_needs_a_large_hole_in_the_heap(on_a_small_heap, tmp_path):
    said = on_a_small_heap(
        f"""
from sungkaan_sim.rig import Rig
rig = Rig({layout_table("oval")!r}, {str(tmp_path)!r})
port = rig.pico.serial
port.open()
port.send(b"#?me board\\n")
rig.run(1000)
port.receive()
def say_answer(question):
    while True:
        port.send(b"#?me " + question + b"\\n")
        rig.app.serial.drain()
        while rig.app._answer():
            pass
        piece = port.receive().split(b" ", 1)[1].rsplit(b" ", 1)[0]
        print(piece[1:].decode(), end="" if piece.startswith(b"+") else "\\n")
        if piece.startswith(b"."):
            return
        question = b"more"
def has_a_hole(size):
    try:
        return bool(bytes(size))
    except MemoryError:
        return False
def ask_all():
    for question in (b"light", b"state"):
        say_answer(question)
ask_all()
def take_holes(size):
    for place in range(len(blocks)):
        if blocks[place] is None and has_a_hole(size):
            blocks[place] = bytes(400)
blocks = [None] * 1000
take_holes(450)
for place in range(0, len(blocks), 2):
    blocks[place] = None
take_holes(700)
print(int(has_a_hole(700)))
ask_all()
""",
        "500K",
    )
    light, state, has_a_hole, *afterwards = map(json.loads, said.splitlines())
    assert len(light["frame"]) > 1000 and not has_a_hole and afterwards == [light, state]


def test_only_what_has_changed_is_sent(sit):
    player, asker = sit(), Asker()
    assert ask(player.device, "state", asker)["chosen"] == [None, None]
    assert ask(player.device, "changes", asker) == {}
    player.tap(player.ring(0, 2))
    assert ask(player.device, "changes", asker) == {"chosen": [2, None]}


@pytest.mark.parametrize("token", ["the last ticket", "a count", "the same word"])
def test_an_asker_who_stops_reading_never_stalls_the_board(sit, token):
    rig = sit().device
    port = rig.pico.serial
    port.open()
    port.send(b"#?me light\n")
    rig.run(40)
    heard = port.receive()
    rig.run(100)
    ticket = int((heard + port.receive()).split()[-1])
    tokens = {"the last ticket": [ticket] * 60, "a count": range(ticket, ticket + 60)}.get(token, ["me"] * 60)
    questions = (f"#?{token} light\n".encode() for token in tokens)
    assert longest_frame_gap_ms(rig, lambda: port.send(next(questions))) < 22
    assert not port.is_writable() and port.stalls == 0
    assert ask(rig, "board")["layout"] == "oval"  # and the stale bytes mislead no later asker


def test_a_port_that_is_suspended_stalls_the_board_once_at_most(sit):
    """The poll then says that there is room, though there is none."""
    rig = sit().device
    port = rig.pico.serial
    port.open()
    while port.is_writable():
        port.send(b"#?me light\n")
        rig.run(100)
    port.is_suspended = True
    assert longest_frame_gap_ms(rig, lambda: None) < 22 and port.stalls == 0
    port.send(b"#?me light\n")  # the last thing that it sent
    rig.run(3000)
    assert port.stalls == 1


@pytest.mark.parametrize("frames_are_late", [False, True])
@pytest.mark.slow
def test_neither_an_eager_asker_nor_late_frames_starve_any_work(sit, monkeypatch, frames_are_late):
    player = sit(Setup("kalah"), seats=(0, 3), metered=True)
    rig, show = player.device, player.device.app.leds.show
    if frames_are_late:
        monkeypatch.setattr(
            rig.app.leds, "show", lambda *picture: (show(*picture), rig.pico.pass_time(14_000))
        )
    rig.pico.serial.open()
    heard = []

    def pester(duration_ms):
        for _ in range(duration_ms // 50):
            rig.pico.serial.send(b"#?me state\n")
            rig.run(50)
            heard.append(rig.pico.serial.receive())

    player.sow(0, 0)
    pester(6000)
    assert game_of(player).length > 1
    player.tap(rig.board.menu_pad)
    pester(3000)
    assert rig.app.shell.screen.name == "menu" and not rig.app.store.is_due() and b"#!me" in b"".join(heard)


def test_on_the_largest_board_an_answer_adds_little_to_any_tick(tmp_path):
    layout = load_layout("round-12")
    write_files(tmp_path, starting_files(Setup("kara", players=12)))
    rig, asker = Rig(layout.table(), str(tmp_path), metered=True), Asker()
    rig.run(500)
    rig.longest_tick_us = 0
    rig.run(100)
    frame_us = rig.longest_tick_us
    ask(rig, "state", asker)
    rig.longest_tick_us = 0
    for question in ("state", "changes", "moves 0", "record", "light", "crash"):
        assert "error" not in ask(rig, question, asker)
    assert rig.longest_tick_us < 1.5 * frame_us  # as the meter prices the work


def test_unplugging_at_any_point_of_an_answer(sit):
    rig = sit().device
    port = rig.pico.serial
    for cut_ms in range(4, 100, 12):
        asker = Asker()
        asker.ask("state")
        for _ in range(cut_ms // 4):
            port.send(asker.take_outgoing())
            rig.run(4)
            asker.hear(port.receive())
        port.send(b"#?half a que")
        port.unplug()
        rig.run(50)
        assert ask(rig, "state")["pits"] == [7] * 7 + [0] + [7] * 7 + [0]
    assert port.stalls == 0


def test_the_moves_follow_an_undo_that_nobody_saw(listen):
    player = listen(Setup("kalah"))
    device = player.device
    for house in (2, 0):
        player.sow(0, house)
        player.wait()
    assert device.panel()["has_record"] and device.follower.moves == bytes([2, 0])
    player.device = device.rig  # the asker looks away, and the list comes back to the same length
    player.tap(player.board.undo_pad)
    player.sow(0, 5)
    player.wait()
    player.device = device
    device.panel()
    assert device.follower.moves == bytes([2, 5])
    assert device.follower.record() == record_of(player)


def test_a_long_games_record_is_whole_even_beyond_the_reach_of_undo(sit, listen):
    player = listen(Setup(together=True, match=True))
    rig, game, dice = player.device.rig, game_of(player), random.Random(3)
    position = game.position
    position.listener = None
    while not game.earliest:
        mover = next(player for player in (0, 1) if position.may_choose(player))
        before = position.copy()
        house = dice.choice(position.legal_moves(mover))
        before.play(house, mover)
        if before.is_over():  # keep the match going by taking a few moves back
            game.rewind(game.length - 30)
            position = game.position
            continue
        game.lift(house, mover)
        while position.is_moving():
            position.step()
        while game.length % 16 == 0 and rig.app.store.work():
            pass
    rig.app.shell.home.settle()
    player.device.live.pull_the_plug()
    assert game.length > 10 * MOVES_AN_ANSWER and player.device.follower.record() is None
    player.device.run(2000)
    text = player.device.follower.record()
    assert text == record_of(player)
    assert len(parse_record(text).moves) == game_of(player).length >= game.length - 16


def test_on_micropython_it_costs_nothing_until_it_is_asked(micropython):
    said = micropython(f"""
import micropython, sys
from sungkaan_sim.rig import Rig
rig = Rig({layout_table("oval")!r})
port, line, busy = rig.pico.serial, rig.app.serial, None
rig.run(500)
port.open()
port.send(b"noise\\n#!echo\\r" * 38)
micropython.heap_lock()
line.drain()
busy = rig.app._answer()
micropython.heap_unlock()
assert len(port.waiting) < 38 * 13 and not busy and "sungkaan.usb.report" not in sys.modules
rig.run(200)
for question in ("board", "state", "light", "crash", "record", "moves 0"):
    token, answer = b"me", b""
    while True:
        port.send(b"#?" + token + b" " + question.encode() + b"\\n")
        rig.run(100)
        piece, token = port.receive().strip().split(b" ", 1)[1].rsplit(b" ", 1)
        answer, question = answer + piece[1:], "more"
        if piece.startswith(b"."):
            break
    print(answer.decode())
""")
    answers = [json.loads(line) for line in said.splitlines()]
    assert len(answers) == 6 and not any("error" in answer for answer in answers)
    assert answers[1]["choosing"] == [0] and answers[1]["game"]["title"] == "Sungka"
