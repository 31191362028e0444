"""The settings as people read and type them."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from sungkaan.model.settings import (
    LEVELS,
    NAMED_RULES,
    OWN_RULES,
    PERSON,
    SEATS,
    TABLE,
    UNLIMITED,
    Settings,
)
from sungkaan_tools.games.notation import fold
from sungkaan_tools.games.options import SEAT_WORDS, read_seats
from sungkaan_tools.support.errors import BadInput

CHOICES = {name: choices for name, _, choices in TABLE if choices}

_ON_OFF = {"on": True, "off": False}
_YES_NO = {"yes": True, "no": False}
_SYNONYMS = {**_ON_OFF, **_YES_NO, "true": True, "false": False, "1": True, "0": False}
_GAMES_OWN = {"usual": None}


@dataclass(frozen=True)
class Setting:
    """`words` name some of the values that the firmware lists in TABLE. The others stand for themselves."""

    name: str
    meaning: str
    words: Mapping[str, Any] = field(default_factory=dict)

    @property
    def attribute(self) -> str:
        return self.name.replace("-", "_")

    def word_for(self, value: Any) -> Any:
        return next((word for word, meant in self.words.items() if meant == value), value)

    def choices(self) -> str:
        choices = CHOICES[self.attribute]
        named = self.words.values()
        if isinstance(choices, range):
            plain = [f"{choices[0] + (choices[0] in named)} to {choices[-1] - (choices[-1] in named)}"]
        else:
            plain = [str(value) for value in choices if value not in named]
        return _either([*self.words, *plain])

    def parse(self, text: str) -> Any:
        choices = CHOICES[self.attribute]
        if text in self.words:
            return self.words[text]
        if isinstance(choices, range):
            if re.fullmatch("[0-9]{1,10}", text) and int(text) in choices:
                return int(text)
        elif text in choices:
            return text
        elif True in choices and text in _SYNONYMS:
            return _SYNONYMS[text]
        raise BadInput(f"{self.name} must be {self.choices()}, not {text[:20]!r}")


class Seats(Setting):
    def word_for(self, value: Any) -> Any:
        names = {seat: word for word, seat in SEAT_WORDS.items()}
        named = max(2, len(bytes(value).rstrip(bytes([PERSON]))))
        return ",".join(names[seat] for seat in value[:named])

    def choices(self) -> str:
        return f"a list such as person,3,adaptive: each a person, a level 1 to {LEVELS} or adaptive"

    def parse(self, text: str) -> Any:
        return bytearray(read_seats(text, SEATS))


SETTINGS = {
    setting.name: setting
    for setting in (
        Setting("speed", "how fast the stones move"),
        Setting("light", "how bright the rings are"),
        Setting("touch", "how light a touch the pads feel"),
        Setting("one-tap", "a house is sown by one tap, not two", _ON_OFF),
        Setting("sound", "the piezo, if the board has one", _ON_OFF),
        Seats("seats", "who plays each side, from player 1"),
        Setting("opening", "Sungka's start; usually together against the computer"),
        Setting("hints", "for each player in a game", {"off": 0, "unlimited": UNLIMITED}),
        Setting("hint-level", "the strength of a hint"),
        Setting("preview", "how much of a chosen house's move is shown"),
        Setting("rules", "the set of house rules for Sungka"),
        Setting("direction", "of sowing", _GAMES_OWN),
        Setting("saka", "landing in the house before home takes it", {**_GAMES_OWN, **_YES_NO}),
        Setting("hantuk", "what landing in an empty house takes", _GAMES_OWN),
        Setting("ending", "when all houses are empty, or when either row is", _GAMES_OWN),
        Setting("next", "who starts a match's next round", _GAMES_OWN),
        Setting("rounds", "of a match, at most", {"unlimited": 0}),
        Setting("finish", "whether Kâra and oware end once they are decided or repeat"),
        Setting("stones", "in each house of Kalah", _GAMES_OWN),
        Setting("played", "if no, the board offers its lessons", _YES_NO),
        Setting("lessons", "a bit for each game whose lessons are finished"),
        Setting("puzzle", "how far the puzzles have got"),
    )
}


def parse_changes(arguments: list[str]) -> dict[str, Any]:
    """From NAME=VALUE, with or without spaces round the sign, to attributes of Settings and their values."""
    text = re.sub(r"\s*([=,])\s*", r"\1", fold(" ".join(arguments)))
    changes: dict[str, Any] = {}
    for change in text.split():
        name, sign, value = change.partition("=")
        setting = _named(name.replace("_", "-"))
        if not sign:
            raise BadInput(f"write {setting.name}=VALUE, where the value is {setting.choices()}")
        if setting.attribute in changes:
            raise BadInput(f"{setting.name} is given twice")
        changes[setting.attribute] = setting.parse(value.strip("\"'"))
    if changes.get("rules", "own") != "own" and (own := [rule for rule in OWN_RULES if rule in changes]):
        raise BadInput(f"{own[0]} belongs to rules=own, so it cannot go with rules={changes['rules']}")
    return changes


def apply(settings: Settings, changes: dict[str, Any]) -> None:
    """A house rule selects the family's own set. If it has none yet, that starts from the set in force."""
    if "rules" not in changes and any(rule in changes for rule in OWN_RULES):
        if all(getattr(settings, rule) is None for rule in OWN_RULES):
            changes = {**NAMED_RULES.get(settings.rules, {}), **changes}
        settings.rules = "own"
    if changes.get("lessons") == 0:  # the board is being handed on
        settings.bookmarks = None
    for attribute, value in changes.items():
        setattr(settings, attribute, value)


def shown(settings: Settings) -> dict[str, Any]:
    """Each value as it would be typed. The house rules are those of the set in force."""
    values = {**vars(settings), **dict.fromkeys(OWN_RULES), **settings.house_rules()}
    return {name: setting.word_for(values[setting.attribute]) for name, setting in SETTINGS.items()}


def table(settings: Settings) -> str:
    values = shown(settings)
    width = max(len(str(value)) for value in values.values())
    return "\n".join(
        f"{name:<10}  {value!s:<{width}}  {SETTINGS[name].meaning}" for name, value in values.items()
    )


def reference() -> str:
    lines = [f"  {setting.name:<10}  {setting.choices()}" for setting in SETTINGS.values()]
    lines.append("\nsets of house rules:")
    for name, rules in NAMED_RULES.items():
        said = " ".join(f"{rule}={SETTINGS[rule].word_for(value)}" for rule, value in rules.items())
        lines.append(f"  {name:<13}  {said or 'as each game has them'}")
    return "\n".join(["settings:", *lines, f"  {'own':<13}  as you have set them"])


def _named(name: str) -> Setting:
    if name in SETTINGS:
        return SETTINGS[name]
    likely = difflib.get_close_matches(name, SETTINGS, 1)
    advice = f"did you mean {likely[0]}?" if likely else f"there are {', '.join(SETTINGS)}"
    raise BadInput(f"there is no setting {name[:20]!r}; {advice}")


def _either(words: list[str]) -> str:
    return " or ".join(filter(None, (", ".join(words[:-1]), words[-1])))
