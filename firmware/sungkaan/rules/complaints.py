"""Says why `Setup` refused an option."""

from sungkaan.rules.setup import GAMES, Setup

_HOLES = {"kara": "3 holes a player", "sungka": "5 or 7 holes", "kalah": "1 to 7 holes"}


def text(setup: Setup, option: str) -> str:
    if option == "game":
        reason = "is not one of " + ", ".join(GAMES)
    elif option == "players":
        reason = "takes 2 to 12 players" if setup.family == "kara" else "takes 2 players"
    elif option == "holes":
        reason = "has " + _HOLES[setup.family]
    elif option == "stones":
        reason = f"takes 1 to {255 // (setup.players * setup.holes)} stones a house at this size"
    elif option == "first":
        reason = f"needs a first player from 1 to {setup.players}"
    else:
        reason = "has no simultaneous opening or match"
    return f"game {setup.game!r} {reason}"
