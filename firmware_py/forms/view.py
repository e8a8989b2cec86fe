"""How a form looks: a question with its list of answers, a row of numbers, or the review at its end."""

from collections.abc import Iterable, Sequence

from firmware_py.forms.state import FormState, is_listed, is_secret
from firmware_py.runner.replay import Slot
from firmware_py.screen.font import BOLD, PLAIN, SMALL, shortened, text
from firmware_py.screen.view import Cells, Option, Options, Part, Title
from hw.oled import WIDTH
from rules import catalogue
from rules.steps import Digit, Listed, Who
from rules.table import GM, SEATS, Table
from rules.words import Row, Text, texts

_CHANCE_PIXELS = 62  # A title leaves this much for the odds in its corner.
_TAB_PIXELS = 45  # The home screen's other two tabs leave this much for ROLL's.
_LINES = 5  # This many fit between a title and the tabs.


def _as_ranges(numbers: Iterable[int]) -> str:
    """Write 1, 2, 3 and 5 as "1-3, 5"."""
    ranges: list[list[int]] = []
    for number in numbers:
        if ranges and ranges[-1][-1] == number - 1:
            ranges[-1].append(number)
        else:
            ranges.append([number])
    return ", ".join(f"{first}-{rest[-1]}" if rest else str(first) for first, *rest in ranges)


def _footnotes(notes: Sequence[str]) -> tuple[Part, ...]:
    """Lines of small type. The last two notes share one if they can, so that the names need not shrink."""
    notes = [*filter(None, notes)]
    if len(notes) > 1 and text(SMALL, "    ".join(notes[-2:])).width <= WIDTH:
        return (*_footnotes(notes[:-2]), Row(notes[-2], notes[-1], small=True))
    return tuple(Text(note, small=True) for note in notes)


