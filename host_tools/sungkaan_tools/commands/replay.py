"""`sungkaan replay`: plays moves on the rules core, the simulator or the emulated chip."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sungkaan.rules import Setup
from sungkaan_sim.player import CALIBRATION_MS, Player
from sungkaan_tools.games import options
from sungkaan_tools.games.notation import Move, choosing, describe, parse_moves, play_moves
from sungkaan_tools.games.records import Record, read_record
from sungkaan_tools.layout import Layout, load_layout
from sungkaan_tools.simulator.starting import check_room, starting_files, write_files
from sungkaan_tools.support.errors import BadInput, Failure

if TYPE_CHECKING:
    from sungkaan_sim.player import Touchable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a game record")
    options.add_game(parser)
    parser.add_argument("--moves", metavar="M", help='houses, counted from 1, such as "1 7 4"')
    parser.add_argument(
        "--on",
        choices=("rules", "sim", "chip"),
        default="rules",
        help="sim and chip touch the pads and read the LEDs (default: rules)",
    )
    options.add_layout(parser, default=None)
    parser.add_argument("--json", action="store_true", help="print the position as JSON")


def run(args: argparse.Namespace) -> None:
    record = _record(args)
    setup = record.setup
    position, moves = play_moves(setup, record.moves)
    state = describe(position)
    if args.layout or args.on != "rules":
        layout = load_layout(args.layout or ("oval" if setup.players <= 5 else f"round-{setup.players}"))
        check_room(layout, setup)
        if args.on != "rules":
            if moves and moves[0].house is None:
                raise BadInput("a board offers stop only after a move; use --on rules")
            with _device(args.on, layout, setup) as device:
                seen = play_by_touch(Player(device, layout.board(), setup), moves)
            state.update({key: seen[key] for key in seen if key in state})
    print(json.dumps(state) if args.json else _picture(setup, state))


def play_by_touch(player: Player, moves: list[Move]) -> dict[str, Any]:
    """What the LEDs show at the end. After every move they must agree with the rules core."""
    position = player.setup.start()
    player.device.run(CALIBRATION_MS)
    for number in range(len(moves) + 1):
        if number:
            move = moves[number - 1]
            if move.house is not None and move.player is not None:
                player.sow(move.player, move.house)
                position.play(move.house, move.player)
            else:
                player.stop()
                position.stop()
        try:
            seen = player.wait()
        except RuntimeError as error:
            raise Failure(f"after move {number} {error}") from None
        expected = describe(position) | {"choosing": choosing(position)}
        if any(seen[key] != expected[key] for key in seen):
            raise Failure(f"after move {number} the LEDs show {seen}, but the rules give {expected}")
    return seen


def _record(args: argparse.Namespace) -> Record:
    if args.file is not None:
        if options.names_a_game(args) or args.moves is not None:
            raise BadInput("give a record FILE, or --game and --moves, but not both")
        return read_record(args.file)
    if not options.names_a_game(args) and args.moves is None:
        raise BadInput('give a record FILE, or a game such as --game sungka --moves "1 7 4"')
    return Record(options.setup_from(args), parse_moves(args.moves or ""))


@contextmanager
def _device(kind: str, layout: Layout, setup: Setup) -> Iterator["Touchable"]:
    if kind == "chip":
        from sungkaan_tools.chip import open_board

        with open_board(layout, starting_files(setup)) as board:
            yield board
    else:
        from sungkaan_sim.rig import Rig

        with tempfile.TemporaryDirectory() as folder:
            write_files(Path(folder), starting_files(setup))
            yield Rig(layout.table(), folder)


def _picture(setup: Setup, state: dict[str, Any]) -> str:
    lines = ["house    " + "".join(f"{house + 1:4}" for house in range(setup.holes)) + "   store"]
    for player, (houses, store) in enumerate(zip(state["houses"], state["stores"], strict=True)):
        usable = state.get("open_houses", [setup.holes] * setup.players)[player]
        counts = "".join(f"{count if house < usable else 'x':>4}" for house, count in enumerate(houses))
        hand = state.get("hands", [0] * setup.players)[player]
        lines.append(f"player {player + 1:<2}{counts}{store:8}" + (f"   {hand} in hand" if hand else ""))
    winners = [str(player) for player in state["winners"]]
    if len(winners) > 1:
        lines.append(f"Players {', '.join(winners[:-1])} and {winners[-1]} share the win.")
    elif winners:
        lines.append(f"Player {winners[0]} wins.")
    elif len(state.get("choosing", ())) > 1:
        lines.append("Both players choose.")
    else:
        lines.append(f"Player {state['turn']} to move.")
    return "\n".join(lines)
