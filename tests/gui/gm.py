"""A GM at the window: finds controls by what they say, and uses only the mouse and the keyboard."""

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QCheckBox,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QMenuBar,
    QWidget,
)
from shiboken6 import isValid

from core.storage.preferences import Preferences
from gui.shell.window import Window

LEFT = Qt.MouseButton.LeftButton
# Milliseconds to wait for odds, which are slow to come if the loop is not compiled.
PATIENCE = 100_000


class GM:
    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = Window(Preferences.load())
        self.window.show()
        self.activate()

    def activate(self):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)

    @property
    def state(self):
        return self.window.workspace.context.state

    def creature(self, name):
        return self.state.creature(name)

    def settle(self):
        QApplication.processEvents()
        if isValid(self.window):
            self.window._restyling.finish()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def all(self, name, kind=QWidget, within=None):
        def says(widget):
            text = widget.text().replace("&&", "&") if isinstance(widget, QAbstractButton) else None
            inert = widget.testAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            return name == (widget.accessibleName() or text) and not inert

        self.settle()
        return [one for one in (within or self.window).findChildren(kind) if one.isVisible() and says(one)]

    def find(self, name, kind=QWidget, within=None):
        found = self.all(name, kind, within)
        assert found, f"nothing on screen says {name!r}"
        return found[-1]

    def words(self, within=None):
        """All that can be read."""
        self.settle()
        widgets = (within or self.window).findChildren(QWidget)
        return "\n".join(one.text() for one in widgets if isinstance(one, QLabel | QAbstractButton) and one.isVisible())

    def press(self, name, within=None):
        button = self.find(name, QAbstractButton, within)
        assert button.isEnabled(), f"{name!r} is greyed out"
        QTest.mouseClick(
            button, LEFT, pos=QPoint(8, button.height() // 2) if isinstance(button, QCheckBox) else QPoint()
        )
        self.settle()

    def select(self, name):
        QTest.mouseClick(self.find(name), LEFT, pos=QPoint(4, 12))

    def keys(self, *sequences):
        for sequence in sequences:
            combination = QKeySequence(sequence)[0]
            target = QApplication.activePopupWidget() or self.window.focusWidget() or self.window
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def type(self, text):
        for letter in text:
            press = QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
            QApplication.sendEvent(self.window.focusWidget(), press)

    def enter(self, *texts):
        """Type each where the cursor is, and press Enter."""
        for text in texts:
            self.type(text)
            self.keys("Return")

    def command(self, *lines):
        for line in lines:
            self.keys("Ctrl+K")
            self.enter(line)

    def fill(self, fields, within=None):
        for name, text in fields.items():
            field = self.find(name, within=within)
            target = field.lineEdit() if isinstance(field, QComboBox) else field
            if target is None:
                self._choose(field, text)
                continue
            QTest.mouseClick(target.viewport() if hasattr(target, "viewport") else target, LEFT)
            self.keys("Ctrl+A", "Delete")
            self.type(text)
            if popup := QApplication.activePopupWidget():
                popup.hide()
            self.settle()
            self.activate()

    def _choose(self, choice, text):
        place = next(index for index in range(choice.count()) if choice.itemText(index).startswith(text))
        while choice.currentIndex() != place:
            QTest.keyClick(choice, Qt.Key.Key_Down if choice.currentIndex() < place else Qt.Key.Key_Up)

    def menu(self, title, item):
        bar = self.window.findChild(QMenuBar)
        entry = next(action for action in bar.actions() if action.text() == f"&{title}")
        QTest.mouseClick(bar, LEFT, pos=bar.actionGeometry(entry).center())
        self.pick(item)

    def pick(self, item):
        """From the menu that is open."""
        self.qtbot.waitUntil(lambda: QApplication.activePopupWidget() is not None)
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text() == item)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()
        if not QApplication.activeModalWidget():
            self.activate()

    def name_file(self, path):
        dialog = next(one for one in self.window.findChildren(QFileDialog) if one.isVisible())
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        QTest.keyClick(field, Qt.Key.Key_A, Qt.KeyboardModifier.ControlModifier)
        QTest.keyClicks(field, str(path))
        field.completer().popup().hide()
        QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()
        if not QApplication.activeModalWidget():
            self.activate()

    def begin(self, game, title=""):
        self.press("Start a campaign…")
        QTest.keyClicks(self.find("Campaign title"), title)
        self.press(game)
        self.activate()

    def make_character(self, name, fields=()):
        self.press("Add a character")
        self.fill({"Name": name, "Class": "Fighter", **dict(fields)})
        self.press("Save")

    def beads(self, name):
        tray = self.find("Token tray", within=self.find(name))
        return "".join(kind[0].upper() for kind, _ in tray.beads)

    def wanted(self):
        """The roll that is being asked for."""
        return [label.text() for label in self.all("Roll wanted")]

    def dying(self):
        """The first curve of the survival chart, once it is drawn and final."""
        chart = self.find("Survival chart")
        self.qtbot.waitUntil(lambda: bool(chart.figure and chart.plot and self.window.odds.settled), timeout=PATIENCE)
        return list(chart.plot.curves[0].getData()[1])

    def risk(self, name):
        """The figure on a card, once all the odds are in."""
        self.settle()
        self.qtbot.waitUntil(lambda: self.window.odds.settled, timeout=PATIENCE)
        return self.find(name).risk.text()

    def wait_for(self, text):
        def said():
            assert text in self.words()

        self.qtbot.waitUntil(said, timeout=PATIENCE)
