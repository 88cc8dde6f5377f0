"""The usage-die designer."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout

from core.analysis.lab.usage import Effect, UsageDesign, effect_said
from core.base.record import Name
from core.base.refusal import Refusal
from core.base.words import keyword
from core.campaign.actions.supplies import SetUsageRule
from core.odds.usage import distributions, uses_left
from core.rules.usage import CHAIN, DEFAULT_RULE, Die, UsageRule, presets
from gui.session.context import ViewContext
from gui.widgets import theme
from gui.widgets.charts.chart import Chart
from gui.widgets.fields import CheckBox, Dropdown, TextField, labelled, on_change
from gui.widgets.layout import Box, Scroll, clear, column, row
from gui.widgets.text import Button, Elided, Label, Toggle, sentence, set_tone, tip

_EFFECTS: dict[Effect, tuple[str, str]] = {
    "empty": ("✕", "grave"),
    -2: ("⇊", "doubt"),
    -1: ("↓", "hurt"),
    0: ("", "muted"),
    1: ("↑", "good"),
    2: ("⇈", "supply"),
}
_YOURS = "Your design"


class UsagePage(Box):
    def __init__(self, context: ViewContext) -> None:
        super().__init__()
        self._context = context
        self._design = UsageDesign.of(presets()[DEFAULT_RULE])
        # A design is kept, though it is no step of play.
        drawn = context.campaign.store.setting("usage_design", list[tuple[Die, int, Effect]], [])
        self._design = self._design.but(effects=self._design.effects | {(die, face): does for die, face, does in drawn})
        self._listed: object = None
        self._ticks: dict[str, CheckBox] = {}
        self._own_means = [Label(role="name") for _ in CHAIN]
        self._start, self._die = Dropdown("Start from"), Dropdown("Die charted", {die: f"d{die}" for die in CHAIN})
        self._start.offer(context.state.all_usage_rules.keys())
        self._start.put(DEFAULT_RULE)
        self._die.put(8)
        self._die.setFixedWidth(theme.px(70))
        self._start.activated.connect(self._begin)
        self._every, self._ends = CheckBox("On every die"), CheckBox("A step up from d20 ends it")
        self._every.put(True)
        self._brushes = QButtonGroup(self)
        for place, (effect, (mark, tone)) in enumerate(_EFFECTS.items()):
            brush = Toggle(f"{mark} {effect_said(effect)}", None, "Then click the faces that do this")
            brush.setAccessibleName(effect_said(effect))
            brush.setProperty("tone", tone)
            brush.setChecked(effect == -1)
            self._brushes.addButton(brush, place)
        self._name, self._about = TextField("Name of the rule", Name, required=True), TextField("What it is for", Name)
        self._said = Label(wrap=True)
        self._drop = Button("Drop", lambda: self._store(None), hint="Take this rule out of the campaign")
        saving = row(Button("Save as a rule of the campaign", self._save, "main"), self._drop, (self._said, 1), gap=8)
        designer = column(
            row(Label("Choose what a face does, and click it", "heading"), None, Label("Start from"), self._start),
            row(*self._brushes.buttons(), None, self._every),
            self._face_grid(),
            row((labelled(self._name), 1), (labelled(self._about), 2)),
            self._ends,
            saving,
            gap=8,
            margin=12,
        )
        self._start.setFixedWidth(theme.px(130))
        self.chart = Chart(context.shell.save_asked.emit, "Uses")
        self.chart.head.insertWidget(1, self._die)
        self._table = QGridLayout()
        self._table.setVerticalSpacing(9)
        note = Label("Tick a rule to chart it beside yours.", "small")
        means = column(Label("Expected uses", "heading"), note, (Scroll(column(self._table, None)), 1), margin=12)
        left = column(Box(designer, "panel"), (Box(column(self.chart, margin=(12, 8)), "panel"), 1), gap=8)
        self.setLayout(row((left, 3), (Box(means, "panel"), 2), gap=8))
        for field in (self._die, self._ends, self._name):
            on_change(field, self._refresh)
        self._name.returnPressed.connect(self._save)
        context.changed.connect(self._refresh)

    def _face_grid(self) -> QGridLayout:
        self._faces: dict[tuple[Die, int], Button] = {}
        grid = QGridLayout()
        grid.setSpacing(2)
        for line, die in enumerate(CHAIN):
            grid.addWidget(Label(f"d{die}", "name"), line, 0)
            for face in range(1, die + 1):
                self._faces[die, face] = button = Button("", partial(self._paint, die, face), "face")
                button.setAccessibleName(f"d{die} face {face}")
                grid.addWidget(button, line, face)
                grid.setColumnStretch(face, 1)
        return grid

    def _paint(self, die: Die, face: int) -> None:
        effect = list(_EFFECTS)[self._brushes.checkedId()]
        effect = 0 if self._design.effects[die, face] == effect else effect
        self._design = self._design.setting(die, face, effect, self._every.get())
        self._context.writer.keep("usage_design", [(*key, does) for key, does in self._design.effects.items()])
        self._refresh()

    def _begin(self) -> None:
        name = self._start.get()
        rule, own = self._context.state.all_usage_rules[name], name in self._context.state.usage_rules
        self._design = UsageDesign.of(rule)
        self._ends.put(rule.ends_past_d20)
        self._name.put(name if own else "")
        self._about.put(rule.about if own else "")
        self._refresh()

    def _rule(self) -> UsageRule:
        return self._design.but(ends_past_d20=self._ends.get()).rule(self._about.get_or(""))

    def _save(self) -> None:
        try:
            if keyword(self._name.get()) in map(keyword, presets()):
                raise Refusal(f"{self._name.get()} is a preset. Give yours another name.")
            self._store(self._rule())
        except Refusal as refusal:
            self._say(str(refusal))

    def _store(self, rule: UsageRule | None) -> None:
        done = "Saved. Choose it under Rule when you add or edit a supply." if rule else "Dropped."
        self._context.runner.perform(SetUsageRule(self._name.get(), rule), lambda: self._say(done, "good"), self._say)

    def _say(self, message: str, tone: str = "grave") -> None:
        self._said.setText(sentence(message))
        set_tone(self._said, tone)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        rules = self._context.state.all_usage_rules
        self._start.offer(rules.keys())
        self._drop.setVisible(self._name.get_or("") in self._context.state.usage_rules)
        self._list(rules)
        for key, effect in self._design.effects.items():
            mark, tone = _EFFECTS.get(effect, ("•", "gold"))
            self._faces[key].say(f"{key[1]}{mark}")
            self._faces[key].setToolTip(tip(effect_said(effect)))
            self._faces[key].setAccessibleDescription(effect_said(effect))
            set_tone(self._faces[key], tone)
        self._say("")
        try:
            charted = {_YOURS: self._rule()} | {name: rules[name] for name, tick in self._ticks.items() if tick.get()}
        except Refusal as refusal:
            charted = {}
            self.chart.show_nothing(str(refusal))
        for die, label in zip(CHAIN, self._own_means, strict=True):
            label.setText(_mean(charted[_YOURS], die) if charted else "∞")
        if charted:
            die = self._die.get()
            lefts = {name: uses_left(rule, die) for name, rule in charted.items()}
            self.chart.show_figure(distributions(f"Uses of a d{die}", lefts))

    def _list(self, rules: dict[str, UsageRule]) -> None:
        if rules == self._listed:
            return
        self._listed, ticked = rules, {name for name, tick in self._ticks.items() if tick.get()}
        clear(self._table)
        self._own_means = [Label(role="name", tone="gold") for _ in CHAIN]
        self._ticks = {name: CheckBox(name[:18], rule.about or name) for name, rule in rules.items()}
        self._table.addWidget(Elided(_YOURS, "name", "gold"), 1, 0)
        for place, die in enumerate(CHAIN, 1):
            self._table.addWidget(Label(f"d{die}", "section"), 0, place)
            self._table.addWidget(self._own_means[place - 1], 1, place)
        for line, (name, tick) in enumerate(self._ticks.items(), 2):
            tick.put(name in ticked)
            on_change(tick, self._refresh)
            self._table.addWidget(tick, line, 0)
            for place, die in enumerate(CHAIN, 1):
                self._table.addWidget(Label(_mean(rules[name], die)), line, place)


def _mean(rule: UsageRule, die: int) -> str:
    mean = uses_left(rule, die).mean
    return f"{round(mean, 1):g}" if mean < 1000 else f"{mean / 1000:.3g}k"
