"""Every colour, and the fonts. The names below hold the theme in use, so read them when painting, not on import."""

import re

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication

NIGHT = "#141317"
PANEL = "#1e1d23"
CARD = "#292730"
RAISED = "#35323e"
LINE = "#46424f"
TEXT = "#eee9df"
MUTED = "#aaa5b3"
FAINT = "#7d7888"
GOLD = "#dba641"
GOLD_LIT = "#edbb5c"
GREEN = "#6fb98a"
AMBER = "#eba33f"
RED = "#ec6a60"
BLUE = "#6fa9d9"
VIOLET = "#ac83ea"
WOUND = "#2d2125"
IVORY = "#efe8d6"
BLACK = "#08080a"

TEAL = "#4fc3c0"
ROSE = "#ee8fc0"
OLIVE = "#b9c95a"

INK = "#141317"

# Beads, dice and the hours are things on the table, and look the same in any light.
BEADS = {"generic": "#c9ced6", "pain": "#eba33f", "bleed": "#e0564f", "trauma": "#ac83ea"}
HOUR_COLOURS = ("#8093b8", "#d9c68c", "#e6c35c", "#e2a542", "#cb7d40", "#a0565a", "#5f4675", BLACK)

_LIGHT = {
    "NIGHT": "#f7f4ec",
    "PANEL": "#e9e3d5",
    "CARD": "#fffdf8",
    "RAISED": "#ddd5c3",
    "LINE": "#c2b9a5",
    "TEXT": "#241f1a",
    "MUTED": "#5b544a",
    "FAINT": "#7d7568",
    "GOLD": "#85590a",
    "GOLD_LIT": "#6b4605",
    "GREEN": "#256b41",
    "AMBER": "#8f4e00",
    "RED": "#b3261e",
    "BLUE": "#215f96",
    "VIOLET": "#6a3fb5",
    "WOUND": "#fbe9e4",
    "TEAL": "#0b6e6b",
    "ROSE": "#a82a70",
    "OLIVE": "#66750a",
}
_THEMES = {"light": _LIGHT, "dark": {name: globals()[name] for name in _LIGHT}}
_scale = 1.0

SERIF = ["Georgia", "Palatino Linotype", "DejaVu Serif", "Noto Serif", "serif"]


def px(size: int) -> int:
    """A length that grows with the text."""
    return round(size * _scale)


def colour_of(tone: str) -> str:
    return _tones()[tone]


def _tones() -> dict[str, str]:
    return {
        "plain": TEXT,
        "muted": MUTED,
        "gold": GOLD,
        "good": GREEN,
        "hurt": AMBER,
        "grave": RED,
        "doubt": VIOLET,
        "supply": BLUE,
        "wound": OLIVE,
    }


def series() -> tuple[str, ...]:
    """For the curves of one chart."""
    return (BLUE, AMBER, GREEN, RED, VIOLET, TEXT, ROSE, TEAL, OLIVE)


def faded(colour: str, opacity: float) -> QColor:
    result = QColor(colour)
    result.setAlphaF(opacity)
    return result


def font(size: int = 13, bold: bool = False, serif: bool = False) -> QFont:
    result = QFont(QApplication.font())
    if serif:
        result.setFamilies(SERIF)
    result.setPixelSize(size)
    result.setBold(bold)
    return result


