"""What the board reports must be what its rings show, and the page's words must follow from it."""

import random
import re

import pytest

from boards import game_of, layout_table, record_of
from sungkaan.engine import Thinker
from sungkaan.learning.lessons import LESSONS, topic_of
from sungkaan.rules import GAMES, Setup
from sungkaan.ui.shell import IDLE_MS, Shell
from sungkaan_sim.language import ENGLISH, LANGUAGES, language_for, preferred
from sungkaan_sim.rig import Rig
from sungkaan_sim.web.live import LiveBoard
from sungkaan_sim.web.panel import Panel

PAGE = ENGLISH.words["page"]


def start_from(pits, game="sungka", **options):
    return Setup(game, position=bytes(pits), **options)


def last_said(panel):
    return panel["commentary"][-1][1]


def sow(player, seat, house):
    player.sow(seat, house)
    player.wait()
    return player.device.panel()


@pytest.mark.parametrize(
    "setup",
    [
        *(Setup(game, stones=2) for game in GAMES),
        Setup(holes=5, stones=2, together=True, match=True, rounds=2, direction="anticlockwise"),
    ],
    ids=lambda setup: "-".join(map(str, setup.arguments().values())),
)
def test_the_report_equals_the_light_over_a_whole_game(listen, setup):
    player, dice = listen(setup, one_tap=True), random.Random(5)
    while True:
        seen, panel = player.wait(), player.device.panel()
        assert panel["counts"] == [
            [*row, store] for row, store in zip(seen["houses"], seen["stores"], strict=True)
        ]
        assert (panel["choosing"], panel["winners"]) == (seen["choosing"], seen["winners"])
        if seen["winners"]:
            break
        seat = dice.choice(seen["choosing"]) - 1
        player.tap(player.ring(seat, dice.choice(game_of(player).position.legal_moves(seat))))
        if player.read() is None:
            player.tap(player.ring(seat, setup.holes))
    assert panel["rules"] and panel["advice"].startswith(tuple(PAGE["endings"].values()))
    assert player.device.follower.record() == record_of(player)
    assert player.device.pico.serial.stalls == 0


def test_choosing_a_hint_and_a_move_are_told(listen):
    player = listen(start_from([0, 0, 2, 0, 0, 0, 1, 0, 3, 0, 5, 0, 0, 0, 0, 0]), hints=2, hint_level=1)
    player.tap(player.board.hint_pad)
    panel = player.device.panel()
    hinted = panel["hinted"][0]
    assert panel["advice"].startswith(f"The hint for Player 1 is house {hinted + 1}.")
    assert panel["notes"] == ["Player 1 has 1 hint left."]
    player.tap(player.ring(0, 8 - hinted))
    assert player.device.panel()["advice"].startswith(f"Player 1 has chosen house {9 - hinted}.")
    player.tap(player.ring(0, 0))
    player.device.run(1000)  # the cross has gone
    panel = player.device.panel()
    assert panel["refusal"] == "That house is empty." and panel["advice"].startswith("Player 1 has chosen")
    player.tap(player.ring(0, 7))
    assert player.device.panel()["refusal"] == "Sow from a house, not from a home."
    player.device.run(4500)
    assert player.device.panel() == panel | {"refusal": ""}
    player.tap(player.ring(0, 6))
    assert last_said(sow(player, 0, 6)) == "Player 1 sows 1 from house 7. Player 1 ends in the home."
    captures = "Player 1 sows 2 from house 3. Player 1 captures 5 from Player 2's house 3."
    assert last_said(sow(player, 0, 2)) == captures
    player.tap(player.board.undo_pad)
    assert last_said(player.device.panel()) == "Move 2 is taken back."


def test_two_hands_are_told_apart(listen):
    player = listen(Setup(together=True))
    assert player.device.panel()["status"] == "Both players choose"
    panel = sow(player, 0, 0)
    assert last_said(panel) == "Player 1 lifts 7 from house 1, and waits."
    assert (panel["status"], panel["keys"]) == ("Player 2 to move", [1])
    player.tap(player.ring(0, 3))
    assert player.device.panel()["refusal"] == "That house must wait: Player 2 is to move."
    player.device.run(600)
    assert last_said(sow(player, 1, 0)).startswith("Player 2 sows 7 from house 1. Player")


def test_a_replaced_game_is_offered_and_told_when_it_is_back_or_resumed(listen):
    player = listen(Setup("kalah"))
    assert "Undo" not in sow(player, 0, 0)["advice"]
    player.tap("menu")
    player.tap_item("new game", 2)
    panel = player.device.panel()
    assert panel["advice"].endswith("Undo brings back the game before.")
    assert last_said(panel) == "A new game: Kalah."
    player.tap("undo")
    assert player.device.panel()["advice"].startswith("The game before is back: Kalah, after move 1.")
    assert sow(player, 1, 0)["advice"].startswith("Tap a house")
    player.device.live.pull_the_plug()
    assert player.device.panel()["advice"].startswith("Kalah is resumed after move 2.")


def test_karas_lessons_name_the_counts_and_keep_the_games_own_rules(listen):
    player = listen(Setup("kara", finish="brisk"), bookmarks={"kara": 1})
    rules = player.device.panel()["rules"]
    player.tap("menu")
    player.tap_item("learn")
    player.device.run(600)
    panel = player.device.panel()
    assert "2, 4 or 6" in panel["advice"] and panel["rules"] == rules


