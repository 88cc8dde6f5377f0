"""What would break a release unseen. The wheel and the bundle themselves are tried by the scripts in packaging/."""

import os
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

from core.storage.history.store import KIND
from core.storage.recent import SUFFIX

ROOT = Path(__file__).parents[1]
PACKAGING = ROOT / "packaging"


@pytest.fixture
def script(monkeypatch):
    monkeypatch.syspath_prepend(PACKAGING)
    return import_module


def test_the_trial_sees_that_the_odds_worker_did_not_start(script, tmp_path):
    code = (
        "import sys; from gui.session import odds_client; odds_client.sys = type('', (), {'executable': 'nowhere'}); "
    )
    code += "from compline.cli import main; sys.exit(main())"
    picture = tmp_path / "table.png"
    subprocess.run([sys.executable, "-c", code, "--demo", "--screenshot", picture], check=True, cwd=ROOT)
    assert script("trial").missing_charts(picture) == ["survival chart"]


def test_the_trial_sees_that_the_manual_is_missing(script):
    assert "manual/install.md" in script("trial").missing_files(ROOT / "resources")


def test_the_launcher_knows_every_process_that_the_window_starts(script):
    code = "".join(
        path.read_text(encoding="utf-8") for top in ("gui", "compline") for path in (ROOT / top).rglob("*.py")
    )
    started = re.findall(r'sys\.executable, \[?"-P", "-m", "(.*?)"', code)
    assert (sorted(started), code.count("sys.executable")) == (script("launcher").HELPERS, len(started))


def test_the_launcher_needs_no_console(script, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "argv", ["compline", "--version"])
        patch.setattr(sys, "stdout", None)
        assert script("launcher").main() == 0
        sys.stdout.close()


def test_the_bundle_has_every_qt_module_that_the_window_imports(script):
    source = "".join(file.read_text(encoding="utf-8") for file in (ROOT / "gui").rglob("*.py"))
    assert set(re.findall(r"PySide6\.Qt(\w+)", source)) <= set(script("contents").QT_MODULES)


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("PySide6/Qt6Core.dll", True),
        ("PySide6/Qt6Network.dll", False),
        ("PySide6/plugins/platforms/qwindows.dll", True),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", True),
        ("PySide6/Qt/plugins/platforms/libqvnc.so", False),
        ("PySide6/Qt/lib/QtGui.framework/Versions/A/QtGui", True),
        ("QtNetwork", False),
        ("compline-0.1.0.dist-info/direct_url.json", False),
    ],
)
def test_what_the_bundle_keeps(script, name, wanted):
    assert script("contents").wanted(name) == wanted


def test_a_library_of_unknown_licence_stops_the_build(script, tmp_path):
    with pytest.raises(SystemExit, match="No licence is known"):
        script("notices").parts_of([tmp_path / "libstray.so"])


def test_a_missing_licence_text_stops_the_build(script, tmp_path, monkeypatch):
    notices = script("notices")
    monkeypatch.setattr(notices, "TEXTS", tmp_path)
    parts = notices.parts_of([Path(import_module("PySide6.QtCore").__file__)])
    with pytest.raises(SystemExit, match=r"licence of PySide6.* is missing"):
        notices.write(parts, tmp_path / "notices")


def test_the_icons_can_be_read(script, tmp_path):
    script("icons").write(tmp_path)
    assert [QImageReader(str(tmp_path / f"compline.{kind}")).imageCount() for kind in ("ico", "icns")] == [7, 8]


def test_the_file_type_is_the_campaigns():
    described = (PACKAGING / "linux" / "compline.xml").read_text(encoding="utf-8")
    assert f'"*{SUFFIX}"' in described
    assert f'"{KIND.mark.decode()}"' in described


@pytest.mark.skipif(sys.platform != "linux", reason="a desktop entry")
def test_the_menu_entry_comes_and_goes(tmp_path):
    bundle, home = shutil.copytree(PACKAGING / "linux", tmp_path / "my games"), tmp_path / "user"
    (bundle / "icons").mkdir()
    shutil.copy(ROOT / "resources" / "icon.svg", bundle / "icons" / "compline.svg")
    (bundle / "compline").touch(0o755)
    env = {"PATH": os.environ["PATH"], "HOME": str(home)}
    subprocess.run(["sh", bundle / "install.sh"], env=env, check=True)
    assert f'Exec="{bundle}/compline" --stay %f' in (home / ".local/share/applications/compline.desktop").read_text()
    subprocess.run(["sh", bundle / "install.sh", "--remove"], env=env, check=True)
    assert not list(home.rglob("*compline*"))