class FormView:
    """The parts of the screen, and ROLL's tab, for one state of a form."""

    def __init__(self, state: FormState, table: Table, home: bool) -> None:
        self._state, self._table = state, table
        self._slots, self._ready, self._row = state.form.slots, state.form.ready, state.row
        self._home = home and state.cursor == 0
        # The lists that open this row and have been answered make its heading.
        self._settled: list[Slot] = []
        for slot in self._slots[self._row.start : state.cursor]:
            if not is_listed(slot.field) or slot.value is None or (slot.is_seat and self._settled):
                break
            self._settled.append(slot)
        nearest_first = reversed(self._slots[self._row.start : state.cursor + 1])
        self._shows = next((slot.field.shows for slot in nearest_first if slot.field.shows), ())
        self._legend = state.field.legend if state.field and not state.correcting else ""

    def parts(self) -> tuple[Part, ...]:
        """The review, a list or a row of numbers. The first part is always a title."""
        state, ready = self._state, self._ready
        if state.reviewing:
            review = ready.review or (*map(Text, self.rows_in_words()), *ready.prompt, *ready.notes)
            ask = state.field.ask if state.field else ""
            return Title(ready.title, corner=ready.chance or ask), *review
        listing = state.listing
        return self._question(listing) if listing else self._numbers()

    def roll_tab(self, *, in_doubt: bool) -> str:
        state, again = self._state, self._ready.again
        if state.next_stop is None:
            return "Check" if in_doubt else self._ready.confirm
        if state.whose_turn is not None:
            return shortened(SMALL, self._table.name(state.whose_turn), _TAB_PIXELS)
        if again and state.listing and state.complete:
            return again if text(SMALL, again).width <= _TAB_PIXELS else "Again"
        return "Next"

    def rows_in_words(self) -> list[str]:
        """Every value that ROLL would take, as a line for each row."""
        rows: list[list[str]] = []
        for slot in self._slots:
            if self._state.is_blank(slot):
                continue
            if slot.field.new_row or not rows:
                rows.append([])
            rows[-1].append(self._in_words(slot))
        return [",  ".join(row) for row in rows]

    def _shown(self, slot: Slot) -> tuple[str, str]:
        """A slot's label and its value, as the screen has them."""
        field, value = slot.field, slot.value
        if is_secret(field):
            return field.label, "?"
        if value is None or not slot.known or (self._state.is_blank(slot) and value not in field.words):
            return field.label, ""
        return (field.label, self._table.name(value)) if slot.is_seat else field.shown(value)

    def _in_words(self, slot: Slot) -> str:
        """A slot as a phrase. A seat or an option speaks for itself, and a number needs its label."""
        label, words = self._shown(slot)
        return words if is_listed(slot.field) and label == slot.field.label else f"{label} {words}"

    def _subject(self, end: int) -> str:
        """Whom or what the row is about, going by its slots before index `end`."""
        captions = [slot.field.caption for slot in self._slots[self._row.start : end] if slot.known]
        seats = [self._in_words(slot) for slot in self._settled if slot.is_seat]
        if seats:  # The seat's own caption was only there to ask for it.
            captions = captions[1:]
        return next(filter(None, [*reversed(captions), *seats]), "")

    def _question(self, slot: Slot) -> tuple[Part, ...]:
        """The screen for a field that is answered from a list."""
        field, ready = slot.field, self._ready
        answers = self._options(field, slot.value) if isinstance(field, Listed) else self._seats(slot)
        notes = ready.notes if field.optional and self._state.complete else ()
        return (self._question_title(slot), *self._shows, *answers, *ready.prompt, *notes)

    def _question_title(self, slot: Slot) -> Title:
        """The question, after whom it is about. With nobody, the form's title stands there if it fits."""
        field, state = slot.field, self._state
        if slot.is_seat:
            subject, ask = field.caption, field.ask or "Which seat?"
        else:
            subject, ask = self._subject(state.cursor + 1), field.ask or f"{field.label}?"
        if state.typed == "-":
            ask = "now press its number"
        needs_no_title = self._home or state.whose_turn is not None
        if not (subject or needs_no_title) and text(PLAIN, f"{self._ready.title}: {ask}").width <= WIDTH:
            subject = self._ready.title
        tail = f": {ask}" if subject else ask[0].upper() + ask[1:]
        return Title(subject, tail, self._corner(slot))

    def _corner(self, slot: Slot) -> str:
        if self._state.correcting and slot.is_seat:  # A seat with no name has no line to light.
            return f"seat {slot.value}"
        if self._state.typed:
            return f"{self._state.typed}_"
        if isinstance(slot.field, Who) and slot.field.due:
            return slot.field.due
        return catalogue.TITLES[self._table.game] if self._home else ""

    def _options(self, field: Listed, lit: int | None) -> tuple[Part, ...]:
        """A field's options. After Minus, only those below 0 are left, each beside the digit that ends it."""
        minus = self._state.typed == "-"
        listed = field.options
        if minus:
            listed = {-number: label for number, label in listed.items() if number < 0}
        options = tuple(
            Option(str(number), label) if isinstance(label, str) else Option(str(number), *label)
            for number, label in listed.items()
        )
        return Options(options, "" if minus else str(lit)), *_footnotes([self._legend])

    def _seats(self, slot: Slot) -> tuple[Part, ...]:
        """The list of who sits where, with as many notes as there are lines for."""
        field, state, table, legend = slot.field, self._state, self._table, self._legend
        assert isinstance(field, Who)

        def lines_for(seats: Sequence[int], across: int = 0) -> Options:
            options = tuple(Option(str(seat), table.name(seat), field.notes.get(seat, "")) for seat in seats)
            return Options(options, str(slot.value), names=True, across=across)

        if field.listed:  # A short order of turns is easier to follow down one column.
            return (lines_for(field.listed, across=1 if len(field.listed) < _LINES else 0),)
        allowed = [seat for seat in SEATS if seat in field.allowed]
        taken_by_roll = slot.value if state.next_stop is None and not state.correcting else None
        named = [
            seat for seat in allowed if table.character(seat) or seat in (*field.notes, GM, taken_by_roll)
        ]
        empty = _as_ranges(seat for seat in allowed if seat not in named)
        menu = "# menu" if self._home and "#" not in legend else ""
        spare_lines = _LINES - (len(named) + 1) // 2
        if legend:
            spare_lines -= 1
        parts: list[Part] = []
        earlier = [self._in_words(each) for each in self._slots[: state.cursor] if each.is_seat]
        if earlier and not self._shows and spare_lines > 0:
            parts.append(Text(f"So far: {', '.join(earlier)}", small=True))
            spare_lines -= 1
        if named in ([], [GM]):
            if empty:
                parts.append(Text(f"Type a seat: {empty}"))
            return (*parts, *_footnotes(["0 is the GM" if named else "", legend, menu]))
        empty_seats = f"Empty seats: {empty}" if empty else ""
        notes = [empty_seats, menu, legend] if spare_lines > 0 else [legend]
        # A second line of footnotes would shrink the names.
        return (*parts, lines_for(named), *_footnotes(notes)[-1:])

    def _numbers(self) -> tuple[Part, ...]:
        """The screen for a row of numbers."""
        state = self._state
        parts: list[Part] = [self._heading()]
        indexes = [index for index in self._row[len(self._settled) :] if not self._was_passed_over(index)]
        if indexes:
            cells_before_cursor = sum(index < state.cursor for index in indexes)
            parts.append(Cells(tuple(map(self._cell, indexes)), cells_before_cursor))
        advice = self._advice()
        parts += [*self._shows, *texts(advice), *self._ready.prompt]
        # The notes wait until there is no advice, unless this is the last field and so their last chance.
        is_last_field = state.cursor + 1 == len(self._slots)
        if state.complete and (not advice or self._ready.filled or is_last_field):
            parts += self._ready.notes
        return tuple(parts)

    def _was_passed_over(self, index: int) -> bool:
        """Whether this slot is a list that the cursor has left unanswered."""
        slot = self._slots[index]
        return index < self._state.cursor and is_listed(slot.field) and slot.value is None

    def _advice(self) -> str:
        """How to type the field at the cursor."""
        state, field = self._state, self._state.field
        if state.typed == "-":
            return "Now type the number"
        ask = field.ask if field and not state.correcting else ""
        if isinstance(field, Digit) and 10 in field.allowed:
            ask = f"{ask or 'Type one digit'}  (0 = 10)"
        return "  ".join(filter(None, (ask, self._legend)))

    def _heading(self) -> Title:
        """The title over a row of numbers: the form's own, whom the row is about, or both if they fit."""
        title, chance = self._ready.title, self._ready.chance
        subject = self._subject(self._row.stop)
        picked = "".join(f", {self._in_words(slot)}" for slot in self._settled if not slot.is_seat)
        both = f"{title}: {subject}"
        room = WIDTH - _CHANCE_PIXELS if chance else WIDTH
        fits = text(BOLD, both + picked).width <= room
        name = both if fits and subject not in ("", title) else subject or title
        return Title(name, shortened(SMALL, picked, WIDTH), chance if self._state.complete else "")

    def _cell(self, index: int) -> tuple[str, str]:
        slot, typed = self._slots[index], self._state.typed
        is_being_typed = index == self._state.cursor and typed and not is_secret(slot.field)
        return (slot.field.label, typed) if is_being_typed else self._shown(slot)
