"""Playing and flashing install only what they need. The other commands' libraries are in extras."""

from sungkaan_tools.support.errors import Failure

# By the name that is imported. A test holds this equal to pyproject.toml.
EXTRAS = {
    "ezdxf": "hardware",
    "fontTools": "hardware",
    "networkx": "hardware",
    "numpy": "hardware",
    "shapely": "hardware",
    "tomlkit": "hardware",
    "littlefs": "chip",
    "rp2040py": "chip",
    "reportlab": "card",
}


def missing_extra(error: ModuleNotFoundError) -> Failure | None:
    """What to tell the user, if the module is one that an extra brings."""
    extra = EXTRAS.get((error.name or "").partition(".")[0])
    if extra is None:
        return None
    return Failure(
        f"this needs the {extra!r} extra: run it as 'uv run --extra {extra} sungkaan ...', "
        f"or install with 'uv tool install \".[{extra}]\"'"
    )
