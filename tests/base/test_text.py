"""Opening input: every packing and encoding, folders and archives."""

import bz2
import gzip
import io
import lzma
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rankhands import PokerError
from rankhands._base.text import extension, one_source, open_text, sources, utf8_pieces

TEXT = "name,hand\nZoë,As Ks\n" * 400


def zipped(members):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


PACKINGS = {
    "plain": bytes,
    "gzip": gzip.compress,
    "bzip2": bz2.compress,
    "xz": lzma.compress,
    "zip": lambda data: zipped({"a/hands.txt": data, "__MACOSX/a/._hands.txt": b"\0"}),
}


def read(given, encoding=None):
    notes = []
    with one_source(given) as source:
        return open_text(source, notes.append, encoding).read(), notes


@pytest.mark.parametrize("packing", PACKINGS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_packing_and_encoding(packing, encoding, tmp_path):
    data = PACKINGS[packing](TEXT.replace("\n", "\r\n").encode(encoding))
    (tmp_path / "file").write_bytes(data)
    notes = ["text that is not UTF-8 was read as Windows-1252"] if encoding == "cp1252" else []
    assert read(data) == read(stream := io.BytesIO(data)) == read(tmp_path / "file") == (TEXT, notes)
    assert not stream.closed


@pytest.mark.parametrize("packing", list(PACKINGS)[1:])
def test_damage_is_named(packing):
    data = PACKINGS[packing](TEXT.encode())
    for damaged in (data[:-30], data[:45] + bytes(9) + data[54:]):
        with pytest.raises(PokerError, match=f"the {packing} data is damaged or cut short"):
            read(damaged)


@settings(max_examples=40)
@given(st.text("aé♠🂡\n"), st.sampled_from(["utf-8", "utf-16", "utf-32"]), st.integers(8, 13))
def test_a_letter_may_span_two_pieces(text, encoding, size):
    with one_source(text.encode(encoding)) as source:
        pieces = list(utf8_pieces(source, pytest.fail, size=size))
    assert b"".join(pieces).decode() == text
    assert all(0 < len(piece) <= size for piece in pieces)


def test_an_encoding_that_is_named_must_fit():
    assert read("Аня".encode("cp1251"), "cp1251") == ("Аня", [])
    with pytest.raises(PokerError, match="the text is not utf-8"):
        read(b"Zo\xeb", "utf-8")


def test_a_folder_and_its_archives_in_natural_order(tmp_path):
    files = {"10.txt": b"c", "2.txt.gz": gzip.compress(b"a"), ".hidden.txt": b"?", "x.png": b"?", "4.zip": b"PK\3\4"}
    for name, content in (files | {"3.zip": zipped({"in/b.txt": "b", "y.png": "?"})}).items():
        (tmp_path / name).write_bytes(content)
    found = [
        (source.name.removeprefix(f"{tmp_path}/"), "fault" if source.fault else source.read())
        for source in sources(tmp_path, lambda name: extension(name) != "png")
    ]
    assert found == [("2.txt.gz", b"a"), ("3.zip/in/b.txt", b"b"), ("4.zip", "fault"), ("10.txt", b"c")]
    with pytest.raises(PokerError, match="holds 2 files"):
        read(tmp_path / "3.zip")
    with pytest.raises(FileNotFoundError):
        read(tmp_path / "missing")
