"""The lab's page for writing a rule. A draft is kept as it is typed, and joins the campaign when it is put to use."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QMenu

from core.base.refusal import Refusal
from core.base.words import counted
from core.campaign.actions.house_rules import SetHouseRule
from core.prep.importers.table import read_table
from core.prep.rule_file import read_rules, written
from core.rules.tables import check_table
from core.systems.house.from_table import dice_for, rule_from_table
from core.systems.house.rule import HouseRule, SharedRule, presets
from core.systems.registry import OWN_RULE
from gui.components.draft_history import DraftHistory
from gui.session.context import ViewContext
from gui.systems.house.draft import RuleDraft, fitted, unused
from gui.systems.house.editor import RuleEditor
from gui.systems.house.trial import RuleTrial
from gui.widgets import theme
from gui.widgets.fields import Dropdown, Notes
from gui.widgets.layout import Box, Scroll, column, row
from gui.widgets.text import Button, Elided, Label, add_item, menu_of, sentence, set_tone

_DRAFTS, _SHOWN, _TYPING = "rule_drafts", "rule_shown", "Change the rule"
_BLANK = SharedRule("my_rule", HouseRule("My rule", down="hp <= 0"))
# In place of a name, while the starting points are shown.
_NEW = " "
_KINDS = ["Rules (*.toml)", "All files (*)"]


class OwnRulePage(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._drafts = context.campaign.store.setting(_DRAFTS, dict[str, RuleDraft], {})
        self._name = context.campaign.store.setting(_SHOWN, str, "")
        # What the editor holds, so that it is filled afresh only when something else has changed that.
        self._shown: tuple[str, RuleDraft] | None = None
        self._sound: SharedRule | None = None
        self._history = DraftHistory[RuleDraft]()
        self._typing_in: object = None
        self._which, self._status = Dropdown("Rule shown"), Elided(role="small")
        self._which.setFixedWidth(theme.px(190))
        self._which.activated.connect(lambda: self._turn_to(self._which.get()))
        self.editor, self.trial = RuleEditor(), RuleTrial(context)
        self.editor.changed.connect(self._typed)
        self.trial.dummy.tried.connect(self.editor.light)
        self._scroll, self._start = Scroll(column(self.editor)), self._starting_points()
        new, more = Button("New", role="small"), Button("⋯", role="small", hint="Save, discard or drop")
        new.setAccessibleName("New rule")
        more.setAccessibleName("More for this rule")
        menu_of(new, self._offer_new)
        menu_of(more, self._offer_more)
        self._keep = Button("", partial(self._use, False))
        self._for_all = Button("Use for the party", partial(self._use, True), "main", "It becomes the campaign's game")
        self._tools = Box(row(new, more, (self._status, 1), self._keep, self._for_all))
        self._head = Box(row(self._which, (self._tools, 1000), None))
        left = Box(column(self._head, (self._scroll, 1), (self._start, 1), gap=8, margin=12), "panel")
        self.trial.setFixedWidth(theme.px(400))
        self.setLayout(row((left, 1), self.trial, gap=8))
        context.changed.connect(self._refresh)

    def _starting_points(self) -> Scroll:
        self._paste = Notes("Paste a death table", theme.px(70))
        self._paste.setPlaceholderText("1-2  Dead.\n3-5  A hand is lost.\n6  Knocked out.")
        self._unread = Label(role="small", tone="hurt", wrap=True)
        buttons = (
            Button("Make the rule", self._from_table, "main"),
            Button("Start from nothing", partial(self._begin, _BLANK)),
        )
        page = column(
            Label("Write your own death rule", "heading"),
            Label("If it is “at 0 HP, roll on this table”, paste the table here.", wrap=True),
            self._paste,
            row(*buttons, Button("Open a rule…", self._open), None),
            self._unread,
            Label("Or start from another game's", "section"),
        )
        for shared in presets().values():
            button = Button(shared.title, partial(self._begin, shared), "small")
            button.setFixedWidth(theme.px(180))
            page.addLayout(row(button, (Label(shared.rule.about, "small", wrap=True), 1), gap=10))
        page.addStretch(1)
        return Scroll(page)

    def _offer_new(self, menu: QMenu) -> None:
        add_item(menu, "From a table, a preset or nothing…", partial(self._turn_to, None))
        add_item(menu, "Open a rule…", self._open)

    def _offer_more(self, menu: QMenu) -> None:
        name, perform = self._name, self._context.runner.perform
        add_item(menu, "Save as a file…", self._save, self._sound is not None)
        add_item(menu, "Discard the draft", partial(self._draft, None, "Discard the draft"), self._is_edited(name))
        add_item(
            menu,
            "Drop from the campaign",
            partial(perform, SetHouseRule(name or "-")),
            name in self._context.state.house_rules,
        )

    def _save(self) -> None:
        if shared := self._sound:
            self._context.shell.save_asked.emit(shared.title, "toml", written(shared))

    def _open(self) -> None:
        self._context.shell.open_asked.emit("Open a rule", _KINDS, self.take_files)

    def take_files(self, paths: Sequence[Path]) -> None:
        try:
            found = [shared for path in paths for shared in read_rules(path)]
        except Refusal as refusal:
            self._context.shell.refused.emit(str(refusal))
            return
        for shared in found:
            held = self._context.state.house_rules.get(shared.name)
            # A newer version of a rule that the campaign has is a draft of that one.
            self._begin(shared, bool(held and held.title == shared.rule.title and not self._is_edited(shared.name)))

    def _from_table(self) -> None:
        try:
            found = read_table(pasted := self._paste.get() or "")
            if not found.rows:
                raise Refusal(found.problems[0].removeprefix("line 1: "))
            check_table("", table := tuple(span.row for span in found.rows))
        except Refusal as refusal:
            self._unread.setText(sentence(str(refusal)))
            return
        dice = dice_for(pasted, found.rows[0].low, table)
        self._begin(rule_from_table("my_death_table", table, dice))
        self._paste.clear()
        self._unread.clear()
        if found.problems:
            self._context.shell.refused.emit(f"check the table. {sentence(found.problems[0])}")

    def _begin(self, shared: SharedRule, replaces: bool = False) -> None:
        state = self._context.state
        self._name = shared.name if replaces else unused(shared.name, {*state.house_rules, *self._drafts})
        self._context.writer.keep(_SHOWN, self._name)
        self._draft(RuleDraft.of(fitted(shared.but(name=self._name), state)), f"Start from {shared.title[:40]}")
        self.editor.offer_title()

    def _turn_to(self, name: str | None) -> None:
        self._name = name or _NEW
        self._context.writer.keep(_SHOWN, name or "")
        self._refresh()

    def _in_use(self, name: str) -> RuleDraft | None:
        book = self._context.state.book
        return RuleDraft.of(SharedRule.from_book(name, book)) if name in book.house_rules else None

    def _is_edited(self, name: str) -> bool:
        return name in self._drafts and self._drafts[name] != self._in_use(name)

    def _typed(self) -> None:
        self._shown = (self._name, draft := self.editor.get())
        if draft != (self._drafts.get(self._name) or self._in_use(self._name)):
            self._draft(draft, _TYPING)
        else:
            self._refresh()

    def _draft(self, draft: RuleDraft | None, label: str) -> None:
        """A run of typing in one field is one edit."""
        field = (self._name, self.focusWidget()) if label == _TYPING else None
        self._history.record(label, self._name, self._drafts.get(self._name), bool(field) and field == self._typing_in)
        self._typing_in = field
        self._set_draft(draft)

    def _set_draft(self, draft: RuleDraft | None) -> None:
        self._drafts.pop(self._name, None)
        if draft and draft != self._in_use(self._name):
            self._drafts[self._name] = draft
        self._context.writer.keep(_DRAFTS, self._drafts)
        self._refresh()
        self._context.prep.changed.emit(None)

    def next_label(self, undoing: bool) -> str | None:
        return self._history.next_label(undoing)

    def step(self, undoing: bool) -> None:
        self._name, draft = self._history.step(undoing, self._drafts)
        self._typing_in = None
        self._set_draft(draft)

    def _use(self, for_the_party: bool) -> None:
        if not self._sound:
            return
        shared, context = fitted(self._sound, self._context.state), self._context
        # Stored first, since the lab is made afresh when the systems in play change. It stays, in case of an undo.
        drafts, history = dict(self._drafts), self._history
        # Filling the fields afresh takes away their own undo, so that the key undoes this step.
        self._history, self._shown = DraftHistory(), None
        self._drafts[self._name] = RuleDraft.of(shared)
        context.writer.keep(_DRAFTS, self._drafts)
        before = context.campaign.last()
        context.runner.perform(
            SetHouseRule(shared.name, shared.rule, shared.tables, for_the_party), context.shell.told.emit
        )
        if context.campaign.last() == before:
            self._drafts, self._history = drafts, history
            context.writer.keep(_DRAFTS, drafts)
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        state = self._context.state
        titles = {name: one.title for name, one in state.house_rules.items()} | {
            name: one.rule.title for name, one in self._drafts.items()
        }
        if self._name not in titles and self._name != _NEW:
            self._name = min(titles, default="")
        draft = self._drafts.get(self._name) or self._in_use(self._name)
        self._which.offer(
            {name: (title or name)[:60] for name, title in sorted(titles.items())} | {None: "A new rule…"}
        )
        self._which.put(self._name if draft else None)
        self._head.setVisible(bool(titles))
        self._start.setVisible(draft is None)
        for part in (self._scroll, self.trial, self._tools):
            part.setVisible(draft is not None)
        self._sound = None
        if draft:
            self._show_draft(draft)

    def _show_draft(self, draft: RuleDraft) -> None:
        state, name = self._context.state, self._name
        if (name, draft) != self._shown:
            self._shown = (name, draft)
            self.editor.put(draft)
        shared, found = draft.read(name, state)
        self.editor.mark(found)
        wrong = sum(one.refuses for one in found)
        self._sound = None if wrong else shared
        self.trial.show_rule(self._sound)
        held, edited = name in state.house_rules, self._is_edited(name)
        self._status.setText(counted(wrong, "mistake") if wrong else "a draft" if edited else "in use")
        set_tone(self._status, "grave" if wrong else "hurt" if edited else "good")
        self._keep.say("Apply the changes" if held else "Add to the campaign")
        self._keep.setEnabled(edited and not wrong)
        party = [one for one in state.on_side("party") if not one.dead]
        all_use_it = held and state.game == OWN_RULE and all(getattr(one, "rule", None) == name for one in party)
        self._for_all.setEnabled(not wrong)
        self._for_all.setVisible(not all_use_it)
