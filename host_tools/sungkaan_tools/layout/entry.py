"""Typed access to one TOML table, with complaints that name the entry."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, Literal, NoReturn

from sungkaan_tools.support.errors import BadInput

_LONGEST_TEXT = 80
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")  # XML cannot hold these


def quoted(value: object) -> str:
    """A value from the file, short enough for a one-line message."""
    try:
        text = str(value).lower() if isinstance(value, bool) else repr(value)
    except (ValueError, RecursionError):  # too many digits, or nested too deep
        return "that"
    return text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "..."


def not_a_number(value: object) -> str:
    return f"the text {quoted(value)}; numbers take no quotes" if isinstance(value, str) else quoted(value)


def _normalized(form: Literal["NFC", "NFKC"], value: object) -> str:
    """Blank for all but a short text, since ordering a run of accents takes quadratic time."""
    is_short = isinstance(value, str) and len(value) <= 10 * _LONGEST_TEXT
    return unicodedata.normalize(form, str(value)) if is_short else ""


def _spaced(words: str) -> str:
    """So that top-left and top_left are top left."""
    return re.sub(r"[\s_-]+", " ", words)


class Entry:
    """`keys` are all that the table may hold. A getter with no default requires its key."""

    def __init__(self, label: str, values: object, keys: Sequence[str]) -> None:
        self._label = label
        if not isinstance(values, dict):
            self.refuse(f"must be a table of {', '.join(keys)}, not {quoted(values)}")
        self._values: dict[str, Any] = values
        for key in values:
            if key not in keys:
                close = difflib.get_close_matches(key.lower()[:_LONGEST_TEXT], keys, n=1)
                advice = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(keys)}"
                self.refuse(f"unknown key {quoted(key)}; {advice}")

    def __contains__(self, key: str) -> bool:
        return key in self._values

    def refuse(self, complaint: str) -> NoReturn:
        raise BadInput(f"{self._label}: {complaint}" if self._label else complaint)

    def refuse_any(self, keys: Sequence[str], complaint: str) -> None:
        for key in keys:
            if key in self:
                self.refuse(f"{key} {complaint}")

    def value(self, key: str, default: object = None) -> Any:
        if key not in self and default is None:
            self.refuse(f"{key} is missing")
        return self._values.get(key, default)

    def table(self, key: str, keys: Sequence[str]) -> "Entry":
        return Entry(f"[{key}]", self.value(key), keys)

    def tables(self, key: str, noun: str, keys: Sequence[str]) -> list["Entry"]:
        """A list of tables, each known by its name, or else by its place."""
        items = self.value(key)
        if not isinstance(items, list) or not items:
            self.refuse(f"{key} must list at least one {noun}")
        entries = []
        for place, item in enumerate(items, 1):
            named = isinstance(item, dict) and isinstance(item.get("name"), str)
            label = f"{noun} {quoted(item['name'])}" if named else f"entry {place} of {key}"
            entries.append(Entry(label, item, keys))
        return entries

    def whole(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self.value(key, default)
        if type(value) is not int or not low <= value <= high:
            self.refuse(f"{key} must be a whole number from {low} to {high}, not {not_a_number(value)}")
        return value

    def wholes(self, key: str, count: int, low: int, high: int) -> tuple[int, ...]:
        values = self.value(key)
        if not isinstance(values, list) or len(values) != count:
            found = len(values) if isinstance(values, list) else quoted(values)
            self.refuse(f"{key} must list {count} numbers in square brackets, not {found}")
        for value in values:
            if type(value) is not int or not low <= value <= high:
                self.refuse(f"{key} must hold whole numbers from {low} to {high}, not {not_a_number(value)}")
        return tuple(values)

    def flag(self, key: str, default: bool) -> bool:
        value = self.value(key, default)
        if not isinstance(value, bool):
            self.refuse(f"{key} must be true or false, with no quotes, not {quoted(value)}")
        return value

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        value = self.value(key, default)
        if type(value) not in (int, float) or not low <= value <= high:
            self.refuse(f"{key} must be a number from {low:g} to {high:g}, not {not_a_number(value)}")
        return float(value)

    def text(self, key: str, default: str | None = None) -> str:
        value = self.value(key, default)
        # One spelling for each accent and each kind of space, so that names that look alike are alike.
        text = " ".join(_normalized("NFC", value).split())
        if not (0 < len(text) <= _LONGEST_TEXT and not _UNPRINTABLE.search(text)):
            self.refuse(
                f"{key} must be 1 to {_LONGEST_TEXT} printable characters in quotes, not {quoted(value)}"
            )
        return text

    def choice(self, key: str, choices: Sequence[str], default: str | None = None) -> str:
        value = self.value(key, default)
        word = _normalized("NFKC", value).strip().lower()
        spellings = {_spaced(choice): choice for choice in choices}
        if _spaced(word) not in spellings:
            self.refuse(f"{key} must be {' or '.join(map(repr, choices))}, not {quoted(value)}")
        return spellings[_spaced(word)]
