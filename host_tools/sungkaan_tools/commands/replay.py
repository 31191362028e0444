"""`sungkaan replay`: plays moves on the rules core, the simulator, the emulated chip or a Pico."""

import argparse
import json
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sungkaan.rules import Setup
from sungkaan_sim.player import CALIBRATION_MS, Player
from sungkaan_tools.games import options, sources
from sungkaan_tools.games.notation import Move, choosing, describe, play_moves
from sungkaan_tools.layout import load_layout
from sungkaan_tools.simulator.starting import check_room, starting_files, usual_layout, write_files
from sungkaan_tools.support.errors import BadInput, Failure


def configure(parser: argparse.ArgumentParser) -> None:
    sources.add_file(parser)
    options.add_game(parser)
    parser.add_argument("--moves", metavar="M", help='houses, counted from 1, such as "1 7 4"')
    parser.add_argument(
        "--on",
        choices=("rules", "sim", "chip", "pico"),
        default="rules",
        help="all but rules touch the pads and read the LEDs (default: rules)",
    )
    parser.add_argument("--device", metavar="D", help="for --on pico: its port (default: the one attached)")
    options.add_layout(parser, default=None)
    parser.add_argument("--json", action="store_true", help="print the position as JSON")


def run(args: argparse.Namespace) -> None:
    if (record := sources.record_from(args)) is None:
        raise BadInput('give a record FILE, or a game such as --game sungka --moves "1 7 4"')
    if args.device is not None and args.on != "pico":
        raise BadInput("--device is for --on pico")
    if args.layout and args.on == "pico":
        raise BadInput("--on pico plays on the layout that the board has, so it takes no --layout")
    setup = record.setup
    position, moves = play_moves(setup, record.moves)
    state = describe(position)
    if args.on != "rules":
        if moves and moves[0].house is None:
            raise BadInput("a board offers stop only after a move; use --on rules")
        with _device(args, setup) as device:
            seen = play_by_touch(Player(device, device.board, setup), moves)
        state.update({key: seen[key] for key in seen if key in state})
    elif args.layout:
        check_room(load_layout(args.layout), setup)
    notes = {"names": record.names, "seats": list(record.seats), "date": record.date, "result": record.result}
    state |= {key: note for key, note in notes.items() if note}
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


@contextmanager
def _device(args: argparse.Namespace, setup: Setup) -> Iterator[Any]:
    """It is touched and read as a rig is, and has a `board`."""
    if args.on == "pico":
        from sungkaan_tools.device.borrowing import borrowed

        with borrowed(args.device, setup, starting_files(setup)) as remote:
            yield remote
        return
    layout = load_layout(args.layout or usual_layout(setup))
    check_room(layout, setup)
    if args.on == "chip":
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
        notes = [f"{hand} in hand" if hand else "", state["names"][player] if "names" in state else ""]
        lines.append("   ".join([f"player {player + 1:<2}{counts}{store:8}", *filter(None, notes)]))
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
