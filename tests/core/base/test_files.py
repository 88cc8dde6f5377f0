import pytest

from core.base.files import read_text
from core.base.refusal import Refusal
from tests.playing import EXAMPLES

SETTINGS = [
    'format = 1\n[[creature]]\nname = "{}"\nhp = 5\n',
    "{}: AC 6, HD 1, Att 1 x spear (1d6), ML 7",
    "Name,AC,HD\n{},6,1\n",
    (EXAMPLES / "brann.toml").read_text("utf-8").replace("{", "{{").replace("}", "}}").replace("Brann", "{0}", 1),
]
WESTERN = [
    "Zoë",
    "Ælfgifu",
    "Señor Muñoz",
    "Þórr",
    "Sméagol",
    "Cú Chulainn",
    "2 × claw",
    "½ HD",
    "Brann’s “luck”",
    "1–2",
    "HD: ½",
    "Il va à Paris",
    "Àlex è qui",
    "Çà et là",
]


def read(tmp_path, data):
    (tmp_path / "file").write_bytes(data)
    return read_text(tmp_path / "file")


@pytest.mark.parametrize("setting", SETTINGS, ids=["session", "stat line", "sheet", "long"])
@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1251", ["Гоблин", "Скелет-воин"]),
        ("cp1252", WESTERN),
        *((unicode, [*WESTERN, "Гоблин", "Łowca", "龍 🎲", "€"]) for unicode in ("utf-8", "utf-8-sig", "utf-16")),
    ],
)
def test_a_name_is_read_as_it_was_typed(tmp_path, setting, encoding, names):
    for name in names:
        assert read(tmp_path, setting.format(name).encode(encoding)) == setting.format(name)


@pytest.mark.parametrize("text", ["", "BM rat: AC 5", "MZ\nAC 5\n", "a page\fbreak \x1b"])
def test_plain_text_is_never_taken_for_another_kind_of_file(tmp_path, text):
    assert read(tmp_path, text.encode()) == text


@pytest.mark.parametrize("data", [b"PK\x03\x04\x14\0\0\0\x08\0\x9d\x81", bytes(range(256)), b"\0" * 64])
def test_what_is_not_text_is_refused(tmp_path, data):
    with pytest.raises(Refusal, match="not a text file"):
        read(tmp_path, data)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("\nGoblin: AC 6\n", "utf-16-le"),
        ("\nGoblin: AC 6\n", "utf-16-be"),
        ("Zoë\x07: AC 6", "cp1252"),
        ("HD: ½", "cp1252"),
    ],
)
def test_an_odd_but_ordinary_file_reads(tmp_path, text, encoding):
    assert read(tmp_path, text.encode(encoding)) == text


def test_old_line_endings_and_an_end_mark_are_dropped(tmp_path):
    assert read(tmp_path, "Zoë\rAC 6\r\x1a".encode("cp1252")) == "Zoë\nAC 6\n"
