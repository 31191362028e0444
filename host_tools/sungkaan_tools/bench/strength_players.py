"""Those who take part in matches. A player is a function from a game and a seat to a house."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial
from inspect import signature
from itertools import takewhile
from pathlib import Path
from random import Random
from typing import Any

from sungkaan.engine import Thinker
from sungkaan.rules import Position, Setup
from sungkaan_tools.bench import strength_server
from sungkaan_tools.support.errors import BadInput, Failure
from sungkaan_tools.support.resources import FIRMWARE_PACKAGE

_SETUP = signature(Setup)


@dataclass
class Game:
    position: Position
    dice: Random
    history: list[tuple[int, int]] = field(default_factory=list)  # of (seat, house)

    def play(self, player: "Player", seat: int) -> None:
        house = player(self, seat)
        self.position.play(house, seat)
        self.history.append((seat, house))

    def moves_this_turn(self, seat: int) -> int:
        return len(list(takewhile(lambda move: move[0] == seat, reversed(self.history))))


Player = Callable[[Game, int], int]
Style = tuple[int, int, tuple[int, ...]]


def at_random(game: Game, seat: int) -> int:
    return game.dice.choice(game.position.legal_moves(seat))


def beginner(game: Game, seat: int) -> int:
    """A stand-in for a child: ends a handful at home when that is possible, and otherwise plays at random."""
    position = game.position
    for house in reversed(position.legal_moves(seat)):
        if position.landing(house, seat) == position.store(seat):
            return house
    return at_random(game, seat)


def greedy(game: Game, seat: int) -> int:
    """Banks the most in one move, with random ties."""
    banked = {}
    for house in game.position.legal_moves(seat):
        after = game.position.copy()
        after.play(house, seat)
        banked[house] = after.data[after.store(seat)]
    return game.dice.choice([house for house in banked if banked[house] == max(banked.values())])


@dataclass(frozen=True)
class Engine:
    """The firmware's computer player. `budget`, `style`, `tolerance` and `search` override its own."""

    ask: Callable[[dict[str, Any]], dict[str, Any]]
    runs_on: str
    level: int = 5
    budget: int | None = None
    style: Style | None = None
    tolerance: int | None = None
    search: str = "alpha-beta"
    remembers: bool = False  # whether an adaptive seat keeps its opinion from the last request

    def analyse(
        self, position: Position, seat: int, seed: int = 0, moves_this_turn: int = 0
    ) -> dict[str, Any]:
        arguments = _SETUP.bind(**position.setup.arguments())
        arguments.apply_defaults()
        return self.ask(
            {
                "setup": [list(it) if isinstance(it, bytes) else it for it in arguments.args],
                "moves_this_turn": moves_this_turn,
                "data": list(position.data),
                "trail": list(getattr(position, "trail", b"")[: position.moves_remembered()]),
                "player": seat,
                "seed": seed,
                "level": self.level,
                "budget": self.budget,
                "style": self.style,
                "tolerance": self.tolerance,
                "search": self.search,
                "remembers": self.remembers,
            }
        )

    def __call__(self, game: Game, seat: int) -> int:
        seed = game.dice.getrandbits(29)
        return int(self.analyse(game.position, seat, seed, game.moves_this_turn(seat))["house"])


def find_micropython() -> str | None:
    if named := os.environ.get("SUNGKAAN_MICROPYTHON"):
        if not (program := shutil.which(named)):
            raise BadInput(f"SUNGKAAN_MICROPYTHON names {named!r}, which is not a program")
        return program
    return shutil.which("micropython") or shutil.which(FIRMWARE_PACKAGE.parents[1] / ".tools/bin/micropython")


@contextmanager
def open_engine(micropython: str | None) -> Iterator[Engine]:
    """Level 5, on that MicroPython or else in this process. The choices are the same, but viper is faster."""
    if micropython is None:
        yield Engine(partial(strength_server.answer, Thinker()), "CPython")
        return
    script = Path(strength_server.__file__)
    server = subprocess.Popen(
        [micropython, "-X", "heapsize=4M", script],
        env={**os.environ, "MICROPYPATH": os.pathsep.join([".frozen", str(FIRMWARE_PACKAGE.parent)])},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )

    def ask(request: dict[str, Any]) -> dict[str, Any]:
        assert server.stdin
        assert server.stdout
        with suppress(BrokenPipeError):  # its last words say why
            print(json.dumps(request), file=server.stdin, flush=True)
        line = server.stdout.readline()
        if line.startswith("{"):
            return dict(json.loads(line))
        complaint = (line + server.stdout.read()).strip().rpartition("\n")[2] or "it gave no answer"
        raise Failure(
            f"{micropython} cannot run the engine ({complaint}); it needs viper, "
            "so name another in SUNGKAAN_MICROPYTHON or use --cpython"
        )

    try:
        yield Engine(ask, "MicroPython")
    finally:
        server.kill()
        server.communicate()


def openspiel_mcts(simulations: int) -> Player | None:
    """OpenSpiel's search for the usual Kalah, set up as in its own example. None if it is not installed."""
    try:
        import pyspiel
    except ImportError:
        return None
    kalah = pyspiel.load_game("mancala")

    def choose(game: Game, seat: int) -> int:
        state = kalah.new_initial_state()
        for mover, house in game.history:
            state.apply_action(7 * mover + house + 1)
        seed = game.dice.getrandbits(29)
        rollouts = pyspiel.RandomRolloutEvaluator(1, seed)
        bot = pyspiel.MCTSBot(kalah, rollouts, 2.0, simulations, 1000, True, seed, False)
        return int(bot.step(state)) - 7 * seat - 1

    return choose
