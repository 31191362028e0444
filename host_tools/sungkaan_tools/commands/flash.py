"""`sungkaan flash`: installs the firmware, and MicroPython first if the board is in BOOTSEL mode."""

import argparse
from pathlib import Path
from typing import Any

from sungkaan import VERSION
from sungkaan_tools.device import bootsel, link, uf2
from sungkaan_tools.device.build import build, write_tree
from sungkaan_tools.device.install import install, load_helpers
from sungkaan_tools.games import options
from sungkaan_tools.layout import Layout, load_layout
from sungkaan_tools.support.errors import BadInput, Failure


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--device", metavar="D", help="a serial port or BOOTSEL drive (default: the one Pico)"
    )
    options.add_layout(parser, default=None)
    only = parser.add_argument_group("without a board").add_mutually_exclusive_group()
    only.add_argument("--out", type=Path, metavar="DIR", help="only build, into this folder")
    only.add_argument(
        "--image",
        type=Path,
        metavar="OUT.uf2",
        help="make one file to drag onto a Pico, which erases its saves",
    )
    blank = parser.add_argument_group("for --image, or a board in BOOTSEL mode")
    blank.add_argument("--board", choices=uf2.MODELS, help="which MicroPython to fetch; a W must be named")
    blank.add_argument("--uf2", type=Path, metavar="FILE", help="install this MicroPython instead")


def run(args: argparse.Namespace) -> None:
    if args.out and (args.device is not None or args.board or args.uf2):
        raise BadInput("--out touches no board, so it takes no --device, --board or --uf2")
    layout = load_layout("oval" if args.layout is None else args.layout)
    firmware = f"Sungkaan {VERSION} for the {layout.name} layout"
    if args.image:
        _write_image(layout, firmware, args)
        return
    files = build(layout.table_source())
    if args.out:
        write_tree(files, args.out)
        print(f"Wrote {firmware} to {args.out}.")
        return
    device = _find_board() if args.device is None else args.device
    if drive := bootsel.folder_named(device):
        chip = bootsel.chip_on(drive)
        if chip is None:
            raise BadInput(f"{device!r} is neither a serial port nor the drive of a Pico in BOOTSEL mode")
        device = _install_micropython(drive, chip, args)
    elif args.board or args.uf2:
        raise BadInput("--board and --uf2 need a board in BOOTSEL mode; hold its button as you plug it in")
    with link.visit(device) as board:
        if args.layout is None:
            _keep_layout(board, layout)
        if board.is_pico_w():
            files = build(layout.table_source(), for_pico_w=True)
        print(f"Installing {firmware} on {device}.", flush=True)
        backup = install(board, files)
        if backup:
            print(f"The board had another main.py, which is now {backup}.")
    print(f"All {len(files)} files are verified, and the board is restarting.")


def _write_image(layout: Layout, firmware: str, args: argparse.Namespace) -> None:
    from sungkaan_tools.device.image import one_file  # its library does not install on every computer

    if args.device is not None:
        raise BadInput("--image touches no board, so it takes no --device")
    if args.image.suffix.lower() != ".uf2":
        raise BadInput(f"the name after --image must end in .uf2, unlike {args.image.name!r}")
    if args.uf2 and args.uf2.resolve() == args.image.resolve():
        raise BadInput("--image would overwrite the MicroPython that --uf2 names")
    chip = uf2.chip_of(args.uf2) if args.uf2 and not args.board else uf2.MODELS[args.board or "pico"].chip
    micropython, name = _micropython(chip, args)
    image = one_file(micropython, chip, layout)
    try:
        args.image.write_bytes(image)
    except OSError as error:
        raise BadInput(f"cannot write {args.image}: {error.strerror}") from None
    print(f"Wrote {args.image}: {firmware}, on {name}.")
    print("Hold BOOTSEL as you plug the Pico in, and drag this file onto its drive.")
    print("That erases every file on the board: its saved game, settings, finished games and wiring.")


def _keep_layout(board: link.Link, default: Layout) -> None:
    """The default never replaces another layout, or a builder's edited copy that has kept its name."""
    load_helpers(board)
    table = board.eval("table()")
    if table is not None and not _is_as_shipped(table, default.table()):
        held = f"layout {table['name']!r}" + (
            ", but not as it is shipped" if table["name"] == default.name else ""
        )
        raise BadInput(
            f"the board has {held}; give --layout, with its name or file, or another to replace it"
        )


def _is_as_shipped(table: dict[str, Any], shipped: dict[str, Any]) -> bool:
    """By this version, or by the first, which had fixed thresholds, no piezo and fewer games."""
    table, shipped = ({**each, "catalogue": None} for each in (table, shipped))  # it follows from the rest
    first_release = {key: value for key, value in shipped.items() if key != "piezo_pin"}
    first_release["pad_thresholds"] = bytes([8]) * len(shipped["pad_thresholds"])
    first_release["seatings"] = tuple(
        each for each in shipped["seatings"] if each in table.get("seatings", ())
    )
    return table in (shipped, first_release)


def _find_board() -> str:
    boards = [*map(str, bootsel.drives()), *link.attached_ports()]
    if not boards and (disk := bootsel.unmounted_drive()):
        raise Failure(
            f"a Pico is in BOOTSEL mode but its drive is not mounted; run 'udisksctl mount -b {disk}'"
        )
    return link.only_board(boards)


def _install_micropython(drive: Path, chip: str, args: argparse.Namespace) -> str:
    if args.board and uf2.MODELS[args.board].chip != chip:
        raise BadInput(f"the board at {drive} has an {chip}, so it is not a {args.board}")
    image, name = _micropython(chip, args)
    print(f"Installing {name} on {drive}.", flush=True)
    return bootsel.install_micropython(drive, image)


def _micropython(chip: str, args: argparse.Namespace) -> tuple[bytes, str]:
    """The image, and its name."""
    if args.uf2:
        return uf2.read_image(args.uf2, chip), args.uf2.name
    model = args.board or next(name for name, model in uf2.MODELS.items() if model.chip == chip)
    return uf2.release_image(model), uf2.cached_release(model).name