@pytest.mark.parametrize(
    ("header", "code"),
    [
        ("", "en"),
        ("de, tl;q=0.8, en;q=0.5", "fil"),
        ("en-PH,fil;q=0.9", "en"),
        ("CEB-PH", "ceb"),
        ("*;,-", "en"),
    ],
)
def test_the_language_is_the_browsers_first_that_we_have(header, code):
    assert preferred(header.split(",")).code == code


@pytest.mark.parametrize("code", list(LANGUAGES)[1:])
def test_each_language_has_its_own_words_for_a_move(listen, code):
    player = listen(Setup(match=True))
    english = sow(player, 0, 0)
    panel = player.device.live.picture(language_for(code))["panel"]
    for key in ("status", "advice", "notes", "rules", "signs", "commentary", "names", "store"):
        assert panel[key] and panel[key] != english[key]


def test_thinking_is_told(listen, monkeypatch):
    monkeypatch.setattr(Thinker, "think", lambda _: False)
    player = listen(Setup(first=1), seats=(0, 5))
    assert player.device.panel()["status"] == "Computer 2 (level 5) is thinking…"


def test_every_refusal_and_lesson_has_its_sentence():
    assert set(map(topic_of, LESSONS)) == set(PAGE["topics"]) == set(PAGE["lessons"])
    assert set(re.findall(r'"(.+?)"', Shell.refuse.__doc__)) == set(PAGE["refusals"]) - {"other"}


def test_a_rounds_result_its_standing_and_burnt_houses(listen):
    player = listen(start_from([0, 0, 0, 0, 1, 32, 0, 0, 0, 0, 0, 17], match=True, rounds=3))
    player.sow(0, 4)
    panel = player.device.panel()
    assert (panel["status"], panel["moving"]) == ("Player 1 wins the round", False)
    assert panel["advice"].startswith("The score: Player 1 with 33, Player 2 with 17.")
    player.wait()
    panel = player.device.panel()
    assert panel["open_houses"] == [5, 3]
    assert panel["notes"][0] == "Round 2 of 3. The round began: Player 1 with 33, Player 2 with 17."


def test_the_rounds_left_and_an_agreed_end(listen):
    player = listen(Setup("kara", players=2))
    panel = sow(player, 0, 0)
    assert panel["notes"] == [
        f"{game_of(player).position.rounds_left()} rounds left unless somebody captures.",
        "To agree to stop, tap menu and then stop.",
    ]
    player.stop()
    panel = player.device.panel()
    assert panel["advice"].startswith("The players agreed to stop.")
    assert player.device.follower.record().endswith("moves: 1 stop\n")


def test_the_menu_and_sleep(listen):
    player = listen()
    player.tap(player.board.menu_pad)
    player.tap_item("game")
    player.tap_item("match")
    panel = player.device.panel()
    assert (
        panel["menu"].items() >= {"game": "Modern Sungka", "match": "on", "speed": "3", "learn": ""}.items()
    )
    assert "stop" not in panel["menu"] and panel["status"] == "Menu: Modern Sungka"
    player.tap(player.board.menu_pad)
    player.device.app.shell.update(IDLE_MS)
    assert player.device.panel()["screen"] == "asleep"


@pytest.mark.slow
def test_the_words_alone_lead_through_the_lessons_to_a_puzzle(listen):
    player = listen()
    titles = set()
    for _ in range(2):
        player.tap(player.board.menu_pad)
        player.tap_item("learn")
        while (panel := player.device.panel())["screen"] == "lesson":
            titles.add(panel["status"].partition(": ")[2])
            if asked := re.search(r"Tap .*?(\d)", panel["advice"]):
                player.tap(panel["rings"][0][int(asked[1]) - 1])
    assert titles >= {"sowing", "moving again", "the relay", "capturing", "sáka", "winning"}
    player.device.run(600)
    panel = player.device.panel()
    assert panel["status"].startswith("Puzzle 1 of") and re.match(r"Bank \d+ in one turn", panel["advice"])


def test_each_step_of_the_wizard_has_its_instruction(tmp_path):
    rig = Rig(layout_table("oval"), str(tmp_path), power=False)
    rig.pico.grounded_pins.add(rig.board.self_test_pin)
    rig.power_on()
    live = LiveBoard(rig)

    def tap(pad, hold_ms=100):
        for down, duration_ms in ((True, hold_ms), (False, 300)):
            live.touch(pad, down)
            live.advance(duration_ms)
        return live.picture()["panel"]

    assert live.picture()["panel"]["status"] == "Self-test: the LEDs"
    assert tap(0)["status"] == "Self-test: the pads"
    panel = tap(0, 3200)
    for pad in range(len(rig.board.pad_inputs)):
        assert (panel["asked"], panel["advice"][:10]) == (pad, "Tap {pad}.")
        panel = tap(pad)
    assert panel["status"] == "Wizard: turn the rings"


def test_a_failed_save_and_a_missing_sensor_are_told():
    rig = Rig(layout_table("oval"))  # its flash is full
    live = LiveBoard(rig)
    del rig.buses[0].devices[0x5B]
    rig.app.store.session.settings.speed = 1
    live.advance(2000)
    panel = live.picture()["panel"]
    assert [fault.split(".")[0] for fault in panel["faults"]] == [
        "Saving failed",
        "No answer from touch sensor {sensors}",
    ]
    assert panel["missing_sensors"] == 0b10


def test_a_program_that_runs_the_rig_itself_still_gets_a_current_panel(sit):
    player = sit(Setup("kalah"))
    live = LiveBoard(player.device)
    player.sow(0, 2)
    player.wait()
    assert live.picture()["panel"]["counts"][0] == [4, 4, 0, 5, 5, 5, 1]
    assert Panel(player.device).read()["choosing"] == [1]
