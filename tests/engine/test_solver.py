"""The solver of Kâra for two agrees with the rules class and with the published margins."""

from random import Random

import pytest

from sungkaan.rules import Setup
from sungkaan.rules import position as p
from sungkaan.rules.kara import Kara
from sungkaan_tools.bench.strength_perfect import trials
from sungkaan_tools.bench.strength_players import at_random
from sungkaan_tools.bench.strength_solver import solve, work_out


def by_the_rules(position, known):
    """Plain minimax to the end of the game."""
    key = bytes(position.data[:8]), position.turn(), position.data[p.QUIET]
    if key not in known:
        mover, known[key] = position.turn(), {}
        for house in position.legal_moves():
            after = position.copy()
            after.play(house)
            if after.is_over():
                known[key][house] = after.banked(mover) - after.banked(1 - mover)
            else:
                best = max(by_the_rules(after, known).values())
                known[key][house] = best if after.turn() == mover else -best
    return known[key]


@pytest.mark.parametrize("game", ["kara", "kara-davies"])
@pytest.mark.parametrize(
    ("pits", "quiet_rounds"),
    [
        ((1, 0, 2, 3, 0, 1, 0, 0), 20),
        ((7, 1, 0, 0, 1, 1, 3, 2), 2),
        pytest.param((2, 1, 1, 0, 1, 1, 1, 2), 20, marks=pytest.mark.slow),
    ],
)
def test_every_position_of_a_small_ending_has_the_margins_of_the_rules(monkeypatch, game, pits, quiet_rounds):
    monkeypatch.setattr(Kara, "most_quiet_rounds", quiet_rounds)
    position, known = Setup(game, position=bytes(pits)).start(), {}
    by_the_rules(position, known)
    solution = work_out(game, 13)
    assert len({margin for margins in known.values() for margin in margins.values()}) > 2
    for key in Random(0).sample(sorted(known), min(200, len(known))):
        position.data[:8], position.data[p.TURN], position.data[p.QUIET] = key
        assert solution.margins(position) == known[key], key


@pytest.mark.parametrize(
    "setup",
    [
        Setup("kara", players=2),
        Setup("kara", stones=1),
        Setup("kara", players=2, stones=1, finish="brisk"),
        Setup("kara-davies", players=2, stones=1),
    ],
)
def test_a_game_that_was_not_solved_is_refused(setup):
    with pytest.raises(ValueError, match="solves only"):
        work_out("kara", 6).margins(setup.start())


def test_the_cache_is_read_unless_it_is_damaged_or_for_other_rules(monkeypatch, tmp_path):
    monkeypatch.setenv("SUNGKAAN_CACHE", str(tmp_path))
    monkeypatch.setattr(Kara, "stones", 1)
    gains = solve("kara").gains.tolist()
    (file,) = tmp_path.iterdir()
    written = file.stat().st_ino
    assert solve("kara").gains.tolist() == gains
    assert file.stat().st_ino == written
    file.write_bytes(file.read_bytes()[:100])
    assert solve("kara").gains.tolist() == gains
    monkeypatch.setattr(Kara, "eaten_counts", (3,))
    assert solve("kara").gains.tolist() != gains


def test_perfect_play_keeps_every_won_position_and_random_play_does_not():
    setup, margins = Setup("kara", players=2, stones=2), work_out("kara", 12).margins

    def perfect(game, seat):
        return max(margins(game.position).items(), key=lambda item: item[1])[0]

    assert all(trial.kept and not any(trial.losses) for trial in trials(setup, margins, perfect, 6))
    lost = [trial for trial in trials(setup, margins, at_random, 10) if not trial.kept]
    assert lost
    assert all(any(trial.losses) for trial in lost)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "margins"), [("kara", [-24, -12, -20]), ("kara-davies", [-12, -2, -12])])
def test_the_margins_from_the_start(game, margins):
    assert work_out(game, 42).margins(Setup(game, players=2).start()) == dict(enumerate(margins))
