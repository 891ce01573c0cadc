"""A file of the wrong kind is named for what it is."""

import pickle
from pathlib import Path

import pytest

import rankhands as rh
from rankhands._base.file_kinds import FileKind, kind_of, refuse_other_kinds

TEXTS = {
    '{"format": "rank-hands night", "version": 1}\n': FileKind.NIGHT_LOG,
    "# Friday\n[1]\nvariant = 'NT'\nstarting_stacks = [5, 5]\n": FileKind.PHH,
    "PokerStars Hand #1: Hold'em\nTable 'A'\nSeat 1: ann (5 in chips)\n": FileKind.SITE_HISTORY,
    '# Try As Ks\nbase = "razz"\n': FileKind.GAME,
    "id,hand\n1,As Ks Qs\n": FileKind.TABLE,
    "As;Ks;Qs\n": FileKind.TABLE,
    '{"hand": "AsKs"}\n': FileKind.TABLE,
    "Hand #1,As Ks\n": None,
    'wild = "As Ks"\n': None,
    "": None,
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("text", TEXTS)
def test_texts(text, encoding):
    assert kind_of(text.replace("\n", "\r\n").encode(encoding)) == TEXTS[text]


def test_real_histories(cases):
    assert {kind_of(path.read_bytes()[:4096]) for path in (cases / "phh").rglob("*.phh*")} == {FileKind.PHH}
    for site in filter(Path.is_dir, (cases / "sites").iterdir()):
        heads = [path.read_bytes()[:4096] for path in site.rglob("*.txt")]
        assert {kind_of(head) for head in heads if b"\nSeat 1: " in head} == {FileKind.SITE_HISTORY}, site


@pytest.mark.parametrize(
    ("head", "words"),
    [(pickle.dumps(["As Ks"]), "a Python pickle"), (b"%PDF-1.7", "a PDF"), (b"ab" + bytes(99), "not text")],
)
def test_what_no_command_reads(head, words):
    with pytest.raises(rh.PokerError, match=f"this is {words}"):
        refuse_other_kinds(head, *FileKind)


@pytest.mark.parametrize("text", [text for text, kind in TEXTS.items() if kind not in (None, FileKind.GAME)])
def test_as_a_game_file(text, tmp_path):
    (tmp_path / "a.toml").write_text(text)
    with pytest.raises(rh.PokerError, match=f"this is {TEXTS[text].value}"):
        rh.game(tmp_path / "a.toml")
