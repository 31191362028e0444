"""`sungkaan bench strength`: how well the computer plays. Every figure repeats exactly for a given seed."""

import argparse
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from importlib.util import find_spec
from math import inf
from typing import TypeVar

from tqdm import tqdm

from sungkaan.engine import LEVELS
from sungkaan.engine.thinker import style_for
from sungkaan.rules import GAMES, Setup
from sungkaan_tools.bench import strength_tuning
from sungkaan_tools.bench.strength_adaptive import Adaptive, Watched
from sungkaan_tools.bench.strength_matches import Outcome, Share, first_turns, match, points_by_seat
from sungkaan_tools.bench.strength_perfect import Margins, trials
from sungkaan_tools.bench.strength_players import (
    Engine,
    Player,
    at_random,
    beginner,
    find_micropython,
    greedy,
    open_engine,
    openspiel_mcts,
)
from sungkaan_tools.bench.strength_review import checked_games
from sungkaan_tools.games import options
from sungkaan_tools.support.errors import BadInput

_T = TypeVar("_T")

_GAMES = 200
_CROWD_GAMES = 1000
_CROWD_SIZES = (3, 4, 6)
_TUNING_STEPS = 5000
_TUNING_GAMES = 1000  # weights are worth a few points in a hundred, which fewer games cannot show
_REVIEWED_GAMES = 20  # each takes a whole review, on CPython
_COSTLY_COUNTERS = 6
_ENDLESS = 10**12  # a budget that only a solved game ends

_TWO_PLAYER_GAMES = [Setup(game, players=2) for game in GAMES]
_AGAINST_GREEDY = {"sungka": 0.95, "sungka-modern": 0.95, "kara": 0.90}
_LADDER_STEPS = {"kalah": 0.60}
_FIRST_TURN_STONES = {"sungka-modern": 80}  # the least that level 5 should bank when it begins
_ADAPTIVE_GAMES = [Setup("sungka"), Setup("kara", players=2)]  # those with a target
_SOLVED_GAMES = [Setup("kara", players=2), Setup("kara-davies", players=2)]
_VARIETY_GAMES = [Setup("kalah"), Setup("oware", finish="brisk")]
_FAIR_SHARE = (0.40, 0.60)
# The first player's margin in Kalah with perfect play, by houses, for 1, 2, 3... stones a house.
KALAH_MARGINS = {4: (2, 6, 6, 2), 5: (0, 2, 6), 6: (2, 6)}


def _name(setup: Setup) -> str:
    return f"{setup.game}, {setup.players} players" if setup.variant.size_option == "players" else setup.game


def _sows_its_store(setup: Setup) -> bool:
    position = setup.start()
    return position.next_pit(position.store(0) - 1, 0) == position.store(0)


def _verdict(met: bool, target: str) -> str:
    return f"  target {target}: {'met' if met else 'MISSED'}"


def _progress(items: Iterable[_T], total: int, label: str) -> list[_T]:
    return list(tqdm(items, desc=label, total=total, unit="game", leave=False, disable=None))


def _row(label: str, figure: object, note: str = "") -> None:
    print(f"  {label:<52}{figure!s:<22}{note}".rstrip(), flush=True)


def _perfect_margins(setup: Setup) -> Margins | None:
    if not find_spec("numpy"):
        print("  left out: the solver needs NumPy ('pip install numpy')")
        return None
    from sungkaan_tools.bench.strength_solver import solve

    return solve(setup.game).margins


