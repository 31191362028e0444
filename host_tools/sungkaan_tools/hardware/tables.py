"""Tables in CSV and Markdown, in which a layout's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

Rows = Iterable[Sequence[object]]


def plain(text: object) -> str:
    """Escaped, so that Markdown makes no link, HTML or table cell of it."""
    escaped = re.sub(r"[\\`*_\[\]|~$#@]|(?<=\w):(?=//)|(?<=www)\.", r"\\\g<0>", str(text))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def markdown_table(heading: Sequence[str], rows: Rows) -> str:
    lines = [heading, ["---"] * len(heading), *([plain(cell) for cell in row] for row in rows)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)


def markdown_page(*blocks: str) -> bytes:
    return ("\n\n".join(blocks) + "\n").encode()


def csv_table(heading: Sequence[str], rows: Rows) -> bytes:
    def inert(cell: object) -> object:
        """A spreadsheet would run such a cell as a formula."""
        return "'" + cell if isinstance(cell, str) and cell.startswith(("=", "+", "-", "@")) else cell

    stream = io.StringIO()
    csv.writer(stream, lineterminator="\n").writerows([heading, *(map(inert, row) for row in rows)])
    return stream.getvalue().encode()
