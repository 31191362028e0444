from itertools import groupby

import pytest

from boards import CROSS, film, game_of, in_menu, item_ring, layout_table, restart, slow_except
from portable.games import rings_should_show
from portable.learner import follow_the_green, invitations
from sungkaan.learning.lessons import LESSONS, exercise_for, may_follow, shows_its_rule, topic_of
from sungkaan.model.bookmarks import mark
from sungkaan.rules import GAMES, Setup
from sungkaan_sim.player import stones

TOPICS = {
    "sungka": "sowing again relay hantuk lap saka saka together counting counting losing winning",
    "sungka-modern": "sowing again relay hantuk lap together counting counting losing winning",
    "kara": "sowing eating eating eating spared spared eating counting counting losing winning",
    "kara-davies": "sowing eating eating eating spared spared eating counting counting losing winning",
    "kalah": "sowing again hantuk lap counting counting losing winning",
    "oware": "sowing eating counting counting losing winning",
}


def topics_of(setup):
    taught = []
    for lesson in LESSONS:
        exercise = exercise_for(lesson, setup)
        if may_follow(lesson, taught) and exercise and shows_its_rule(exercise):
            taught.append(lesson)
    return list(map(topic_of, taught))


def at_lesson(sit, topic, game="sungka", later=0, **settings):
    """The player has just made its move. `later` is for a topic that has several lessons."""
    player = sit(Setup(game), **settings)
    mark(player.device.app.store.session.settings, game, TOPICS[game].split().index(topic) + later)
    in_menu(player, learn=1)
    follow_the_green(player, lambda: len(getattr(player.device.app.shell.screen, "played", ())))
    return player


def shown(frames, ring):
    """Each picture that the ring showed in turn, and for how many ms."""
    return [(text, 16 * len(list(run))) for text, run in groupby(frame[ring] for frame in frames)]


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


@pytest.mark.parametrize("game", slow_except(TOPICS, "sungka", "kara"))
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
    assert len(topics_of(Setup(game))) >= 2


@pytest.mark.parametrize(
    ("rules", "untaught"),
    [({"saka": False}, {"saka"}), ({"hantuk": "always"}, set()), ({"ending": "row", "holes": 5}, set())],
)
def test_lessons_follow_the_house_rules(rules, untaught):
    taught = topics_of(Setup(match=True, rounds=3, **rules))
    assert taught == [topic for topic in TOPICS["sungka"].split() if topic not in untaught]


@pytest.mark.parametrize("players", [2, 3, 5, 12])
def test_kara_has_all_its_lessons_for_any_number(players):
    assert topics_of(Setup("kara", players=players, finish="brisk")) == TOPICS["kara"].split()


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
    assert (player.look(spare).count("c"), "c" in player.look(house)) == (12, False)
    player.tap(house)
    assert "c" in player.look(house) and invitations(player) == []
    player.device.run(800)
    assert "c" in player.look(house) and invitations(player) == [house]


def test_a_relay_pauses_with_the_lifted_stones_in_the_hands_colour(sit):
    player = at_lesson(sit, "relay")
    pictures = shown(film(player, 3000), player.ring(0, 5))
    assert [text for text, _ in pictures[1:3]] == ["aaaacccccccc", "c" * 12]
    assert pictures[2][1] > 2.5 * pictures[1][1]


def test_the_hand_stays_in_the_house_that_causes_a_hantuk(sit):
    player = at_lesson(sit, "hantuk")
    captures = [frame for frame in film(player, 3000) if "r" in frame[player.ring(1, 1)]]
    assert {frame[player.ring(0, 5)] for frame in captures} == {"a" + "c" * 11} and len(captures) > 60


def test_a_lap_pauses_at_the_home_that_it_skips(sit):
    player = at_lesson(sit, "lap")
    assert dict(shown(film(player, 6000), player.ring(1, 7)))[CROSS] > 1000


@pytest.mark.parametrize(
    ("later", "pictures"),
    [
        (0, ["aaaaaaaaaaaa", "aabbbbbbbbbb", "aa.........b", "aaaccccccccb"]),
        (1, ["aaaaa......b", "wwwww......b", "w..........b", "wccccccccccb"]),
    ],
)
def test_ones_are_seen_to_become_a_coin(sit, later, pictures):
    player = at_lesson(sit, "counting", later=later)
    seen = [text for text, _ in shown(film(player, 5000), player.ring(0, 7))]
    assert [text for text in dict.fromkeys(seen) if text in pictures] == pictures


def test_the_other_player_opens_first_and_both_hands_sow_at_once(sit):
    player = at_lesson(sit, "together")
    assert any(
        frame[player.ring(0, 6)].count("c") == 11 and frame[player.ring(1, 3)].count("c") >= 5
        for frame in film(player, 1500)
    )


def test_a_family_that_opens_in_turns_is_not_taught_to_open_together(sit):
    player = sit(Setup(), opening="turns")
    in_menu(player, learn=1)
    player.device.run(600)
    assert player.device.app.describe()["lesson"]["of"] == len(TOPICS["sungka"].split()) - 1


@pytest.mark.parametrize(("later", "last_house", "eaten"), [(0, 0, 0), (1, 1, 0), (2, 2, 12)])
def test_kara_eats_only_if_a_lap_ends_in_the_third_house(sit, later, last_house, eaten):
    player = at_lesson(sit, "spared", "kara", later)
    screen = player.device.app.shell.screen
    while screen.phase != "solved":
        player.device.run(100)
    player.device.run(100)
    assert player.look(player.ring(0, last_house)).count("c") > 9
    assert stones(player.look(player.ring(0, 3))) == eaten
    assert (player.look(player.ring(1, 1)) == CROSS) == (eaten == 0)


@pytest.mark.parametrize(("topic", "winners"), [("sowing", set()), ("losing", {2}), ("winning", {1})])
def test_a_green_row_means_a_winner_and_nothing_else(sit, topic, winners):
    player, seen = at_lesson(sit, topic), set()
    while player.device.app.shell.screen.phase in ("sowing", "solved"):
        rows = {seat + 1 for seat in range(2) if "g" in player.look(player.ring(seat, 3))}
        seen |= rows
        player.device.run(100)
    assert seen == winners


def test_the_end_of_the_lessons_fills_every_ring(sit):
    player = at_lesson(sit, "winning")
    assert ["g" * 12] * player.board.rings in film(player, 10_000)


def test_each_games_lessons_go_on_where_they_were_left(sit):
    def number_in(game_taps):
        in_menu(player, game=game_taps, learn=1)
        player.device.run(600)
        return player.device.app.describe()["lesson"]["number"]

    player = sit(Setup())
    for game_taps, solved in ((0, 2), (2, 1)):
        assert number_in(game_taps) == 1
        follow_the_green(player, lambda n=solved: player.device.app.describe()["lesson"]["number"] > n)
        player.tap("menu")
    restart(player)
    assert number_in(2) == 2
    player.tap("menu")
    assert number_in(0) == 3


@pytest.mark.slow
def test_after_the_lessons_of_another_game_the_menu_is_ready_to_start_it(sit):
    player = sit(Setup())
    in_menu(player, game=2, learn=1)
    take_the_lessons(player)
    player.device.run(100)
    assert item_ring(player, "new game") == "g" * 12
    player.tap_item("new game")
    assert game_of(player).setup == Setup("kara", finish="brisk")


@pytest.mark.slow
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
rig.run(6000)
player.tap(rig.board.menu_pad)
player.tap_item("learn")
rig.run(1000)
print(rig.app.shell.screen.name, rig.app.describe()["lesson"]["of"])
""")
    assert output.split() == ["puzzle", "40"]
