"""`sungkaan bench`: picks a suite."""

import argparse

from sungkaan_tools.bench import board, kernel, strength, target

_SUITES = {
    "board": (board, "frame cost and rate, touch latency, start-up time and heap (the default)"),
    "kernel": (kernel, "the speed of the computer player's kernel"),
    "strength": (strength, "matches between computer players"),
}


def configure(parser: argparse.ArgumentParser) -> None:
    target.add_options(parser)
    parser.set_defaults(suite=board.run)
    suites = parser.add_subparsers(metavar="SUITE")
    for name, (module, summary) in _SUITES.items():
        suite = suites.add_parser(name, help=summary)
        module.configure(suite)
        suite.set_defaults(suite=module.run)


def run(args: argparse.Namespace) -> int | None:
    code: int | None = args.suite(args)
    return code
