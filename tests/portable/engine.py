"""Holds the engine to the rules core, and gives its choices in a form that interpreters can compare."""

from array import array

from sungkaan.engine import ADAPTIVE, kernel, new_opinion
from sungkaan.rng import Random
from sungkaan.rules import GAMES, Setup, variant
from sungkaan.rules import position as p
from sungkaan.rules.options import HOUSE_RULES, MATCH_RULES, most_stones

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
    Setup("oware"),
    Setup("oware", stones=21, first=1),
    Setup("oware", stones=1),
    Setup("oware", finish="brisk", position=bytes((1, 1, 0, 0, 1, 2, 20, 0, 0, 0, 0, 0, 0, 23))),
    Setup("kara", players=2, finish="brisk"),
    Setup("kara", players=9, stones=2, finish="brisk"),
    Setup("kalah", 3, hantuk="always"),
    Setup("sungka", together=True, match=True, hantuk="always", ending="row"),
    Setup("sungka", saka=False, position=bytes((0, 3, 1, 90, 0, 2, 7, 131, 1, 0, 0, 4, 4, 2, 6, 3))),
)
SETUPS += tuple(Setup(game) for game in GAMES if game not in [setup.game for setup in SETUPS])


def describe(setup):
    options = "-together" * setup.together + "-match" * setup.match
    options += "-position" * bool(setup.position) + "-brisk" * (setup.finish == "brisk")
    return f"{setup.game}-{setup.size()}x{setup.stones}{options}"


def house_rule_mixes():
    """Every mix of the options that change how a round is played."""
    mixes = [{}]
    for option, values in (("together", (False, True)), ("match", (False, True))) + HOUSE_RULES:
        if option not in ("direction", "finish") + MATCH_RULES:
            mixes = [dict(mix, **{option: value}) for mix in mixes for value in values]
    return mixes


def random_setup(game, seed, **options):
    """Any size, from full houses or from stones strewn at random."""
    random = Random(seed)
    rules = variant(game)
    options[rules.size_option] = rules.sizes[random.below(len(rules.sizes))]
    usual = Setup(game, **options)
    options["first"] = random.below(usual.players)
    if random.below(2):
        return Setup(game, stones=1 + random.below(min(9, most_stones(usual))), **options)
    while True:
        pits = bytearray(usual.players * (usual.holes + 1))
        for _ in range(1 + random.below((12, 60, 255)[random.below(3)])):
            pits[random.below(len(pits))] += 1
        try:
            return Setup(game, position=bytes(pits), **options)
        except ValueError:  # there is no game to play from there
            pass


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


def _comparable(setup, turn):
    """Less oware's count of plies, and the pit that an empty hand is over."""
    if setup.family == "oware":
        return turn & 0xFFFF
    return turn if turn >> 8 & 255 else turn & ~0xFF0000


def check_kernel(setup, seed, most=300):
    """Plays a random game, with the kernel making each move too. Gives the number of moves."""
    module = kernel.module_for(setup)
    state, expected = array("I", range(kernel.STATE_WORDS)), array("I", range(kernel.STATE_WORDS))

    def kernel_move(position, player, house):
        play = module.prepare(state, position, player, (0,))
        module.load(state, position)
        state[kernel.MOVE] = setup.holes - house
        state[kernel.WORK] = 0
        play(state)

    count = 0
    for position, player, house in choices_in_a_game(setup, seed, most):
        where = (setup.arguments(), list(position.data), player, house)
        for other in range(setup.holes):
            if position.house(player, other) and not position.is_legal(other, player):
                kernel_move(position, player, other)
                assert state[kernel.BANKED] == state[kernel.STAKE] == 0, where
        kernel_move(position, player, house)
        after = within_the_round(position, house, player)
        count += 1
        assert state[kernel.BANKED] == kernel.ZERO + kernel.STONE * margin(after, player), where
        if round_is_over(after):
            assert state[kernel.STAKE] == 0, where
            continue
        banked = sum(after.banked(other) for other in range(setup.players))
        assert state[kernel.STAKE] == kernel.STONE * (setup.total_stones() - banked), where
        assert state[kernel.SWITCHED] == (after.turn() != player), where
        module.prepare(expected, after, after.turn(), (0,))
        module.load(expected, after)
        assert state[: kernel.TURN] == expected[: kernel.TURN], where
        assert _comparable(setup, state[kernel.TURN]) == _comparable(setup, expected[kernel.TURN]), where
    return count


def choose(thinker, position, player, level, seed, budget=None, moves_this_turn=0, opinion=None):
    thinker.start(position, player, level, seed, moves_this_turn, opinion)
    if budget is not None:
        thinker.budget = budget
    while not thinker.think():
        pass
    return thinker.move


def minimax(position, hero, depth, known):
    """The hero's margin after `depth` more moves if all the others oppose them, with nothing pruned."""
    if depth == 0 or round_is_over(position):
        return margin(position, hero)
    key = (bytes(position.data), bytes(getattr(position, "trail", b""))[: position.moves_remembered()], depth)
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
    data[p.PHASE], data[18] = p.ROUND_OVER, 1  # the second is the number of rounds played
    position.step()
    return position


def first_turn_store(thinker, position, level, seed):
    """What the computer has banked after its first turn against random moves. The seed picks its seat too."""
    random = Random(seed)
    seat, moves = seed & 1, 0
    while not round_is_over(position) and not position.data[p.FINISHED] >> seat & 1:
        player = position.turn()
        houses = position.legal_moves(player)
        if player == seat:
            house = choose(thinker, position, player, level, seed, moves_this_turn=moves)
            moves += 1
        else:
            house = houses[random.below(len(houses))]
        position = within_the_round(position, house, player)
    return position.data[position.store(seat)]


def transcript(thinker, budget, moves=8):
    """All that the engine says in the first moves of every kind of game, with each level in its turn."""
    said, opinion = [], new_opinion()
    for seed, setup in enumerate(SETUPS):
        thinker.load(setup)
        for position, player, _ in choices_in_a_game(setup, seed, moves):
            level = len(said) % ADAPTIVE + 1
            choose(
                thinker, position, player, level, 2**29 - 1 - seed, budget if level > 3 else None, 0, opinion
            )
            said.append([thinker.line(), int(thinker.score() * kernel.STONE), thinker.depth, thinker.nodes])
    return said