@dataclass(frozen=True)
class _Bench:
    engine: Engine
    games: int | None
    seed: int

    def level(self, level: int) -> Engine:
        return replace(self.engine, level=level)

    def play(self, label: str, setup: Setup, player: Player, others: Player, usual: int) -> list[Outcome]:
        games = self.games or usual
        games += -games % setup.players  # every seat equally often
        return _progress(match(setup, player, others, games, self.seed), games, label)

    def points(
        self,
        who: str,
        setup: Setup,
        player: Player,
        others: Player,
        target: float | None = None,
        usual: int = _GAMES,
    ) -> None:
        label = f"{_name(setup)}: {who}"
        outcomes = self.play(label, setup, player, others, usual)
        share = Share(sum(outcome.points for outcome in outcomes), len(outcomes))
        margin = sum(outcome.margin for outcome in outcomes) / len(outcomes)
        verdict = _verdict(share.mean >= target, f"{target:.0%}") if target else ""
        _row(label, share, f"{share.games} games, margin {margin:+.1f}{verdict}")

    def greedy(self) -> None:
        """Each level's share of the points against the greedy player"""
        for setup in _TWO_PLAYER_GAMES:
            for level in range(1, LEVELS + 1):
                target = _AGAINST_GREEDY.get(setup.game) if level == LEVELS else None
                self.points(f"level {level}", setup, self.level(level), greedy, target)

    def novice(self) -> None:
        """Level 1's share of the points against random moves, and a beginner who knows only extra turns"""
        for setup in _TWO_PLAYER_GAMES:
            self.points("against random", setup, self.level(1), at_random)
            if _sows_its_store(setup):
                self.points("against the beginner", setup, self.level(1), beginner)

    def ladder(self) -> None:
        """Each level's share of the points against the level below"""
        for setup in [*_TWO_PLAYER_GAMES, Setup("kara", players=4)]:
            for level in range(2, LEVELS + 1):
                target = _LADDER_STEPS.get(setup.game)
                self.points(
                    f"{level} against {level - 1}", setup, self.level(level), self.level(level - 1), target
                )

    def adaptive(self) -> None:
        """The adaptive seat's share of the points, how close its games are, and the captures it passes up"""
        for setup in sorted(_TWO_PLAYER_GAMES, key=lambda setup: setup not in _ADAPTIVE_GAMES):
            rivals: dict[str, Player] = {"greedy": greedy, "level 3": self.level(3)}
            if _sows_its_store(setup):
                rivals["the beginner"] = beginner
            for name, rival in rivals.items():
                self.closeness(
                    f"against {name}", setup, Adaptive(self.engine), rival, setup in _ADAPTIVE_GAMES
                )
                if setup in _ADAPTIVE_GAMES:
                    self.closeness(f"new to {name}", setup, Adaptive(self.engine, stranger=True), rival)
            if setup in _ADAPTIVE_GAMES:
                for level in (1, 4):
                    self.closeness(f"level {level} against greedy", setup, self.level(level), greedy)

    def closeness(self, who: str, setup: Setup, player: Player, rival: Player, judged: bool = False) -> None:
        label, watched = f"{_name(setup)}: {who}", Watched(player)
        outcomes = self.play(label, setup, watched, rival, _GAMES)
        share = Share(sum(outcome.points for outcome in outcomes), len(outcomes))
        gap = sum(abs(outcome.margin) for outcome in outcomes) / share.games
        ties = sum(not outcome.margin for outcome in outcomes)
        note = f"{share.games} games, {ties} tied, gap {gap:.1f}, "
        note += f"passes up {watched.passed_up} of {watched.chances}"
        least, most = _FAIR_SHARE
        verdict = _verdict(least <= share.mean <= most, f"{least:.0%} to {most:.0%}")
        _row(label, share, note + verdict if judged else note)

    def mcts(self) -> None:
        """Level 5's share of the points against OpenSpiel's Monte Carlo tree search"""
        for simulations, target in ((1000, 0.75), (10_000, None)):
            rival = openspiel_mcts(simulations)
            if rival is None:
                print("  left out: OpenSpiel is not installed ('pip install open-spiel')")
                return
            self.points(f"{simulations:,} simulations", Setup("kalah"), self.engine, rival, target)

    def perfect(self) -> None:
        """Won positions of Kâra for two that each level keeps against perfect defence, and its best moves"""
        for setup in _SOLVED_GAMES:
            self.against_perfect(setup, {f"level {n}": self.level(n) for n in range(1, LEVELS + 1)})

    def against_perfect(self, setup: Setup, players: dict[str, Player], usual: int = _GAMES) -> None:
        if (margins := _perfect_margins(setup)) is None:
            return
        games = self.games or usual
        for who, player in players.items():
            label = f"{_name(setup)}: {who}"
            played = _progress(trials(setup, margins, player, games, self.seed), games, label)
            losses = [loss for trial in played for loss in trial.losses]
            note = f"{games} games, best in {losses.count(0) / max(1, len(losses)):.1%} of {len(losses):,} "
            note += f"choices, loses {sum(losses) / games:.2f} a game"
            _row(label, Share(sum(trial.kept for trial in played), games), note)

    def review(self) -> None:
        """Moves of Kâra for two that `review` marks as mistakes, by what they cost against perfect play"""
        setup, games = _SOLVED_GAMES[0], self.games or _REVIEWED_GAMES
        if (margins := _perfect_margins(setup)) is None:
            return
        players: list[Player] = [at_random, *map(self.level, (2, 3, 4))]
        played = _progress(checked_games(setup, margins, players, games, self.seed), games, _name(setup))
        moves = [move for game in played for move in game]
        for cost, least, most, target in (
            (f"{_COSTLY_COUNTERS} counters or more", _COSTLY_COUNTERS, inf, 0.9),
            (f"1 to {_COSTLY_COUNTERS - 1} counters", 1, _COSTLY_COUNTERS - 1, None),
            ("nothing", 0, 0, None),
        ):
            if flags := [move.is_flagged for move in moves if least <= move.true_loss <= most]:
                share = Share(sum(flags), len(flags))
                verdict = _verdict(share.mean >= target, f"{target:.0%}") if target else ""
                _row(cost, share, f"{games} games, {sum(flags)} of {len(flags)} moves{verdict}")

    def crowd(self) -> None:
        """Games of Kâra that level 5 wins outright against three greedy players"""
        setup = Setup("kara", players=4)
        outcomes = self.play(_name(setup), setup, self.engine, greedy, _CROWD_GAMES)
        share = Share(sum(outcome.won_alone for outcome in outcomes), len(outcomes))
        _row(_name(setup), share, f"{share.games} games{_verdict(share.mean >= 0.45, '45%')}")

    def seats(self) -> None:
        """Each seat's share of the wins in Kâra for eight, with level 3 in all of them"""
        games = self.games or _CROWD_GAMES
        for finish in ("brisk", "full"):
            setup = Setup("kara", players=8, finish=finish)
            played = _progress(points_by_seat(setup, self.level(3), games, self.seed), games, finish)
            for seat, points in enumerate(zip(*played, strict=True), 1):
                _row(f"finish {finish}: seat {seat}", Share(sum(points), games), f"{games} games")

    def searches(self) -> None:
        """Paranoid search, which the board uses, and max-n, each with level 4's budget"""
        paranoid = self.level(4)
        maxn = replace(paranoid, search="max-n")
        for players in _CROWD_SIZES:
            setup = Setup("kara", players=players)
            self.points("paranoid among greedy", setup, paranoid, greedy)
            self.points("max-n among greedy", setup, maxn, greedy)
            self.points("paranoid among max-n", setup, paranoid, maxn)
            self.points("max-n among paranoid", setup, maxn, paranoid)

    def weights(self) -> None:
        """Level 4's share of the points against itself with the stores as its whole evaluation"""
        for setup in [*_TWO_PLAYER_GAMES, Setup("kara", players=4)]:
            turn_depth, stride, weights = style_for(setup)
            if any(weights):
                bare = replace(self.level(4), style=(turn_depth, stride, (0,) * len(weights)))
                self.points("tuned against none", setup, self.level(4), bare, usual=_TUNING_GAMES)

    def variety(self) -> None:
        """What it costs to let the seed choose among near-equal moves"""
        for level, usual in ((4, _TUNING_GAMES), (5, _GAMES)):
            varied, strict = self.level(level), replace(self.level(level), tolerance=0)
            for setup in _VARIETY_GAMES:
                self.points(f"level {level} with against without", setup, varied, strict, usual=usual)
            players: dict[str, Player] = {f"level {level} with": varied, f"level {level} without": strict}
            self.against_perfect(_SOLVED_GAMES[0], players, usual)

    def first_turn(self) -> None:
        """Games of Sungka won in the computer's first turn, from the start, against the greedy player"""
        games = self.games or _GAMES
        for game in ("sungka", "sungka-modern"):
            for opening in ("turns", "together"):
                setup = Setup(game, together=opening == "together")
                for level in range(1, LEVELS + 1):
                    label = f"{game}, opening {opening}: level {level}"
                    turns = first_turns(setup, self.level(level), greedy, games, self.seed)
                    banked = _progress(turns, games, label)
                    wins = sum(stones > setup.holes * setup.stones for stones in banked)
                    note = f"{games} games, banks {min(banked)} to {max(banked)}"
                    _row(label, Share(wins, games), note + (_verdict(not wins, "0%") if level <= 3 else ""))
                    if level == LEVELS and not setup.together and (target := _FIRST_TURN_STONES.get(game)):
                        least = min(banked[::2])
                        verdict = _verdict(least >= target, str(target))
                        _row("  the least that it banks when it begins", least, verdict.lstrip())

    def solve(self) -> None:
        """Exact margins of small games of Kalah, with no limit on the nodes"""
        solver = replace(self.engine, budget=_ENDLESS)
        for holes, margins in KALAH_MARGINS.items():
            for stones, known in enumerate(margins, 1):
                answer = solver.analyse(Setup("kalah", holes, stones=stones).start(), 0)
                verdict = _verdict(answer["exact"] and answer["score"] == known, f"{known:+}")
                _row(
                    f"{holes} houses of {stones}",
                    f"{answer['score']:+g}",
                    f"{answer['nodes']:,} nodes{verdict}",
                )


