import argparse

from sungkaan_tools.bench import target

configure = target.add_options


def run(args: argparse.Namespace) -> None: ...
