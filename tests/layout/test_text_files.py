import os
import threading

import pytest

from sungkaan_tools.support.errors import BadInput
from sungkaan_tools.support.text_files import read_text

TEXT = "game: Kâra\n# \N{LEFT DOUBLE QUOTATION MARK}sáka\N{RIGHT DOUBLE QUOTATION MARK}\n"
WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [("cp1252", ""), *((encoding, mark) for encoding in ("utf-8", *WIDE) for mark in ("", "\ufeff"))],
)
def test_every_way_of_saving_reads_the_same(tmp_path, encoding, mark, line_end):
    path = tmp_path / "file"
    path.write_bytes((mark + TEXT.replace("\n", line_end)).encode(encoding))
    assert read_text(path, 1000) == TEXT


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", *WIDE])
@pytest.mark.parametrize(
    "text",
    ["", "game: kalah", "GAME: KÂRA\nPLAYERS: 4\n", "game:\xa0kalah", "game: oware\nnames: José, Iñigo"],
)
def test_a_short_file_is_not_taken_for_another_encoding(tmp_path, text, encoding):
    (tmp_path / "file").write_bytes(text.encode(encoding))
    assert read_text(tmp_path / "file", 1000) == text


def test_the_end_of_file_mark_of_windows_is_dropped(tmp_path):
    (tmp_path / "file").write_bytes(b"game: kalah\r\n\x1a")
    assert read_text(tmp_path / "file", 1000) == "game: kalah\n"


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\x03\x04", b"\xef\xbb\xbf\xe2", b"\xff\xfea", b"\x81"]
)
def test_other_files_are_refused(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(BadInput, match="not plain text"):
        read_text(tmp_path / "file", 1000)


@pytest.mark.parametrize("name", ["missing", ".", "nul\0"])
def test_what_cannot_be_opened_is_bad_input(tmp_path, name):
    with pytest.raises(BadInput, match="cannot read"):
        read_text(tmp_path / name, 1000)


def test_the_limit_is_exact(tmp_path):
    (tmp_path / "file").write_text("12345")
    assert read_text(tmp_path / "file", 5) == "12345"
    with pytest.raises(BadInput, match="too large"):
        read_text(tmp_path / "file", 4)


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_long_pipe_is_refused_before_it_ends(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    refused = threading.Event()
    still_open = []

    def write():
        with pipe.open("wb", buffering=0) as file:
            file.write(b"x" * 200)
            still_open.append(refused.wait(10))

    writer = threading.Thread(target=write)
    writer.start()
    with pytest.raises(BadInput, match="too large"):
        read_text(pipe, 100)
    refused.set()
    writer.join()
    assert still_open == [True]
