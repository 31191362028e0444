"""`sungkaan best`: the move that the board's computer player would choose."""

import argparse
import json
from itertools import takewhile

from sungkaan.engine import ADAPTIVE, LEVELS, Thinker
from sungkaan.rules import Position, Setup
from sungkaan_tools.games import options, sources
from sungkaan_tools.games.notation import Move, play_moves
from sungkaan_tools.games.records import Record
from sungkaan_tools.review.budget import add_budget
from sungkaan_tools.review.searching import Scores, scores_of, thinker_for
from sungkaan_tools.support.errors import BadInput

_SEEDS = 2**29
_LEVELS = {str(level): level for level in range(1, LEVELS + 1)} | {"adaptive": ADAPTIVE}


def configure(parser: argparse.ArgumentParser) -> None:
    sources.add_file(parser)
    options.add_game(parser)
    parser.add_argument("--moves", metavar="M", help='the moves so far, such as "1 7 4"')
    parser.add_argument(
        "--level",
        type=str.lower,
        choices=_LEVELS,
        default=str(LEVELS),
        metavar=f"1-{LEVELS}|adaptive",
        help=f"how strongly to play; adaptive keeps the game close (default: {LEVELS})",
    )
    parser.add_argument("--player", type=int, metavar="P", help="whose move, when both may choose")
    parser.add_argument("--seed", type=int, default=0, metavar="N", help="breaks ties (default: 0)")
    parser.add_argument("--all", action="store_true", help="score every house")
    add_budget(parser, "the work to spend in place of the level's")
    parser.add_argument("--json", action="store_true", help="print JSON")


def _chooser(position: Position, asked: int | None) -> int:
    turn = position.turn()
    if turn is None:
        raise BadInput("the game is over, so there is no move to choose")
    if asked is None:
        return turn
    if not 1 <= asked <= position.players:
        raise BadInput(f"there is no player {asked}, only 1 to {position.players}")
    if not position.may_choose(asked - 1):
        raise BadInput(f"it is not player {asked}'s turn")
    return asked - 1


def _moves_this_turn(played: list[Move], player: int) -> int:
    """How many moves in a row the player has just made."""
    return len(list(takewhile(lambda move: move.player == player, reversed(played))))


def _with_players(position: Position, player: int, houses: list[int]) -> list[str]:
    """The line as `--moves` reads it, naming each player, since extra turns hide who is moving."""
    position = position.copy()
    words = []
    mover: int | None = player
    for house in houses:
        if mover is None or not position.is_legal(house, mover):  # two positions shared a hash
            break
        words.append(f"{mover + 1}:{house + 1}")
        position.play(house, mover)
        mover = position.turn()
    return words


def _score(stones: float, exact: bool) -> str:
    return f"{stones:+.0f} (exact)" if exact else f"{stones:+.1f} (estimate)"


def _all_scores(scores: Scores) -> dict[str, object]:
    return {
        "scores": {house + 1: stones for house, stones in scores.stones.items()},
        "exact_houses": sorted(house + 1 for house in scores.proved),
    }


def run(args: argparse.Namespace) -> None:
    if not 0 <= args.seed < _SEEDS:
        raise BadInput(f"--seed must be from 0 to {_SEEDS - 1}")
    record = sources.record_from(args) or Record(Setup(), [])
    position, played = play_moves(record.setup, record.moves)
    player = _chooser(position, args.player)
    thinker = thinker_for(args.budget) if args.budget else Thinker()
    level = _LEVELS[str(args.level)]
    thinker.start(position, player, level, args.seed, _moves_this_turn(played, player))
    thinker.weighs_all = args.all
    thinker.budget = args.budget or thinker.budget
    while not thinker.think():
        pass
    line = _with_players(position, player, thinker.line())
    scores = scores_of(thinker) if args.all else None
    if args.json:
        answer = {
            "move": thinker.move + 1,
            "player": player + 1,
            "level": "adaptive" if level == ADAPTIVE else level,
            "score": thinker.score(),
            "exact": thinker.exact,
            "depth": thinker.depth,
            "nodes": thinker.nodes,
            "line": line,
        }
        print(json.dumps(answer | (_all_scores(scores) if scores else {})))
        return
    print(f"move:  {thinker.move + 1} (player {player + 1}, level {args.level})")
    print(f"score: {_score(thinker.score(), thinker.exact)}")
    print(f"depth: {thinker.depth} ({thinker.nodes:,} nodes)")
    print(f"line:  {' '.join(line)}")
    if scores:
        for house, stones in scores.stones.items():
            print(f"house {house + 1}: {_score(stones, house in scores.proved)}")
