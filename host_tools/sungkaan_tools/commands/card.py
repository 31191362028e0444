"""`sungkaan card`: the printed card for players."""

import argparse
from pathlib import Path

from sungkaan.drivers.files import unseal
from sungkaan.rules.options import HOUSE_RULES
from sungkaan.saves import SETTINGS
from sungkaan.settings import Settings
from sungkaan_sim.language import LANGUAGES
from sungkaan_tools.games import options, sources
from sungkaan_tools.layout import load_layout
from sungkaan_tools.manual.card import PAPERS, card_pdf, described, usual_setups
from sungkaan_tools.simulator.starting import check_room, layout_for
from sungkaan_tools.support.errors import BadInput


def configure(parser: argparse.ArgumentParser) -> None:
    parser.epilog = (
        "The card has every game that the board plays, or the one that a record or the options describe."
    )
    sources.add_file(parser)
    options.add_layout(parser, default=None)
    parser.add_argument("--paper", choices=tuple(PAPERS), default="a4", help="default: a4")
    languages = ", ".join(f"{code} ({name})" for code, name in LANGUAGES.items())
    parser.add_argument("--language", default="en", metavar="L", help=f"{languages}, or a TOML file")
    parser.add_argument("--saves", type=Path, metavar="DIR", help="take the house rules from its settings")
    parser.add_argument(
        "--out", type=Path, default=Path("card.pdf"), metavar="FILE", help="default: card.pdf"
    )
    options.add_game(parser)


def run(args: argparse.Namespace) -> None:
    record = sources.record_from(args)
    layout = load_layout(layout_for(args, record))
    settings = _stored_settings(args.saves) if args.saves else Settings()
    if record:
        setup = record.setup
        check_room(layout, setup)
        flags = {
            rule: getattr(setup, rule)
            for rule in (*dict(HOUSE_RULES), "stones")
            if args.file or getattr(args, rule) is not None
        }
        setups = [described(setup, settings, **flags)]
    else:
        setups = [described(setup, settings) for setup in usual_setups(layout.board())]
    pdf = card_pdf(layout, args.paper, setups, args.language)
    try:
        args.out.write_bytes(pdf)
    except OSError as error:
        raise BadInput(f"cannot write {args.out}: {error.strerror}") from None
    print(f"Wrote {args.out}")


def _stored_settings(folder: Path) -> Settings:
    """It only reads, since a simulator may be running on the folder."""
    if not folder.is_dir():
        raise BadInput(f"{folder} is not a folder")
    path = folder / SETTINGS
    try:
        return Settings.from_bytes(unseal(path.read_bytes()))
    except FileNotFoundError:
        return Settings()
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    except ValueError as error:
        raise BadInput(f"cannot read {path}: {error}") from None
