"""Reads a language for the card, which may be a speaker's own file. What it lacks is said in English."""

import os
import string
import tomllib
from pathlib import Path

from sungkaan_sim.language import LANGUAGES, Words, code_of, shipped_words
from sungkaan_tools.layout.as_typed import load_toml
from sungkaan_tools.support.errors import BadInput
from sungkaan_tools.support.text_files import read_text

_LIMIT_BYTES = 1_000_000
_PRINTABLE = "cp1252"  # what PDF's built-in fonts have


def load_language(language: str = "en") -> Words:
    """By its code or name, or from a TOML file."""
    code = code_of(language)
    own = shipped_words(code) if code else _from_file(language)
    try:
        return _merged(shipped_words("en"), own, "")
    except ValueError as error:
        raise BadInput(f"{language}: {error}") from None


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
