"""What a player sees and can do in a game."""

from itertools import pairwise

import pytest

from boards import CROSS, counts, film, game_of, restart
from portable.games import play_by_touch, random_move, rings_should_show
from portable.vectors import arranged
from sungkaan.rng import Random
from sungkaan.rules import Setup
from sungkaan.rules import position as p
from sungkaan.ui.shell import IDLE_MS
from sungkaan_sim.player import stones
from sungkaan_sim.wiring import ring_colours

SPINNING = {"r...r...r...", "..r...r...r."}


def test_power_on_gives_sungka(sit):
    assert sit().read() == {"houses": [[7] * 7] * 2, "stores": [0, 0], "choosing": [1], "winners": []}


def test_only_the_pits_of_the_player_in_turn_breathe(sit):
    player = sit(Setup(first=1))
    levels = [set(), set()]
    for _ in range(20):
        player.device.run(100)
        for seat in range(2):
            levels[seat].add(ring_colours(player.board, player.device.frame(), player.ring(seat, 3))[0][0])
    assert len(levels[0]) == 1
    assert len(levels[1]) > 4
    assert max(levels[1]) > 1.5 * max(levels[0]) and min(levels[1]) >= max(levels[0])


def test_one_tap_previews_and_another_house_changes_the_choice(sit):
    player = sit()
    for house, landing in ((0, player.ring(0, 7)), (2, player.ring(1, 1))):
        player.tap(player.ring(0, house))
        assert player.look(player.ring(0, house)) == "aaaaaaaccccc"
        marked = {ring for frame in film(player, 500) for ring, text in enumerate(frame) if "c" in text[7:9]}
        assert marked == {player.ring(0, house), landing}
    assert game_of(player).length == 0


def test_a_full_house_shows_that_it_is_chosen_by_pulsing(sit):
    player = sit(position=arranged("kara", [[12, 12, 1], [1, 1, 1], [1, 1, 1]]))
    player.tap(player.ring(0, 0))
    chosen, other = set(), set()
    for _ in range(25):
        player.device.run(32)
        for house, levels in enumerate((chosen, other)):
            levels.add(ring_colours(player.board, player.device.frame(), player.ring(0, house))[0][0])
    assert max(chosen) > 3 * min(chosen)
    assert max(other) < 2 * min(other)


def test_stones_travel_one_at_a_time(sit):
    player = sit(Setup("kalah"))
    player.sow(0, 0, skip=False)
    rows = [tuple(stones(frame[player.ring(0, house)]) for house in range(6)) for frame in film(player, 2000)]
    assert list(dict.fromkeys(rows)) == [(0, *[5] * sown, *[4] * (5 - sown)) for sown in range(5)]


def long_relay():
    """A position, and its move of over 100 drops."""
    for seed in range(200):
        position, random = Setup("sungka-modern").start(), Random(seed)
        for _ in range(6):
            house, mover = random_move(position, random)
            before, events = position.copy(), []
            position.listener = lambda event, *_, events=events: events.append(event)
            position.play(house, mover)
            if events.count(p.DROP) > 100:
                return before, mover, house, events.count(p.DROP)
    raise AssertionError


