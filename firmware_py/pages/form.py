"""The page that takes a form's numbers."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from firmware_py.forms.buttons import Press, presses
from firmware_py.forms.state import FormState, Refused
from firmware_py.forms.view import FormView
from firmware_py.pages.page import Go, Item, Keys, Page, digits, going_back
from firmware_py.runner.replay import Values, form_of
from firmware_py.screen.view import Part, Title
from hw.keys import Key
from rules.steps import Procedure, Who
from rules.table import Table
from rules.words import Text


class FormPage(Page):
    """`table` says who sits where, and at a seat `others` leads to those who have none.

    If what was typed is in doubt, ROLL first shows it and asks. Any `news` is the title until a key.
    """

    def __init__(
        self,
        state: FormState,
        submit: Callable[[Values], object],
        back: Go | None,
        table: Table | None = None,
        others: Callable[[FormState], None] | None = None,
        beside: Keys | None = None,
    ) -> None:
        self._submit, self._back, self._table, self._others = submit, back, table or Table({}), others
        self.state, self._blank = state, state if state.pinned else FormState(state.build, {})
        self._beside = beside or {}  # These work at the form's first field, and are no part of the form.
        self.news: Title | None = None
        self._refusal = ""  # This says why the last key was refused.
        self._asking = False

    def keys(self) -> Keys:
        if self._asking:
            return self._keys_of_the_check()
        state = self.state
        keys = {**digits(self._type), **self._to_others, **({} if state.cursor else self._beside)}
        for button, press in presses(state).items():
            keys[Key(button)] = Item(press.label, partial(self._press, press))
        if state.filled:
            keys[Key.ROLL] = Item(self._looks.roll_tab(in_doubt=self._in_doubt), self._confirm)
        if earlier := state.stepped_back():
            return keys | going_back(partial(self._become, earlier))
        return keys | going_back(self._back)

    def _become(self, state: FormState) -> None:
        self.state, self.news, self._refusal, self._asking = state, None, "", False

    def _press(self, press: Press) -> None:
        self._become(press.result())

    def _type(self, digit: str) -> bool:
        try:
            self._become(self.state.with_digit(digit))
        except Refused as refusal:
            self._become(self.state.with_stray_digit())
            self._refusal = str(refusal)
        return not self._refusal

    @property
    def _in_doubt(self) -> bool:
        return bool(self._refusal or self.state.doubt)

    @property
    def _to_others(self) -> dict[Key, Item]:
        slot = self.state.slot
        if self._others and slot and isinstance(slot.field, Who) and slot.field.anyone:
            return {Key.GIVE: Item("NPCs", partial(self._others, self.state))}
        return {}

    def _confirm(self) -> None:
        """Take the rest as shown."""
        self._become(replace(self.state, stray=True) if self._refusal else self.state)
        if (stop := self.state.next_stop) is not None:
            self.state = replace(self.state, cursor=stop, typed="")
        elif self._in_doubt:
            self._asking = True
        else:
            self._submit(self.state.form.values)

    def _keys_of_the_check(self) -> Keys:
        """ROLL does nothing here, so that pressing it again without looking cannot roll."""
        confirm = self.state.form.ready.confirm
        return {
            Key.GIVE: Item("Retype", partial(self._become, self._blank)),
            Key.PUSH: Item(f"Yes, {confirm[:1].lower()}{confirm[1:]}", self._insist),
            **going_back(partial(self._become, self.state)),
        }

    def _insist(self) -> None:
        self._asking = False
        self._submit(self.state.form.values)

    @property
    def _looks(self) -> FormView:
        return FormView(self.state, self._table, self.home)

    def parts(self) -> tuple[Part, ...]:
        if self._asking:
            understood = Text("; ".join(self._looks.rows_in_words()))
            return Title("", "Is this what you meant?"), understood, Text(self.state.doubt, small=True)
        title, *rest = self._looks.parts()
        if self.news:  # A list needs its question all the same.
            asked = self.state.listing
            question = f"{asked.field.label}?" if asked and not asked.field.optional else ""
            title = self.news._replace(corner=question)
        return Title("", self._refusal) if self._refusal else title, *rest


def form_page(procedure: Callable[[], Procedure[None]], back: Go | None, table: Table | None = None) -> Page:
    """For a form that is no part of a play. Once it is confirmed, the procedure goes on past its `Ready`."""

    def submit(values: Values) -> None:
        form_of(running := procedure(), values)
        next(running, None)

    return FormPage(FormState(lambda draft: form_of(procedure(), draft), {}), submit, back, table)
