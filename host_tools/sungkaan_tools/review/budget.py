"""The `--budget` option, which `best` and `review` share."""

import argparse
import re

_FACTORS = {"": 1, "k": 10**3, "m": 10**6, "g": 10**9}


def add_budget(parser: argparse.ArgumentParser, purpose: str) -> None:
    help_text = f"{purpose}, such as 500k or 20M; level 5 on a Pico has 1.6M"
    parser.add_argument("--budget", type=_work, metavar="N", help=help_text)


def _work(text: str) -> int:
    found = re.fullmatch(r"([0-9]{1,15}(?:\.[0-9]{1,9})?)([kmg]?)", re.sub("[_,]", "", text.lower()))
    if not found or (work := round(float(found[1]) * _FACTORS[found[2]])) < 1:
        raise argparse.ArgumentTypeError(f"{text[:20]!r} is not an amount of work, such as 500k or 20M")
    return work
