"""`sungkaan games`: copies the records of finished games off a board."""

import argparse
import os
from pathlib import Path

from sungkaan_tools.device import finished_games
from sungkaan_tools.device.link import visit
from sungkaan_tools.support.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--device", metavar="D", help="the Pico's serial port (default: the one attached)")
    parser.add_argument(
        "--out", type=Path, default=finished_games.USUAL_FOLDER, metavar="DIR", help="(default: games)"
    )


def run(args: argparse.Namespace) -> None:
    if os.path.exists(args.out) and not os.path.isdir(args.out):  # Path's would raise for too long a name
        raise BadInput(f"{args.out} is not a folder")
    with visit(args.device) as link:
        records = {name: finished_games.fetch(link, name) for name in finished_games.names(link)}
    if not records:
        print("The board holds no finished games yet.")
        return
    copied = 0
    for name, record in records.items():
        if path := finished_games.keep(args.out / name, record):
            print(path)
            copied += 1
    print(f"Copied {copied} of {len(records)} to {args.out}; {len(records) - copied} were there already.")
