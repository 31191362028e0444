"""`sungkaan sim`: the board in a browser."""

import argparse
import asyncio
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

from sungkaan_sim.rig import Rig
from sungkaan_sim.web.live import LiveBoard
from sungkaan_tools.games import options, sources
from sungkaan_tools.layout import Layout, load_layout
from sungkaan_tools.simulator import page
from sungkaan_tools.simulator.page import scene as scene
from sungkaan_tools.simulator.starting import layout_for, saves_folder
from sungkaan_tools.simulator.strip import Strip

USUAL_PORT = 8740


def configure(parser: argparse.ArgumentParser) -> None:
    sources.add_file(parser)
    options.add_game(parser)
    sources.add_seats(parser)
    options.add_layout(parser, default=None)
    page.add_options(parser, USUAL_PORT)
    parser.add_argument("--saves", type=Path, metavar="DIR", help="keep the board's files here between runs")
    parser.add_argument("--self-test", action="store_true", help="start with the self-test jumper set")
    parser.add_argument("--strip", metavar="PIN", help="also light a real LED chain on this Blinka pin")


def run(args: argparse.Namespace) -> None:
    record = sources.record_from(args)
    layout = load_layout(layout_for(args, record))
    game = record.setup if record and not args.file else record
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        # The folder comes last, so that no other failure touches it.
        listener = stack.enter_context(page.listen(args.port, USUAL_PORT))
        strip = Strip(args.strip, layout.board()) if args.strip else None
        if strip:
            stack.callback(strip.close)
        folder = stack.enter_context(saves_folder(args.saves, layout, game, options.flags(args), args.seats))
        live = LiveBoard(_powered_rig(layout, folder, args))
        stack.callback(_finish_saving, live, args.saves)
        live.mirror = strip.show if strip else None
        asyncio.run(page.serve(live, layout, listener, args))


def _finish_saving(live: LiveBoard, folder: Path | None) -> None:
    if not live.finish_saving() and folder:
        print(f"sungkaan: the latest changes could not be saved in {folder}", file=sys.stderr)


def _powered_rig(layout: Layout, folder: Path, args: argparse.Namespace) -> Rig:
    rig = Rig(layout.table(), str(folder), power=False, curve=page.chosen_curve(layout, args))
    rig.crashes_expected = True
    if args.self_test:
        rig.pico.grounded_pins.add(layout.self_test_pin)
    rig.power_on()
    return rig
