"""The bestiary page: find a monster, and change it."""

from PySide6.QtGui import QShowEvent

from core.campaign.actions.roster import AddCreature
from core.prep.bestiary import Bestiary
from core.prep.monster import Monster
from core.rules.blow import Attack
from core.storage.shelf import new_key
from gui.session.context import ViewContext
from gui.views.prep.monster_editor import MonsterEditor
from gui.views.prep.monster_list import MonsterList
from gui.widgets import theme
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.text import Button, Elided, Label


class BestiaryPage(Box):
    def __init__(self, context: ViewContext, bestiary: Bestiary) -> None:
        super().__init__()
        self._context, self.shelf = context, bestiary
        self._monsters, self._editor = MonsterList(context, bestiary), MonsterEditor(context, self._edited)
        self._title, self._count = Elided(role="heading"), Label(role="small")
        self._restore = Button("Back to Compline's own", self._unedit)
        self._needing_one = (
            Button("Put on the table", self._to_table, hint="One of these joins the foes now"),
            Button("Copy", lambda: self._add(self._editor.monster)),
            Button("Delete", self._delete, "grave"),
        )
        new = Button("New", lambda: self._add(Monster("New monster", attacks=(Attack(),))), "small")
        new.setAccessibleName("New monster")
        head = row(Label("Bestiary", "heading"), new, None, self._count)
        left = Box(column(head, (self._monsters, 1), margin=(12, 8)), "panel")
        left.setFixedWidth(theme.px(340))
        top = row((self._title, 1), self._restore, *self._needing_one)
        right = Box(column(top, (Scroll(column(self._editor, None)), 1), gap=10, margin=(12, 8)), "panel")
        self.setLayout(row(left, (right, 1), gap=8))
        self._monsters.list.moved.connect(self._show_monster)
        self._monsters.chosen.connect(self._editor.name.setFocus)
        context.prep.changed.connect(self.refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
        self._monsters.search.setFocus()

    def refresh(self, select: str | None = None) -> None:
        if self.isVisible():
            self._monsters.refresh(select if select in self.shelf.items else None)
            self._count.setText(f"{len(self.shelf.items):,}, shared by all campaigns")
            self._show_monster()

    def _show_monster(self) -> None:
        key = self._monsters.list.key
        monster = self.shelf.items.get(key or "")
        self._editor.show_monster(monster)
        self._title.setText(monster.name if monster else "Nothing matches")
        self._restore.setVisible(key in self.shelf.shipped and monster != self.shelf.shipped[key or ""])
        for button in self._needing_one:
            button.setEnabled(monster is not None)

    def _edited(self, monster: Monster, field: str) -> None:
        if key := self._monsters.list.key:
            self.shelf.put(key, monster, f"Change a monster's {field}", typing=True)
            self._context.prep.changed.emit(None)

    def _add(self, monster: Monster | None) -> None:
        if monster:
            key, named = new_key(), monster.but(name=self.shelf.unused_name(monster.name))
            self._context.prep.change(lambda: self.shelf.put(key, named, f"Add {named.name}"), key)
            self._editor.name.setFocus()
            self._editor.name.selectAll()

    def _delete(self) -> None:
        if key := self._monsters.list.key:
            self._context.prep.change(lambda: self.shelf.change(f"Delete {self.shelf.items[key].name}", {key: None}))

    def _unedit(self) -> None:
        if key := self._monsters.list.key:
            own = self.shelf.shipped[key]
            self._context.prep.change(lambda: self.shelf.put(key, own, f"Restore {own.name}"), key)

    def _to_table(self) -> None:
        if monster := self._editor.monster:
            group = monster.group()
            self._context.runner.perform(AddCreature(group.creature, 1, group.roll_hp), self._context.shell.told.emit)