_PARTS: dict[str, Callable[[_Bench], None]] = {
    "greedy": _Bench.greedy,
    "novice": _Bench.novice,
    "ladder": _Bench.ladder,
    "adaptive": _Bench.adaptive,
    "mcts": _Bench.mcts,
    "perfect": _Bench.perfect,
    "review": _Bench.review,
    "crowd": _Bench.crowd,
    "seats": _Bench.seats,
    "searches": _Bench.searches,
    "weights": _Bench.weights,
    "variety": _Bench.variety,
    "first-turn": _Bench.first_turn,
    "solve": _Bench.solve,
}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(_PARTS)} (default: all)")
    parser.add_argument(
        "--games", type=int, metavar="N", help=f"games a match (default: {_GAMES} or {_CROWD_GAMES})"
    )
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="picks the games (default: 0)")
    parser.add_argument("--cpython", action="store_true", help="do not use MicroPython's faster unix port")
    parser.add_argument(
        "--tune",
        type=int,
        nargs="?",
        const=_TUNING_STEPS,
        metavar="STEPS",
        help=f"instead, tune one game's evaluation by self-play (default: {_TUNING_STEPS} steps)",
    )
    options.add_game(parser)


def _tune(bench: _Bench, setup: Setup, steps: int) -> None:
    before = style_for(setup)
    styles = strength_tuning.tune(bench.engine, setup, before, steps, bench.seed)
    after = _progress(styles, steps, "tuning")[-1]
    print(f"Weights before: {before[2]}\nWeights after:  {after[2]}")
    tuned = replace(bench.level(4), style=after)
    bench.points("after against before", setup, tuned, bench.level(4), usual=_TUNING_GAMES)


