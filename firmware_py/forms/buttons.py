"""What GIVE and PUSH do at a form's cursor."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from firmware_py.forms.state import FormState, is_signed
from rules.steps import Branch, Button, Mode, Number, Onward, Recruit, Toggle, Who


class Press(NamedTuple):
    button: Button
    label: str
    result: Callable[[], FormState]


def presses(state: FormState) -> dict[Button, Press]:
    """A button goes to whatever is nearest the cursor."""
    found: dict[Button, Press] = {}
    for source in (
        _at_a_review,
        _after_the_digits,
        _before_the_field,
        _after_the_field,
        _in_the_field,
        _ahead,
    ):
        for press in (each for each in source(state) if each.label):
            found.setdefault(press.button, press)
    return found


def _press(state: FormState, tab: Mode | Branch | Toggle, first: Callable[[], FormState]) -> Press:
    """The tab moves to its next state, `first` having dealt with the field at the cursor."""
    now = state.form.values[tab.name] or 0

    def result() -> FormState:
        before = first()
        return replace(before, draft={**before.draft, tab.name: (now + 1) % len(tab.labels)})

    return Press(tab.button, tab.labels[now], result)


def _cleared(state: FormState) -> FormState:
    return (state.with_stray_digit() if state.typed.isdigit() else state).untyped()


def _in_no_mode(state: FormState) -> FormState:
    """A field is typed in one way at a time."""
    modes = {tab.name: 0 for tab in state.tabs_at(state.cursor) if isinstance(tab, Mode)}
    cleared = _cleared(state)
    return replace(cleared, draft={**cleared.draft, **modes})


def _at_a_review(state: FormState) -> Iterator[Press]:
    """A form that opened full can be gone through from its first number."""
    if state.reviewing and state.form.ready.filled:
        yield Press(
            Button.GIVE,
            "Change",
            partial(replace(state, visiting=False).moved_to, int(state.form.slots[0].is_seat)),
        )


def _after_the_digits(state: FormState) -> Iterator[Press]:
    if state.slot and isinstance(field := state.slot.field, Number) and field.minus_last and state.typed:
        yield Press(Button.GIVE, "Minus", partial(state.with_value, field, -int(state.typed)))


def _before_the_field(state: FormState) -> Iterator[Press]:
    tabs = state.tabs_at(state.cursor)
    for tab in reversed(tabs):
        if isinstance(tab, Mode):
            yield _press(state, tab, partial(_in_no_mode, state))
        elif isinstance(tab, Recruit) and state.slot is None and state.reviewing and state.form.ready.filled:
            continue  # Where the sides are settled, an ally joins from the row of the one whom they help.
        elif isinstance(tab, Branch) and not state.pinned:
            yield _press(state, tab, partial(_cleared, state))
    if not state.slot:  # The last field's toggles go on working at the form's end.
        yield from (_press(state, tab, lambda: state) for tab in tabs if isinstance(tab, Toggle))


def _after_the_field(state: FormState) -> Iterator[Press]:
    """Each of these ends a number that is half typed, and so waits until that would do as it is."""
    if state.slot and isinstance(state.slot.field, Who) and state.slot.field.anyone:
        return  # GIVE is for the NPCs there.
    onward = partial(state.moved_to, state.cursor + 1)
    for tab in state.tabs_at(state.cursor + 1) if state.slot else ():
        if isinstance(tab, Onward) and state.filled and not state.pinned:
            yield Press(tab.button, tab.label, onward)
        elif isinstance(tab, Toggle) and (tab.fix or not state.pinned) and (state.filled or not state.typed):
            yield _press(state, tab, onward if state.typed else lambda: state)


def _in_the_field(state: FormState) -> Iterator[Press]:
    field = state.slot.field if state.slot else None
    if isinstance(field, Number):
        for button, label, value in field.buttons:
            yield Press(button, label, partial(state.with_value, field, value))
    if field and is_signed(field):
        yield Press(Button.GIVE, "Minus", lambda: replace(state.untyped(), typed="-"))
        yield Press(Button.PUSH, "Plus", state.untyped)


def _ahead(state: FormState) -> Iterator[Press]:
    """A recruit who comes next ends this field. One further on is asked for when the form gets there."""
    if state.pinned or not state.slot or state.slot.is_seat:
        return
    for place in range(state.cursor + 1, state.row.stop + 1):
        for tab in (each for each in state.tabs_at(place) if isinstance(each, Recruit)):
            is_next = (place == state.cursor + 1 or state.visiting) and state.filled
            yield _press(state, tab, partial(state.moved_to, place) if is_next else lambda: state)
