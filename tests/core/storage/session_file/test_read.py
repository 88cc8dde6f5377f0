import pytest

from core.base.refusal import Refusal
from core.storage.session_file.read import parse_session, read_session

ZOE = 'format = 1\n\n[[creature]]\nname = "Zoë"\nhp = 7\n'


def test_a_sheet_takes_the_documented_defaults():
    one, other = parse_session(ZOE + '[[creature]]\nname = "Tam"\nmax_hp = 4').opening.creatures
    assert (one.harm, one.side, one.ac, one.max_hp, one.abilities.strength) == ("classic", "party", 10, 7, 10)
    assert other.hp == 4


def test_a_group_is_numbered_and_ids_never_clash():
    text = '[[creature]]\nname = "Goblin"\nhp = 3\ncount = 2\n[[creature]]\nid = "c1"\nname = "Chief"\nhp = 9'
    creatures = parse_session(text).opening.creatures
    assert [one.name for one in creatures] == ["Goblin 1", "Goblin 2", "Chief"]
    assert len({one.id for one in creatures}) == 3


def test_spelling_is_forgiven():
    text = '[[Creature]]\nName = " Brann "\nHarm = "Death Tokens"\nHP = "8"\n"Hit Die" = "D8"\nac = 12.0'
    (brann,) = parse_session(text).opening.creatures
    assert (brann.name, brann.harm, brann.hp, brann.hit_die, brann.ac) == ("Brann", "death_tokens", 8, 8, 12)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, ending):
    (tmp_path / "a.toml").write_bytes(ZOE.replace("\n", ending).encode(encoding))
    assert read_session(tmp_path / "a.toml") == parse_session(ZOE)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("format = 99", "newer Compline"),
        ("title = “Curly”", "line 1.*straight quotes"),
        ("```toml\nformat = 1\n```", "Remove the ``` lines"),
        ("[[creatures]]", "Did you mean “creature”"),
        ("creature = 3", "block of its own"),
        ("[[creature]]\nhp = 3", "creature 1: “name” is missing"),
        ('[[creature]]\nname = "A"', "creature 1 .A.*hit point"),
        (ZOE + "max_hp = 5", "above the maximum"),
        (ZOE + "ac = 1.5", "ac: should be a whole number"),
        (ZOE + "HP = 3", "given twice"),
        (ZOE + 'harm = "death_tokens"', "hit_die"),
        (ZOE + 'harm = "deth_tokens"', "Did you mean “death_tokens”"),
        (ZOE + "tokens = { pain = 1 }", "only with death_tokens"),
        (ZOE + 'attacks = [{ damage = "1-6" }]', "attacks: entry 1.*negative"),
        (ZOE + 'id = "x"\n[[creature]]\nid = "x"\nname = "B"\nhp = 1', "id of its own"),
        (f'[[creature]]\nname = "{"x" * 120}"\nhp = 1\ncount = 2', "name: should have at most 120"),
        ('[[usage]]\nname = "Oil"\ndie = 7', "usage 1 .Oil.: die"),
        ('[[usage]]\nname = "Oil"\ndie = 6\nowner = "Tam"', "no creature called “Tam”"),
        ("[[tables.edged]]\nupto = 6\n[[tables.edged]]\nupto = 6", "table edged: row 2"),
        ('[rules.death_tokens]\naddons = ["trauma"]', "trauma needs death_spiral"),
    ],
    ids=lambda text: text[-24:],
)
def test_a_bad_file_is_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(Refusal, match=message):
        parse_session(text)
