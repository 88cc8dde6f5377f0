import json
import os
import shutil
import subprocess
import sys

import pytest

from core.storage.session_file.replay import replay_file
from tests.playing import EXAMPLES

SURVIVAL = "odds survival fight.toml --who Fighter --rounds 1 --damage"
DOOM = "odds doom --pool 3 --peril 1"


@pytest.fixture(autouse=True)
def files(compline, tmp_path):
    shutil.copy(EXAMPLES / "death-tokens-published.toml", tmp_path / "fight.toml")
    shutil.copy(EXAMPLES / "bad-unknown-target.toml", tmp_path / "bad.toml")
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0")
    assert compline("import", "fight.toml", "abbey.compline").code == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("replay missing.toml", "missing.toml: cannot be read"),
        ("forecast fight.toml -o one.toml", "it needs --show"),
        ("replay .", "cannot be read"),
        ("replay picture.png", "picture.png: this is not a text file"),
        ("replay abbey.compline", "Export it first"),
        ("replay bad.toml", "bad.toml: event 1 (damage Bran): there is no creature called “Bran”"),
        ("import bad.toml new.compline", "bad.toml: event 1"),
        ("import fight.toml abbey.compline", "already exists"),
        ("import fight.toml nowhere/new.compline", "cannot be written"),
        ("export missing.compline -o log.toml", "no such file"),
        pytest.param("export " + "x" * 300, "no such file", id="export a name too long"),
        pytest.param("x" * 300, "no such campaign file", id="open a name too long"),
        ("export fight.toml", "must be imported first"),
        ("export abbey.compline -o abbey.compline", "would be lost"),
        ("export abbey.compline -o .", "not an ordinary file"),
        ("export abbey.compline --session 1 -o log.toml", "no session 1"),
        ("odds", "required"),
        ("odds usage d7", "“7”"),
        ("odds usage d8 --rule dwon-1", "Did you mean “down-1”"),
        (f"{SURVIVAL} lots", "“lots” is not a number or dice"),
        (f"{SURVIVAL} 1 --hit 55", "--hit"),
        (f"{SURVIVAL} 1 --hit nan", "--hit"),
        (f"{SURVIVAL} 1 --rounds 0", "--rounds"),
        (f"{SURVIVAL} 1 --type acid", "--type"),
        (f"{SURVIVAL} 1 --who Nobody", "--who"),
        (f"{DOOM} --hour 8", "--hour"),
        (f"{DOOM} --cut -1", "--cut"),
        (f"{DOOM} --doubt 1,x", "--doubt"),
        (f"{DOOM} --steps divide", "“divide”"),
        (f"{DOOM} --pool 21", "20 dice"),
        ("repaly", "no such command"),
    ],
)
def test_bad_input_exits_2_with_the_cause_and_writes_nothing(compline, tmp_path, command, message):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    done = compline(*command.split())
    assert (done.code, done.out) == (2, "")
    assert message in done.err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("replay fight.toml", "11d6+6 = 32"),
        ("replay fight.toml --recompute", "0 differences"),
        ("odds usage D8", "Mean 9.000 uses"),
        (f"{SURVIVAL} 1d8 --hit 55%", "hitting 55%. Exact."),
        (f"{DOOM} --hour nones", "2 Heroic and 1 Perilous, from Nones"),
    ],
)
def test_without_json_a_command_prints_for_a_reader(compline, command, words):
    assert words in compline(*command.split()).out


def test_export_import_and_export_again_gives_the_same_bytes(compline, tmp_path):
    compline("export", "abbey.compline", "-o", "log.toml")
    compline("import", "log.toml", "copy.compline")
    assert compline("export", "copy.compline").out.encode() == (tmp_path / "log.toml").read_bytes()
    assert compline("replay", "log.toml", "--json").out == compline("replay", "fight.toml", "--json").out


def test_json_adds_the_id_only_where_names_clash(compline, tmp_path):
    (tmp_path / "twins.toml").write_text("".join(f'[[creature]]\nname = "{name}"\nhp = 1\n' for name in "AAB"))
    assert list(json.loads(compline("replay", "twins.toml", "--json").out)["creatures"]) == ["A (c1)", "A (c2)", "B"]


@pytest.mark.parametrize("hp", [1, -1])
def test_a_name_in_a_file_cannot_steer_the_terminal(compline, tmp_path, hp):
    (tmp_path / "odd.toml").write_text(f'[[creature]]\nname = "[red]\\u001b[2J"\nhp = {hp}')
    done = compline("replay", "odd.toml")
    assert "[red]\ufffd[2J" in done.out + done.err


@pytest.mark.skipif(sys.platform in ("win32", "darwin"), reason="there is always a display")
def test_with_no_display_it_points_to_the_screenshot_and_the_text_commands(compline, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    done = compline("--demo")
    assert done.code == 2
    assert all(word in done.err for word in ("no display", "--screenshot", "replay"))


def test_the_text_commands_import_no_qt():
    commands = ["replay fight.toml", "import fight.toml b", "export b", "odds usage d4", f"{SURVIVAL} 1", DOOM]
    script = (
        "import sys; from compline.cli import main\n"
        f"assert not any(main(command.split()) for command in {commands})\n"
        "assert not {'PySide6', 'pyqtgraph', 'gui'} & set(sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


def test_any_fight_of_a_forecast_is_written_out_and_replays_to_the_same_deaths(compline, tmp_path):
    shutil.copy(EXAMPLES / "skirmish.toml", tmp_path)
    figures, dead = json.loads(compline("forecast", "skirmish.toml", "--fights", 12, "--json").out), []
    for number in range(1, 13):
        shown = json.loads(compline("forecast", "skirmish.toml", "--show", number, "-o", "one.toml", "--json").out)
        ended = replay_file(tmp_path / "one.toml").state
        assert shown["dead"] == [one.name for one in ended.on_side("party") if one.dead]
        dead += shown["dead"]
    party = {name: one["dies"] for name, one in figures["creatures"].items() if "dies" in one}
    assert (party, bool(dead)) == ({name: dead.count(name) / 12 for name in party}, True)


def test_output_that_is_redirected_keeps_every_letter_whatever_the_code_page(tmp_path):
    (path := tmp_path / "hunt.toml").write_text('[[creature]]\nname = "Łowca"\nhp = 3\n', encoding="utf-8")
    western = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([sys.executable, "-m", "compline", "replay", path], capture_output=True, env=western)
    assert "Łowca" in done.stdout.decode()


@pytest.mark.parametrize("words", [["odds", "usage", "d20"], ["odds", "usage", "d20", "--json"]])
def test_a_reader_that_stops_reading_is_no_fault(words):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "compline", *words], **pipes) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
