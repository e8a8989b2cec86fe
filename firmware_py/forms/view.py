"""How a form looks: a question with its list of answers, a row of numbers, or the review at its end."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from firmware_py.forms.state import FormState, is_listed, is_secret
from firmware_py.runner.replay import Slot
from firmware_py.screen.font import BOLD, PLAIN, SMALL, shortened, text
from firmware_py.screen.view import Cells, Option, Options, Part, Title
from hw.oled import WIDTH
from rules import catalogue
from rules.steps import Digit, Listed, Who
from rules.table import GM, SEATS, Table
from rules.words import Row, Text

_CHANCE_PIXELS = 62
_TAB_PIXELS = 45  # The home screen's other two tabs leave this much for ROLL's.
_LINES = 5  # This many fit between a title and the tabs.


def _is_unanswered_list(slot: Slot) -> bool:
    return is_listed(slot.field) and slot.value is None


def _runs(numbers: Iterable[int]) -> str:
    """1, 2, 3 and 5 are written as "1-3, 5"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    return ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)


def _footnotes(notes: Sequence[str]) -> tuple[Part, ...]:
    """The last two share a line if they can, so that the names need not shrink for them."""
    notes = [*filter(None, notes)]
    if notes[1:] and text(SMALL, "    ".join(notes[-2:])).width <= WIDTH:
        return (*_footnotes(notes[:-2]), Row(notes[-2], notes[-1], small=True))
    return tuple(Text(note, small=True) for note in notes)