def test_a_long_relay_speeds_up_and_a_touch_skips_it(sit):
    position, mover, house, drops = long_relay()
    took_ms, ends = [], []
    for skip in (False, True):
        player = sit(position=position)
        player.sow(mover, house, skip=skip)
        started_us = player.device.pico.now_us
        ends.append(player.wait())
        took_ms.append((player.device.pico.now_us - started_us) // 1000)
    assert ends[0] == ends[1]
    assert 40 * drops < took_ms[0] < 140 * drops
    assert took_ms[1] < 200


def test_a_touch_meant_to_skip_is_no_move_if_the_stones_stop_first(sit):
    player = sit(Setup("kalah"), one_tap=True)
    player.tap(player.ring(0, 0))
    player.tap(player.ring(1, 0), hold_ms=2500)
    assert (player.read()["choosing"], game_of(player).length) == ([2], 1)


def test_no_ring_flashes_more_than_three_times_a_second_at_the_top_speed(sit):
    position, mover, house, _ = long_relay()
    player = sit(position=position, speed=5, light=5)
    player.sow(mover, house, skip=False)
    light = []
    while not player.read():
        player.device.run(20)
        frame = player.device.frame()
        light.append([sum(frame[36 * ring : 36 * ring + 36]) for ring in range(16)])
    assert len(light) > 150
    for ring in zip(*light, strict=True):
        flashes = [now > 1.5 * before + 10 for before, now in pairwise(ring)]
        assert max(sum(flashes[start : start + 50]) for start in range(len(flashes))) <= 3


@pytest.mark.parametrize("pit", [(1, 2), (0, 7), (0, 1)], ids=["the opponent's", "a home", "an empty house"])
def test_a_refused_touch_is_crossed_out(sit, pit):
    player = sit(position=arranged("sungka", [[3, 0, 3, 3, 3, 3, 3], [3] * 7]))
    before = player.read()
    player.tap(player.ring(*pit))
    assert player.look(player.ring(*pit)) == CROSS
    assert player.wait(1000) == before


def test_undo_with_nothing_to_undo_is_refused_on_the_homes(sit):
    player = sit()
    player.tap(player.board.undo_pad)
    assert [player.look(player.ring(seat, 7)) for seat in range(2)] == [CROSS, CROSS]


def signs(player, pit, duration_ms=4000):
    """The shapes that signs' colours make on one ring, with the counts and cyan left out."""
    texts = (frame[player.ring(*pit)] for frame in film(player, duration_ms))
    return {"".join(letter if letter in "rgv" else "." for letter in text) for text in texts}


@pytest.mark.parametrize(
    ("game", "houses", "house", "pit", "shapes"),
    [
        ("sungka", [[1, 0, 0, 1, 2], [1] * 5], 3, (0, 4), SPINNING),
        ("sungka", [[1, 0, 0, 0, 1], [1] * 5], 0, (1, 3), SPINNING),
        ("kara", [[1, 0, 1], [1, 5, 5]], 2, (1, 0), SPINNING),
        ("sungka", [[1, 0, 0, 0, 1], [1] * 5], 4, (0, 5), {"...ggg......", "......ggg..."}),
    ],
    ids=["saka", "hantuk", "eating", "again"],
)
def test_every_capture_has_one_sign_and_moving_again_another(sit, game, houses, house, pit, shapes):
    player = sit(position=arranged(game, houses))
    player.sow(0, house, skip=False)
    seen = signs(player, pit)
    assert shapes <= seen
    assert len({letter for shape in seen for letter in shape} - {"."}) == 1


@pytest.mark.parametrize(("quiet", "dots"), [(0, 0), (2, 3), (4, 2), (7, 1)])
def test_karas_last_rounds_are_counted_down_in_red(sit, quiet, dots):
    position = arranged("kara", [[1, 0, 0], [1, 0, 0]])
    position.data[p.QUIET] = quiet
    player = sit(position=position)
    assert player.look(player.ring(1, 2)).count("r") == dots
    assert counts(player)[0] == [[1, 0, 0], [1, 0, 0]]


def test_a_rematch_takes_two_taps_and_passes_the_first_move_on(sit):
    player = sit(position=arranged("kara", [[0, 0, 1], [1, 0, 0], [0, 0, 0]], turn=1))
    player.sow(0, 2)
    assert player.wait()["winners"] == [1]
    for _ in range(2):
        player.tap(0)  # too soon: these were meant to skip the last move
    player.device.run(1500)
    player.tap(1)
    player.tap(0)
    assert game_of(player).position.is_over()
    player.tap(0)
    assert player.wait() == rings_should_show(Setup("kara", players=3, first=1).start())


@pytest.mark.parametrize(
    "setup",
    [
        Setup("kara", players=3),
        Setup("sungka", 5, together=True),
        Setup("sungka-modern", 5, 2, 1, 0, True, True),
    ],
    ids=["kara", "together", "match"],
)
@pytest.mark.slow
def test_undo_goes_back_to_the_start_even_across_power_cuts(sit, setup):
    player = sit(setup)
    moves = play_by_touch(player, 5)
    player.device.run(1500)  # no save interrupts the winner's tune
    position, random, history = setup.start(), Random(5), []
    for _ in range(moves):
        history.append(rings_should_show(position))
        position.play(*random_move(position, random))
    while history:
        if len(history) % 7 == 0:
            restart(player)
        player.tap(player.board.undo_pad)
        assert player.wait() == history.pop()


def test_undo_in_mid_move_takes_that_move_back(sit):
    player = sit()
    start = player.read()
    player.sow(0, 3, skip=False)
    player.tap(player.board.undo_pad)
    assert player.read() == start


def test_both_players_open_at_once_and_both_hands_move_together(sit):
    player = sit(Setup(together=True))
    rig, rings = player.device, (player.ring(0, 1), player.ring(1, 1))
    assert player.read()["choosing"] == [1, 2]
    for _ in range(2):
        for change in (rig.press, rig.release):
            for ring in rings:
                change(ring)
            rig.run(64)
    sown = [[stones(frame[player.ring(seat, 3)]) for seat in range(2)] for frame in film(player, 900)]
    assert {tuple(pair) for pair in sown} == {(7, 7), (8, 8)}


def test_a_burnt_house_is_dark_and_refuses_a_touch(sit):
    player = sit(position=arranged("sungka", [[0, 0, 0, 0, 1], [0] * 5], [16, 33], match=True))
    player.sow(0, 4)
    assert player.wait()["houses"] == [[5, 5, 5, 0, 0], [5] * 5]
    restart(player)
    assert player.look(player.ring(0, 4)) == "." * 12
    player.tap(player.ring(0, 4))
    assert player.look(player.ring(0, 4)) == CROSS


def test_an_idle_board_dims_and_the_touch_that_wakes_it_is_no_move(sit):
    player = sit(one_tap=True)
    rig = player.device
    awake = sum(rig.frame())
    rig.app.shell.update(IDLE_MS - 2000)
    rig.run(1000)
    assert sum(rig.frame()) > awake / 2
    rig.run(1000)
    assert sum(rig.frame()) < awake / 2
    assert counts(player) == ([[7] * 7] * 2, [0, 0])
    player.tap(player.ring(0, 0))
    assert (game_of(player).length, sum(rig.frame()) > awake / 2) == (0, True)
    player.tap(player.ring(0, 0))
    assert game_of(player).length == 1


@pytest.mark.parametrize("light", [1, 3])
@pytest.mark.parametrize("stores", [(13, 7), (7, 13), (9, 9)])
def test_the_leaders_home_is_the_brighter_whoever_is_to_move(sit, stores, light):
    player = sit(Setup(position=bytes([4] * 7 + [stores[0]] + [4] * 7 + [stores[1]])), light=light)
    for _ in range(10):
        player.device.run(200)
        frame = player.device.frame()
        first, second = (ring_colours(player.board, frame, player.ring(seat, 7))[0][0] for seat in range(2))
        assert (first >= 2 * second, second >= 2 * first) == (stores[0] > stores[1], stores[1] > stores[0])
        assert player.read()["stores"] == list(stores)
