"""Holds the engine to the rules core, and gives its choices in a form that interpreters can compare."""

from array import array

from sungkaan.engine import kernel
from sungkaan.rng import Random
from sungkaan.rules import Setup
from sungkaan.rules import position as p

SETUPS = (
    Setup("sungka"),
    Setup("sungka", 5, together=True, match=True),
    Setup("sungka", stones=18, first=1, together=True),
    Setup("sungka-modern", together=True),
    Setup("sungka-modern", 5, stones=25),
    Setup("sungka-modern", stones=2, together=True, match=True),
    Setup("sungka", 5, stones=1, together=True, match=True),
    Setup("kalah"),
    Setup("kalah", 7, stones=18, first=1),
    Setup("kalah", 2, stones=63),
    Setup("kalah", 1, stones=5),
    Setup("kara", players=2),
    Setup("kara", players=2, stones=42),
    Setup("kara", players=3, first=2),
    Setup("kara", players=5, stones=1),
    Setup("kara", players=12),
    Setup("kara-davies", players=2),
    Setup("kara-davies", players=4, stones=21),
    Setup("kara-davies", players=9),
)


def describe(setup):
    options = "-together" * setup.together + "-match" * setup.match
    return f"{setup.game}-{setup.size()}x{setup.stones}{options}"


def choices_in_a_game(setup, seed, most=300):
    """Yields (position, player, house) at each choice of a random game, and then plays it."""
    random = Random(seed)
    position = setup.start()
    for _ in range(most):
        choosers = [player for player in range(setup.players) if position.may_choose(player)]
        if not choosers:
            return
        player = choosers[random.below(len(choosers))]
        houses = position.legal_moves(player)
        house = houses[random.below(len(houses))]
        yield position, player, house
        position.play(house, player)


def within_the_round(position, house, player):
    """The position after a move, before any refill for the next round of a match."""
    after = position.copy()
    after.lift(house, player)
    while after.is_moving() and after.data[p.PHASE] != p.ROUND_OVER:
        after.step()
    return after


def round_is_over(position):
    return position.is_over() or position.data[p.PHASE] == p.ROUND_OVER


def margin(position, player):
    stores = [position.data[position.store(other)] for other in range(position.players)]
    return stores.pop(player) - max(stores)


def _without_idle_hand(turn):
    return turn if turn >> 8 & 255 else turn & ~0xFF0000


def check_kernel(setup, seed, most=300):
    """Plays a random game, with the kernel making each move too. Gives the number of moves."""
    state, expected = array("I", range(kernel.STATE_WORDS)), array("I", range(kernel.STATE_WORDS))
    expected[kernel.HOLES] = setup.holes
    row_bytes = 4 if setup.family == "kara" else 8
    count = 0
    for position, player, house in choices_in_a_game(setup, seed, most):
        where = (setup.game, seed, list(position.data), player, house)
        play = kernel.prepare(state, setup, position.data, player, (0,) * 6)
        kernel.load(state, setup, position.data)
        state[kernel.MOVE] = setup.holes - house
        state[kernel.WORK] = 0
        play(state)
        after = within_the_round(position, house, player)
        count += 1
        assert state[kernel.BANKED] == kernel.ZERO + kernel.STONE * margin(after, player), where
        if round_is_over(after):
            assert state[kernel.STAKE] == 0, where
            continue
        banked = sum(after.data[after.store(other)] for other in range(setup.players))
        assert state[kernel.STAKE] == kernel.STONE * (setup.players * setup.holes * setup.stones - banked), (
            where
        )
        assert state[kernel.SWITCHED] == (after.turn() != player), where
        expected[kernel.HERO] = (after.turn() + 1) * row_bytes - 1
        kernel.load(expected, setup, after.data)
        assert state[: kernel.TURN] == expected[: kernel.TURN], where
        assert _without_idle_hand(state[kernel.TURN]) == _without_idle_hand(expected[kernel.TURN]), where
    return count


def choose(thinker, position, player, level, seed, budget=None):
    thinker.start(position, player, level, seed)
    if budget is not None:
        thinker.budget = budget
    while not thinker.think():
        pass
    return thinker.move


def minimax(position, hero, depth, known):
    """The hero's margin after `depth` more moves if all the others oppose them, with nothing pruned."""
    if depth == 0 or round_is_over(position):
        return margin(position, hero)
    key = (bytes(position.data), depth)
    if key not in known:
        mover = position.turn()
        values = [
            minimax(within_the_round(position, house, mover), hero, depth - 1, known)
            for house in position.legal_moves(mover)
        ]
        known[key] = max(values) if mover == hero else min(values)
    return known[key]


def later_round(game, holes, seed):
    """The start of a match's second round, after any first round that did not end the match."""
    setup = Setup(game, holes, match=True)
    position = setup.start()
    data, total = position.data, 2 * holes * holes
    data[:48] = bytes(48)
    won = holes + Random(seed).below(total - 2 * holes + 1)
    data[position.store(0)], data[position.store(1)] = won, total - won
    data[p.TURN] = data[p.FIRST] = int(2 * won < total)
    data[p.PHASE] = p.ROUND_OVER
    position.step()
    return position


def first_turn_store(thinker, position, level, seed):
    """What the computer has banked after its first turn against random moves. The seed picks its seat too."""
    random = Random(seed)
    seat = seed & 1
    while not round_is_over(position) and not position.data[p.FINISHED] >> seat & 1:
        player = position.turn()
        houses = position.legal_moves(player)
        if player == seat:
            house = choose(thinker, position, player, level, seed)
        else:
            house = houses[random.below(len(houses))]
        position = within_the_round(position, house, player)
    return position.data[position.store(seat)]


def transcript(thinker, budget, moves=8):
    """All that the engine says in the first moves of every kind of game, with each level in its turn."""
    said = []
    for seed, setup in enumerate(SETUPS):
        for position, player, _ in choices_in_a_game(setup, seed, moves):
            level = len(said) % 5 + 1
            choose(thinker, position, player, level, 2**29 - 1 - seed, budget if level > 3 else None)
            said.append([thinker.line(), int(thinker.score() * kernel.STONE), thinker.depth, thinker.nodes])
    return said