class FormView:
    def __init__(self, state: FormState, table: Table, home: bool = False) -> None:
        self._state, self._table, self._home = state, table, home and not state.cursor
        self._slots, self._ready, self._row = state.form.slots, state.form.ready, state.row
        self._whole = state.form.missing is None
        slot = state.slot
        self._listing = state.listing
        # The lists that open this row and have been answered make its heading.
        self._settled: list[Slot] = []
        for each in self._slots[self._row.start : state.cursor]:
            if not is_listed(each.field) or each.value is None or (each.is_seat and self._settled):
                break
            self._settled.append(each)
        seen = reversed(self._slots[self._row.start : state.cursor + 1])
        self._shows = next((each.field.shows for each in seen if each.field.shows), ())
        self._legend = slot.field.legend if slot and not state.pinned else ""

    def parts(self) -> tuple[Part, ...]:
        """The first is always a title."""
        ready, slot = self._ready, self._state.slot
        if self._state.reviewing:
            review = ready.review or (*map(Text, self.rows_in_words()), *ready.prompt, *ready.notes)
            return Title(ready.title, corner=ready.chance or (slot.field.ask if slot else "")), *review
        return self._question(self._listing) if self._listing else self._numbers()

    def roll_tab(self, *, in_doubt: bool) -> str:
        state, again = self._state, self._ready.again
        if state.next_stop is None:
            return "Check" if in_doubt else self._ready.confirm
        if state.whose_turn is not None:
            return shortened(SMALL, self._table.name(state.whose_turn), _TAB_PIXELS)
        if again and self._listing and self._whole:
            return again if text(SMALL, again).width <= _TAB_PIXELS else "Again"
        return "Next"

    def rows_in_words(self) -> list[str]:
        """Everything that ROLL would take."""
        rows: list[list[str]] = []
        for slot in (each for each in self._slots if not self._state.is_blank(each)):
            if slot.field.new_row or not rows:
                rows.append([])
            rows[-1].append(self._said(slot))
        return [",  ".join(row) for row in rows]

    def _shown(self, slot: Slot) -> tuple[str, str]:
        field, value = slot.field, slot.value
        if is_secret(field):
            return field.label, "?"
        if value is None or not slot.known or (self._state.is_blank(slot) and value not in field.words):
            return field.label, ""
        return (field.label, self._table.name(value)) if slot.is_seat else field.shown(value)

    def _said(self, slot: Slot) -> str:
        """A seat or an option speaks for itself, and a number needs its label."""
        label, words = self._shown(slot)
        return words if is_listed(slot.field) and label == slot.field.label else f"{label} {words}"

    def _subject(self, end: int) -> str:
        """Whom or what the row is about."""
        captions = [slot.field.caption for slot in self._slots[self._row.start : end] if slot.known]
        seats = [self._said(slot) for slot in self._settled if slot.is_seat]
        if seats:  # The seat's own caption was only there to ask for it.
            captions = captions[1:]
        return next(filter(None, [*reversed(captions), *seats]), "")

    def _question(self, slot: Slot) -> tuple[Part, ...]:
        field, ready, typed = slot.field, self._ready, self._state.typed
        ask = field.ask or ("Which seat?" if slot.is_seat else f"{field.label}?")
        ask = "now press its number" if typed == "-" else ask
        subject = field.caption if slot.is_seat else self._subject(self._state.cursor + 1)
        is_bare = self._home or self._state.whose_turn is not None
        if not subject and not is_bare and text(PLAIN, f"{ready.title}: {ask}").width <= WIDTH:
            subject = ready.title
        corner = self._corner(slot)
        title = Title(subject, f": {ask}", corner) if subject else Title("", ask[0].upper() + ask[1:], corner)
        answers = self._options(field, slot.value) if isinstance(field, Listed) else self._seats(slot)
        notes = ready.notes if field.optional and self._whole else ()
        return (title, *self._shows, *answers, *ready.prompt, *notes)

    def _corner(self, slot: Slot) -> str:
        if self._state.pinned and slot.is_seat:  # A seat with no name has no line to light.
            return f"seat {slot.value}"
        if self._state.typed:
            return f"{self._state.typed}_"
        if isinstance(slot.field, Who) and slot.field.due:
            return slot.field.due
        return catalogue.TITLES[self._table.game] if self._home else ""

    def _options(self, field: Listed, lit: int | None) -> tuple[Part, ...]:
        """After Minus, only the answers that are left are shown, each beside the digit that ends it."""
        minus = self._state.typed == "-"
        options = (
            Option(str(abs(n) if minus else n), *((label,) if isinstance(label, str) else label))
            for n, label in field.options.items()
            if n < 0 or not minus
        )
        return Options(tuple(options), "" if minus else str(lit)), *_footnotes([self._legend])

    def _seats(self, slot: Slot) -> tuple[Part, ...]:
        table, legend = self._table, self._legend
        notes = slot.field.notes if isinstance(slot.field, Who) else {}
        if isinstance(slot.field, Who) and slot.field.listed:
            listed = tuple(Option(str(n), table.name(n), notes.get(n, "")) for n in slot.field.listed)
            # A short order of turns is easier to follow down one column.
            return (Options(listed, str(slot.value), names=True, across=int(len(listed) < _LINES)),)
        free = [seat for seat in SEATS if seat in slot.field.allowed]
        offered = slot.value if self._state.next_stop is None and not self._state.pinned else None
        named = [seat for seat in free if table.character(seat) or seat in (*notes, GM, offered)]
        empty = _runs(seat for seat in free if seat not in named)
        menu = "# menu" if self._home and "#" not in legend else ""
        lines = _LINES - (len(named) + 1) // 2 - bool(legend)  # These are left for notes.
        parts: list[Part] = []
        earlier = [self._said(each) for each in self._slots[: self._state.cursor] if each.is_seat]
        if earlier and not self._shows and lines > 0:
            parts.append(Text(f"So far: {', '.join(earlier)}", small=True))
        if named in ([], [GM]):
            parts += [Text(f"Type a seat: {empty}")] if empty else []
            return (*parts, *_footnotes(["0 is the GM" * bool(named), legend, menu]))
        options = tuple(Option(str(seat), table.name(seat), notes.get(seat, "")) for seat in named)
        under = [empty and f"Empty seats: {empty}", menu, legend] if lines > len(parts) else [legend]
        # A second line of footnotes would shrink the names.
        return (*parts, Options(options, str(slot.value), names=True), *_footnotes(under)[-1:])

    def _numbers(self) -> tuple[Part, ...]:
        state, field = self._state, self._state.slot.field if self._state.slot else None
        parts: list[Part] = [self._heading()]
        passed_over = [at for at, slot in enumerate(self._slots[: state.cursor]) if _is_unanswered_list(slot)]
        if places := [at for at in self._row[len(self._settled) :] if at not in passed_over]:
            parts.append(Cells(tuple(map(self._cell, places)), sum(at < state.cursor for at in places)))
        ask = field.ask if field and not state.pinned else ""
        if isinstance(field, Digit) and 10 in field.allowed:
            ask = f"{ask or 'Type one digit'}  (0 = 10)"
        advice = "Now type the number" if state.typed == "-" else "  ".join(filter(None, (ask, self._legend)))
        parts += [*self._shows, *([Text(advice)] if advice else []), *self._ready.prompt]
        # The notes take the place of advice, unless this is the last field and so their last chance.
        if self._whole and (not advice or self._ready.filled or state.cursor + 1 == len(self._slots)):
            parts += self._ready.notes
        return tuple(parts)

    def _heading(self) -> Title:
        title, chance, subject = self._ready.title, self._ready.chance, self._subject(self._row.stop)
        picked = "".join(f", {self._said(slot)}" for slot in self._settled if not slot.is_seat)
        both = f"{title}: {subject}"
        fits = text(BOLD, both + picked).width <= WIDTH - _CHANCE_PIXELS * bool(chance)
        name = both if fits and subject not in ("", title) else subject or title
        return Title(name, shortened(SMALL, picked, WIDTH), chance if self._whole else "")

    def _cell(self, place: int) -> tuple[str, str]:
        slot, typed = self._slots[place], self._state.typed
        typing = place == self._state.cursor and typed and not is_secret(slot.field)
        return (slot.field.label, typed) if typing else self._shown(slot)
