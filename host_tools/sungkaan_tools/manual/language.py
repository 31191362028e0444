"""Reads the text files that hold all that players are told. What a language lacks is said in English."""

import os
import string
import tomllib
from importlib.resources import files
from pathlib import Path
from typing import Any

from sungkaan_tools.layout.as_typed import load_toml
from sungkaan_tools.support.errors import BadInput
from sungkaan_tools.support.text_files import read_text

LANGUAGES = {"en": "English", "fil": "Filipino", "ceb": "Cebuano"}

Words = dict[str, Any]

_ALIASES = {name.lower(): code for code, name in LANGUAGES.items()} | {"tl": "fil", "tagalog": "fil"}
_LIMIT_BYTES = 1_000_000
_PRINTABLE = "cp1252"  # what PDF's built-in fonts have


def load_language(language: str = "en") -> Words:
    """By its code or name, or from a TOML file."""
    code = _ALIASES.get(language.lower(), language.lower())
    own = _shipped(code) if code in LANGUAGES else _from_file(language)
    try:
        return _merged(_shipped("en"), own, "")
    except ValueError as error:
        raise BadInput(f"{language}: {error}") from None


def _shipped(code: str) -> Words:
    return tomllib.loads((files("sungkaan_tools.manual") / "languages" / f"{code}.toml").read_text("utf-8"))


def _from_file(name: str) -> Words:
    if not os.path.exists(name):
        raise BadInput(f"language must be {', '.join(LANGUAGES)} or a TOML file, not {name!r}")
    text = read_text(Path(name), _LIMIT_BYTES)
    try:
        return load_toml(text)
    except (BadInput, tomllib.TOMLDecodeError) as error:
        raise BadInput(f"{name}: {error}") from None


def _merged(english: Words, own: Words, table: str) -> Words:
    """In the English file's order, which is the order of printing."""
    merged = dict(english)
    for key, value in own.items():
        name = table + key
        if key not in english:
            raise ValueError(f"unknown key {name!r}")
        if not isinstance(value, type(english[key])):
            raise ValueError(f"{name!r} must be {'text' if isinstance(english[key], str) else 'a table'}")
        if isinstance(value, dict):
            merged[key] = _merged(english[key], value, f"{name}.")
        else:
            _check_text(name, value, english[key])
            merged[key] = value
    return merged


def _check_text(name: str, text: str, english: str) -> None:
    try:
        text.encode(_PRINTABLE)
        blanks = _blanks(text)
    except UnicodeEncodeError as error:
        raise ValueError(f"{name!r} has {text[error.start]!r}, which the card's font lacks") from None
    except ValueError:
        raise ValueError(f"{name!r} has a brace without its pair") from None
    if blanks != _blanks(english):
        wanted = " and ".join(f"{{{blank[0]}}}" for blank in sorted(_blanks(english))) or "nothing"
        raise ValueError(f"{name!r} must have {wanted} in braces")


def _blanks(text: str) -> set[tuple[str, str | None, str | None]]:
    return {(name, form, kind) for _, name, form, kind in string.Formatter().parse(text) if name is not None}