def run(args: argparse.Namespace) -> None:
    for part in args.parts:
        if part not in _PARTS:
            raise BadInput(f"there is no part {part!r}, only {', '.join(_PARTS)}")
    if args.games is not None and args.games < 1:
        raise BadInput("--games must be at least 1")
    if args.tune is not None and args.tune < 1:
        raise BadInput("--tune needs at least 1 step")
    if args.tune and args.parts:
        raise BadInput("give --tune or parts to run, not both")
    if options.names_a_game(args) and not args.tune:
        raise BadInput("the matches choose their own games; a game's options go with --tune")
    setup = options.setup_from(args)
    if args.tune and not style_for(setup)[2]:
        raise BadInput(f"{setup.game} has no evaluation to tune")
    with open_engine(None if args.cpython else find_micropython()) as engine:
        bench = _Bench(engine, args.games, args.seed)
        print(f"The engine runs on {engine.runs_on}. Brackets hold 95% confidence intervals.")
        if engine.runs_on == "CPython":
            print("MicroPython's unix port, on PATH or in SUNGKAAN_MICROPYTHON, is some 100 times faster.")
        if args.tune:
            _tune(bench, setup, args.tune)
            return
        for part in args.parts or _PARTS:
            print(f"\n{_PARTS[part].__doc__}", flush=True)
            _PARTS[part](bench)
