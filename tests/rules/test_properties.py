import pytest

from portable.games import SETUPS, random_move
from portable.vectors import state
from sungkaan.rng import Random
from sungkaan.rules import Setup
from sungkaan.rules import position as p


@pytest.mark.parametrize("options", [*SETUPS, ("sungka", 7, 2, 18), ("kalah", 1, 2, 127)], ids=str)
def test_games_end_with_every_stone_and_events_add_up_to_each_move(options):
    setup = Setup(*options)
    pits = setup.players * (setup.holes + 1)
    for seed in range(3 if setup.players == 12 else 25):
        random = Random(seed)
        position = setup.start()
        assert len(position.data) <= 64
        board, hands = list(position.data[:pits]), [0] * setup.players
        rounds = []

        def follow(event, player, pit, stones, board=board, hands=hands, position=position, rounds=rounds):
            if event == p.DROP:
                hands[player] -= 1
                board[pit] += 1
            elif event <= p.SWEEP:
                assert board[pit] == stones > 0
                board[pit] = 0
                if event == p.LIFT:
                    hands[player] += stones
                else:
                    board[position.store(player)] += stones
            elif event == p.ROUND:
                assert board == list(position.data[:pits])
                rounds.append(player)

        position.listener = follow
        rounds_played = 0
        for _ in range(1000):
            if position.is_over():
                break
            position.play(*random_move(position, random))
            if rounds:  # the rows have been refilled
                board[:] = position.data[:pits]
                rounds.clear()
                rounds_played += 1
            assert board == list(position.data[:pits])
            assert sum(hands) == sum(position.data[p.HAND : p.HAND + 2])
            assert sum(board) + sum(hands) == setup.players * setup.holes * setup.stones
        if setup.match and not position.is_over():
            assert rounds_played > 20  # between equals a match may go on and on, but each round ends
        else:
            assert position.winners()
            assert position.legal_moves() == []


def test_kalah_agrees_with_open_spiel():
    pyspiel = pytest.importorskip("pyspiel")
    for seed in range(300):
        random = Random(seed)
        ours, theirs = Setup("kalah").start(), pyspiel.load_game("mancala").new_initial_state()
        while not ours.is_over():
            # Their pits 1 to 6 and 8 to 13 are houses, 7 is the first player's store, and 0 the second's.
            assert [int(count) for count in theirs.observation_tensor(0)[:14]] == [
                ours.data[13],
                *ours.data[:13],
            ]
            assert theirs.current_player() == ours.turn()
            assert sorted(theirs.legal_actions()) == [
                7 * ours.turn() + house + 1 for house in ours.legal_moves()
            ]
            house, player = random_move(ours, random)
            ours.play(house)
            theirs.apply_action(7 * player + house + 1)
        assert theirs.is_terminal()
        assert [player for player in range(2) if theirs.returns()[player] >= 0] == ours.winners()


@pytest.mark.parametrize(("house", "player"), [(-1, 0), (7, 0), (0, 1), (0, 2), (0, -1), (0, 255)])
def test_an_illegal_move_changes_nothing(house, player):
    position = Setup().start()
    with pytest.raises(ValueError, match="illegal"):
        position.play(house, player)
    assert state(position) == state(Setup().start())


def test_moves_allocate_nothing(micropython):
    output = micropython("""
import micropython
from portable.games import *
for options in SETUPS:
    position, random = Setup(*options).start(), Random(5)
    position.listener = lambda event, player, pit, stones: None
    while not position.is_over():
        house, player = random_move(position, random)
        micropython.heap_lock()
        position.play(house, player)
        micropython.heap_unlock()
    print(list(position.data))
""")
    expected = []
    for options in SETUPS:
        position, random = Setup(*options).start(), Random(5)
        while not position.is_over():
            position.play(*random_move(position, random))
        expected.append(str(list(position.data)))
    assert output.splitlines() == expected
