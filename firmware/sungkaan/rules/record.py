"""Writes a setup as the first lines of a game record, whose format is in docs/records.md."""

from sungkaan.compat import TYPE_CHECKING

if TYPE_CHECKING:
    from sungkaan.rules.setup import Setup


def record_lines(setup: "Setup") -> str:
    entries: list[tuple[str, object]] = [
        ("game", setup.game),
        (setup.variant.size_option, setup.size()),
        ("stones", setup.stones),
        ("first", setup.first + 1),
    ]
    if setup.together:
        entries.append(("opening", "together"))
    if setup.match:
        entries.append(("match", True))
    chosen = {rule: value for rule, value in setup.arguments().items() if rule not in ("together", "match")}
    entries += [(rule, chosen[rule]) for rule in setup.variant.options if rule in chosen]
    if setup.position:
        entries.append(("position", position_text(setup.position, setup.holes)))
    return "".join(f"{key}: {word_for(value)}\n" for key, value in entries)


def word_for(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def position_text(pits: bytes, holes: int) -> str:
    """Such as "0 3 1 (31) / 1 0 4 (28)"."""
    rows = []
    for start in range(0, len(pits), holes + 1):
        houses = " ".join(str(stones) for stones in pits[start : start + holes])
        rows.append(f"{houses} ({pits[start + holes]})")
    return " / ".join(rows)
