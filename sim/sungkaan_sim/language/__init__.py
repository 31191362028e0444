"""All that players are told, on the card and on the page. Each language is a text file in this folder."""

import tomllib
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import Any

LANGUAGES = {"en": "English", "fil": "Filipino", "ceb": "Cebuano"}

Words = dict[str, Any]

_ALIASES = {name.lower(): code for code, name in LANGUAGES.items()} | {"tl": "fil", "tagalog": "fil"}


class Language:
    """One of LANGUAGES. A test holds that each has every key of the English."""

    def __init__(self, code: str) -> None:
        self.code = code
        self.words = shipped_words(code)

    def has(self, table: str, key: str) -> bool:
        return key in self.words["page"][table]

    def say(self, table: str, key: str, **blanks: object) -> str:
        """A sentence of the page's. Where its `count` is 1, that of "KEY-one" if there is one."""
        if blanks.get("count") == 1 and self.has(table, f"{key}-one"):
            key += "-one"
        return str(self.words["page"][table][key]).format(**blanks)


def code_of(name: str) -> str | None:
    """From a code or a name, if that language is shipped."""
    code = _ALIASES.get(name.lower(), name.lower())
    return code if code in LANGUAGES else None


def shipped_words(code: str) -> Words:
    return tomllib.loads((files(__name__) / f"{code}.toml").read_text("utf-8"))


@cache
def language_for(code: str) -> Language:
    return Language(code)


def preferred(tags: Iterable[str]) -> Language:
    """The first that is shipped, or else English. A tag is as a browser writes it, such as fil-PH;q=0.9."""
    codes = (code_of(tag.strip().partition(";")[0].partition("-")[0]) for tag in tags)
    return language_for(next(filter(None, codes), "en"))


ENGLISH = language_for("en")
