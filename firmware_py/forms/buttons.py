"""What GIVE and PUSH do at a form's cursor.

Several things may want one button: the field at the cursor, and the tabs before it, after it and further
along its row. Each source below offers its presses, and the first that asks for a button gets it.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from firmware_py.forms.state import FormState, is_signed
from rules.steps import Branch, Button, Mode, Number, Onward, Recruit, Toggle


class Press(NamedTuple):
    """What one button would do. The new state is worked out only if the button is pressed."""

    button: Button
    label: str
    result: Callable[[], FormState]


def presses(state: FormState) -> dict[Button, Press]:
    """What each button does now. A button goes to whatever is nearest the cursor."""
    found: dict[Button, Press] = {}
    for source in (
        _at_a_review,
        _after_the_digits,
        _on_a_visit,
        _before_the_field,
        _after_the_field,
        _in_the_field,
        _further_along_the_row,
    ):
        for press in source(state):
            if press.label:
                found.setdefault(press.button, press)
    return found


def _press(state: FormState, tab: Mode | Branch | Toggle, leave_field: Callable[[], FormState]) -> Press:
    """The press that moves a tab to its next setting, after `leave_field` has dealt with the cursor."""
    setting = state.form.values[tab.name] or 0

    def result() -> FormState:
        before = leave_field()
        return replace(before, draft={**before.draft, tab.name: (setting + 1) % len(tab.labels)})

    return Press(tab.button, tab.labels[setting], result)


def _cleared(state: FormState) -> FormState:
    """Throw away what is half typed. Any digits in that count as stray."""
    if state.typed.isdigit():
        state = state.with_stray_digit()
    return state.untyped()


def _in_no_mode(state: FormState) -> FormState:
    """Clear the field and turn off all its modes, since a field is typed in one way at a time."""
    modes = {tab.name: 0 for tab in state.tabs_at(state.cursor) if isinstance(tab, Mode)}
    cleared = _cleared(state)
    return replace(cleared, draft={**cleared.draft, **modes})


def _at_a_review(state: FormState) -> Iterator[Press]:
    """GIVE goes through a form that opened full, from its first number."""
    if state.reviewing and state.form.ready.filled:
        first_number = 1 if state.form.slots[0].is_seat else 0
        yield Press(Button.GIVE, "Change", partial(replace(state, visiting=False).moved_to, first_number))


def _on_a_visit(state: FormState) -> Iterator[Press]:
    """From any fighter's row, a new ally joins after the last of that side, and the cursor goes to them."""
    if not (state.visiting and state.slot and state.filled) or state.slot.is_seat or state.reviewing:
        return
    for index in range(state.cursor + 1, len(state.form.slots) + 1):
        for tab in state.tabs_at(index):
            if isinstance(tab, Recruit) and not state.form.values[tab.name]:
                yield _press(state, tab, partial(state.moved_to, index))


def _after_the_digits(state: FormState) -> Iterator[Press]:
    """GIVE makes the digits so far minus, in a field that takes its sign last."""
    field = state.field
    if isinstance(field, Number) and field.minus_last and state.typed:
        yield Press(Button.GIVE, "Minus", partial(state.with_value, field, -int(state.typed)))


def _before_the_field(state: FormState) -> Iterator[Press]:
    """The modes and branches that come just before the cursor, the nearest first."""
    tabs = state.tabs_at(state.cursor)
    for tab in reversed(tabs):
        if isinstance(tab, Mode):
            yield _press(state, tab, partial(_in_no_mode, state))
        elif isinstance(tab, Recruit) and state.slot is None and state.reviewing and state.form.ready.filled:
            continue  # Where the sides are settled, an ally joins from the row of the one whom they help.
        elif isinstance(tab, Branch) and not state.correcting:
            yield _press(state, tab, partial(_cleared, state))
    if not state.slot:  # The last field's toggles go on working at the form's end.
        yield from (_press(state, tab, lambda: state) for tab in tabs if isinstance(tab, Toggle))


def _after_the_field(state: FormState) -> Iterator[Press]:
    """The tabs that come just after the cursor. Each ends a half-typed number, so that must be a good one."""
    if not state.slot or state.takes_anyone:  # At a seat, GIVE is for the NPCs.
        return
    onward = partial(state.moved_to, state.cursor + 1)
    for tab in state.tabs_at(state.cursor + 1):
        if isinstance(tab, Onward) and state.filled and not state.correcting:
            yield Press(tab.button, tab.label, onward)
        elif isinstance(tab, Toggle) and (tab.fix or not state.correcting):
            if not state.typed:
                yield _press(state, tab, lambda: state)
            elif state.filled:
                yield _press(state, tab, onward)


def _in_the_field(state: FormState) -> Iterator[Press]:
    """The field's own buttons, which type a whole value or a sign."""
    field = state.field
    if isinstance(field, Number):
        for button, label, value in field.buttons:
            yield Press(button, label, partial(state.with_value, field, value))
    if field and is_signed(field):
        yield Press(Button.GIVE, "Minus", lambda: replace(state.untyped(), typed="-"))
        yield Press(Button.PUSH, "Plus", state.untyped)


def _further_along_the_row(state: FormState) -> Iterator[Press]:
    """The tabs that add someone to this row's side, which work all through the row.

    A recruit who comes next ends the field at the cursor. One further on is asked for when the cursor gets
    there.
    """
    if state.correcting or not state.slot or state.slot.is_seat:
        return
    for index in range(state.cursor + 1, state.row.stop + 1):
        for tab in state.tabs_at(index):
            if isinstance(tab, Recruit):
                is_next = index == state.cursor + 1 and state.filled
                yield _press(state, tab, partial(state.moved_to, index) if is_next else lambda: state)
