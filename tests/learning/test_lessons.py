import pytest

from boards import CROSS, game_of, in_menu, item_ring, layout_table, restart
from portable.games import rings_should_show
from portable.learner import follow_the_green, invitations
from sungkaan.learning.lessons import LESSONS, exercise_for
from sungkaan.rules import GAMES, Setup

TOPICS = {
    "sungka": "sowing again relay hantuk lap saka saka counting counting winning",
    "sungka-modern": "sowing again relay hantuk lap counting counting winning",
    "kara": "sowing eating eating counting counting winning",
    "kara-davies": "sowing eating eating counting counting winning",
    "kalah": "sowing again hantuk lap counting counting winning",
    "oware": "sowing eating counting counting winning",
}


def take_the_lessons(player):
    """The topics that were solved, in order, and the time taken."""
    app, solved = player.device.app, {}

    def is_done():
        lesson = app.describe().get("lesson")
        if lesson and lesson["state"] == "solved":
            solved[lesson["number"]] = lesson["topic"]
        return bool(solved) and not lesson

    spent_ms = follow_the_green(player, is_done)
    return " ".join(solved.values()), spent_ms


@pytest.mark.parametrize("game", TOPICS)
def test_following_the_green_completes_every_lesson_and_leaves_the_game_alone(sit, game):
    player = sit(Setup(game))
    player.sow(0, 1)
    playing = player.wait()
    in_menu(player, learn=1)
    topics, spent_ms = take_the_lessons(player)
    assert topics == TOPICS[game]
    assert spent_ms < 180_000
    player.device.run(400)
    assert player.read() == playing
    restart(player)
    assert player.read() == playing


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_lessons(game):
    assert len([lesson for lesson in LESSONS if exercise_for(lesson, Setup(game))]) >= 2


@pytest.mark.parametrize(
    ("rules", "untaught"),
    [({"saka": False}, {"saka"}), ({"hantuk": "always"}, set()), ({"ending": "row", "holes": 5}, set())],
)
def test_lessons_follow_the_house_rules(rules, untaught):
    taught = {lesson[0] for lesson in LESSONS if exercise_for(lesson, Setup(match=True, rounds=3, **rules))}
    assert taught == set(TOPICS["sungka"].split()) - untaught


@pytest.mark.parametrize(("layout", "setup"), [("wooden-16", Setup()), ("round-2", Setup("kara", players=2))])
def test_a_new_board_offers_lessons_once_and_they_lead_to_the_game(sit, layout, setup):
    player = sit(layout=layout)
    player.setup = setup
    assert take_the_lessons(player)[0] == TOPICS[setup.game]
    player.device.run(400)
    assert player.read() == rings_should_show(setup.start())
    restart(player)
    assert invitations(player) == []


def test_the_offer_holds_up_nobody_and_goes_with_the_first_move(sit):
    player = sit()
    assert len(invitations(player)) == 1
    player.sow(0, 0)
    assert (player.wait()["stores"], invitations(player)) == ([1, 0], [])


def test_only_the_lit_house_can_be_sown_and_menu_leaves_at_once(sit):
    player = sit()
    player.tap(*invitations(player))
    player.device.run(1000)
    player.tap(player.ring(1, 2))
    assert player.look(player.ring(1, 2)) == CROSS
    player.tap(player.board.menu_pad)
    assert (player.read(), game_of(player).length) == (rings_should_show(Setup().start()), 0)


def test_a_spare_ring_counts_the_lessons_down_and_the_first_tap_shows(sit):
    player = sit()
    (spare,) = invitations(player)
    player.tap(spare)
    player.device.run(1000)
    (house,) = invitations(player)
    assert (player.look(spare).count("c"), "c" in player.look(house)) == (10, False)
    player.tap(house)
    assert "c" in player.look(house) and invitations(player) == [house]


def test_after_the_lessons_of_another_game_the_menu_is_ready_to_start_it(sit):
    player = sit(Setup())
    in_menu(player, game=2, learn=1)
    take_the_lessons(player)
    player.device.run(100)
    assert item_ring(player, "new game") == "g" * 12
    player.tap_item("new game")
    assert game_of(player).setup == Setup("kara", finish="brisk")


def test_they_run_on_micropython(micropython, tmp_path):
    output = micropython(f"""
from portable.learner import *
from sungkaan.rules import Setup
from sungkaan_sim.player import Player
from sungkaan_sim.rig import Rig
rig = Rig({layout_table("oval")!r}, {str(tmp_path)!r})
rig.run(600)
player = Player(rig, rig.board, Setup())
follow_the_green(player, lambda: rig.app.store.session.settings.lessons)
player.tap(rig.board.menu_pad)
player.tap_item("learn")
rig.run(1000)
print(rig.app.shell.screen.name, rig.app.describe()["lesson"]["of"])
""")
    assert output.split() == ["puzzle", "40"]