def _style_sheet() -> str:
    serif = ", ".join(f'"{family}"' for family in SERIF)
    tones = "".join(
        f'QLabel[tone="{tone}"] {{ color: {colour}; }}'
        f'QPushButton[role="chip"][tone="{tone}"] {{ color: {colour}; border-color: {colour}; }}'
        f'QPushButton[role="face"][tone="{tone}"], QPushButton[role="small"][tone="{tone}"] {{ color: {colour}; }}'
        for tone, colour in _tones().items()
    )
    return f"""
    QWidget {{ font-size: 13px; }}
    QLabel[role="banner"] {{ font-family: {serif}; font-size: 46px; color: {GOLD}; }}
    QLabel[role="title"] {{ font-family: {serif}; font-size: 18px; }}
    QLabel[role="heading"] {{ font-family: {serif}; font-size: 16px; color: {GOLD}; }}
    QLabel[role="name"] {{ font-size: 14px; font-weight: bold; }}
    QLabel[role="figure"] {{ font-size: 21px; font-weight: bold; }}
    QTextBrowser {{ background: {PANEL}; border: 0; border-radius: 8px; font-size: 14px; }}
    QProgressBar {{ background: {LINE}; border: 0; border-radius: 3px; }}
    QProgressBar::chunk {{ background: {GOLD}; border-radius: 3px; }}
    QLabel[role="small"] {{ font-size: 11px; color: {MUTED}; }}
    QLabel[role="section"] {{ font-size: 12px; font-weight: bold; color: {GOLD}; qproperty-indent: 0; }}
    QLabel[role="aloud"] {{ font-family: {serif}; font-size: 16px; font-style: italic; }}
    QLabel[role="aloud"][small="true"] {{ font-size: 13px; color: {AMBER}; }}
    QLabel[role="notice"] {{ background: {WOUND}; border: 1px solid {RED}; border-radius: 8px; padding: 9px 14px; }}
    QLabel[role="notice"][tone="plain"] {{ background: {RAISED}; border-color: {GOLD}; }}
    QFrame[role="panel"] {{ background: {PANEL}; border-radius: 8px; }}
    QFrame[role="picture"] {{ background: {PANEL}; }}
    QFrame[role="card"] {{ background: {CARD}; border: 1px solid {CARD}; border-radius: 8px; }}
    QFrame[role="card"][tone="gold"] {{ border-color: {GOLD}; }}
    QFrame[role="card"][tone="supply"] {{ border-color: {BLUE}; }}
    QFrame[role="card"][tone="hurt"] {{ background: {WOUND}; border-color: {HOUR_COLOURS[5]}; }}
    QFrame[role="card"][tone="grave"] {{ background: {WOUND}; border-color: {RED}; }}
    QFrame[role="card"]:focus {{ background: {RAISED}; }}
    QPushButton {{ background: {CARD}; border: 1px solid {LINE}; border-radius: 6px; padding: 5px 10px; outline: 0; }}
    QPushButton:hover {{ background: {RAISED}; }}
    QPushButton:focus {{ border-color: {TEXT}; }}
    QPushButton:disabled {{ color: {FAINT}; border-color: {RAISED}; }}
    QPushButton::menu-indicator {{ width: 0; }}
    QPushButton[role="main"] {{ background: {GOLD}; border-color: {GOLD}; color: {NIGHT}; font-weight: bold; }}
    QPushButton[role="main"]:hover, QPushButton[role="main"]:focus {{ background: {GOLD_LIT}; border-color: {TEXT}; }}
    QPushButton[role="main"]:disabled {{ background: {CARD}; border-color: {RAISED}; color: {FAINT}; }}
    QPushButton[role="grave"] {{ color: {RED}; }}
    QPushButton[role="small"] {{ font-size: 11px; padding: 3px 7px; }}
    QPushButton[role="small"]:checked {{ background: {RAISED}; border-color: {GOLD}; }}
    QPushButton[role="face"] {{ font-size: 11px; padding: 4px 0; border-radius: 4px; min-width: 18px; }}
    QPushButton[role="bare"] {{ border: 0; background: transparent; color: {MUTED}; padding: 0 3px; }}
    QPushButton[role="bare"]:hover, QPushButton[role="bare"]:focus {{ color: {GOLD_LIT}; }}
    QPushButton[role="chip"] {{ font-size: 11px; padding: 2px 8px; border-radius: 9px; background: transparent; }}
    QPushButton[role="chip"]:hover, QPushButton[role="chip"]:focus {{ background: {LINE}; }}
    QPushButton[role="tab"] {{ background: transparent; border: 0; border-bottom: 2px solid transparent;
        border-radius: 0; color: {MUTED}; font-size: 14px; padding: 6px 8px; }}
    QPushButton[role="tab"]:hover, QPushButton[role="tab"]:focus {{ color: {TEXT}; }}
    QPushButton[role="tab"]:checked {{ color: {TEXT}; border-bottom-color: {GOLD}; }}
    QLineEdit, QComboBox, QPlainTextEdit {{ background: {NIGHT}; border: 1px solid {LINE}; border-radius: 6px;
        padding: 4px 6px; selection-background-color: {GOLD}; selection-color: {NIGHT}; }}
    QLineEdit[role="aloud"] {{ font-family: {serif}; font-size: 16px; font-style: italic; background: transparent; }}
    QLineEdit[role="small"] {{ font-size: 11px; padding: 0 3px; border-radius: 4px; }}
    QLineEdit:focus, QComboBox:focus, QPlainTextEdit:focus {{ border-color: {GOLD}; }}
    QLineEdit[tone="grave"] {{ border-color: {RED}; }}
    QLineEdit[tone="hurt"] {{ border-color: {AMBER}; }}
    QLineEdit:disabled, QComboBox:disabled, QPlainTextEdit:disabled {{ color: {FAINT}; border-color: {RAISED}; }}
    QComboBox {{ combobox-popup: 0; }}
    QComboBox QLineEdit {{ border: 0; padding: 0; background: transparent; }}
    QComboBox::drop-down {{ border: 0; width: 18px; }}
    QComboBox QAbstractItemView {{ background: {CARD}; border: 1px solid {LINE}; }}
    QCheckBox {{ spacing: 7px; outline: 0; }}
    QCheckBox:focus {{ color: {GOLD_LIT}; }}
    QCheckBox::indicator, QTableView::indicator {{ width: 14px; height: 14px; border: 1px solid {FAINT};
        border-radius: 4px; background: {NIGHT}; }}
    QCheckBox::indicator:checked, QTableView::indicator:checked {{ background: {GOLD}; border-color: {GOLD}; }}
    QAbstractItemView {{ background: transparent; border: 0; outline: 0; }}
    QAbstractItemView::item {{ padding: 4px 6px; }}
    QAbstractItemView::item:selected {{ background: {LINE}; color: {TEXT}; }}
    QAbstractItemView QLineEdit {{ padding: 0 4px; border-radius: 0; }}
    QTableWidget::item {{ padding: 0; }}
    QTableCornerButton::section {{ background: {PANEL}; border: 0; }}
    QHeaderView::section {{ background: {PANEL}; color: {MUTED}; border: 0; border-bottom: 1px solid {LINE};
        padding: 4px 6px; font-size: 11px; }}
    QScrollArea, QScrollArea > QWidget > QWidget[role="scrolled"] {{ background: transparent; border: 0; }}
    QScrollBar:vertical {{ background: transparent; width: 10px; margin-left: 3px; }}
    QScrollBar::handle:vertical {{ background: {LINE}; border-radius: 3px; min-height: 24px; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}
    QProgressBar {{ background: {LINE}; border: 0; border-radius: 3px; }}
    QProgressBar::chunk {{ background: {GOLD}; border-radius: 3px; }}
    QSplitter::handle {{ background: transparent; }}
    QSplitter::handle:hover {{ background: {LINE}; }}
    QMenuBar {{ background: transparent; color: {MUTED}; }}
    QMenuBar::item {{ padding: 6px 7px; border-radius: 6px; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {LINE}; color: {TEXT}; }}
    QMenu {{ background: {CARD}; border: 1px solid {LINE}; padding: 4px; }}
    QMenu::item {{ padding: 5px 18px; }}
    QMenu::item:disabled {{ color: {FAINT}; }}
    QToolTip {{ background: {RAISED}; color: {TEXT}; border: 1px solid {LINE}; padding: 4px; }}
    {tones}
    """


def apply(app: QApplication, name: str = "dark", text_size: int = 100) -> None:
    """Views take their sizes and colours when they are made, so they must be made again after a change."""
    globals().update(_THEMES[name], _scale=text_size / 100)
    if not app.styleSheet():
        app.setStyle("Fusion")
        app.setCursorFlashTime(0)  # a blinking cursor would be the only thing to wake an idle window
    palette = QPalette(QColor(CARD), QColor(NIGHT))
    role = QPalette.ColorRole
    for part, colour in {
        role.WindowText: TEXT,
        role.Text: TEXT,
        role.ButtonText: TEXT,
        role.Base: PANEL,
        role.AlternateBase: CARD,
        role.PlaceholderText: FAINT,
        role.Link: GOLD,
        role.Highlight: GOLD,
        role.HighlightedText: NIGHT,
    }.items():
        palette.setColor(part, QColor(colour))
    palette.setColor(QPalette.ColorGroup.Disabled, role.WindowText, QColor(FAINT))
    app.setPalette(palette)
    app.setStyleSheet(re.sub(r"font-size: (\d+)px", lambda size: f"font-size: {px(int(size[1]))}px", _style_sheet()))
