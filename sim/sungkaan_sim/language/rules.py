"""Picks the lines that are true of a game under its rules, for the card and the page alike."""

import inspect
import re
from collections.abc import Sequence

from sungkaan.rules import Setup
from sungkaan.rules.record import word_for
from sungkaan_sim.language import Words


def rules_in_force(setup: Setup, words: Words) -> list[str]:
    """A paragraph for each, with those of the game's opening and its match."""
    return game_rules(setup, words) + option_rules(setup, words)


def game_rules(setup: Setup, words: Words) -> list[str]:
    """A game that has no text of its own is described by its class's docstring."""
    docstring = " ".join((inspect.getdoc(setup.variant) or "").split())
    return list(named_rules(setup, words).values()) or re.split(r"(?<=\.) ", docstring)


def named_rules(setup: Setup, words: Words) -> dict[str, str]:
    """A key such as "take if hantuk=both" gives the rule "take", where that condition holds."""
    tables = (lines for games, lines in words["rules"].items() if setup.game in games.split())
    rules = {}
    for key, text in (line for lines in tables for line in lines.items()):
        name, _, condition = key.partition(" if ")
        option, _, value = condition.partition("=")
        if not option or word_for(getattr(setup, option)) == value:
            rules[name] = text.format(direction=words["words"][setup.direction])
    return rules


def option_rules(setup: Setup, words: Words) -> list[str]:
    keys = ["together"] if setup.together else []
    if setup.match:
        keys += ["match", f"next-{setup.next}", *(["rounds"] if setup.rounds else []), "held", "standing"]
    return [words["options"][key].format(rounds=setup.rounds) for key in keys]


def signs(setups: Sequence[Setup], words: Words) -> dict[str, str]:
    """Those that any of these games can show. Red dots mean one thing in a match, and another in Kâra."""
    can_show = {
        "rounds": any(setup.start().rounds_left() is not None for setup in setups),
        "match": any(setup.match and setup.rounds for setup in setups),
    }
    return {sign: text for sign, text in words["signs"].items() if can_show.get(sign, True)}
