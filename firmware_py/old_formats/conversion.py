"""The `start` of a record: its sheets, its settings and any open roll, from whatever entries it has."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from typing import Any

from firmware_py.config.table_file import NO_FILE, TableFile
from firmware_py.old_formats import files, format_3, format_4
from firmware_py.old_formats.ledgers import BOX, CARD_FILE, SHEETS, Ledger, Ledgers, OldPlay, OldRecord, Span
from firmware_py.record import codec
from firmware_py.record.entry import Entry, digest_of, whole
from firmware_py.record.history import History, StoredPlay
from firmware_py.record.reader import Reader
from firmware_py.record.snapshot import Snapshot
from firmware_py.runner.piles import Mismatch
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Answer, Run, Serials
from rules import catalogue
from rules.differences import differences
from rules.edits import Address, Create, Edit, Held, Remove, Sheets, differing, find, put
from rules.sheet_page import SHEET
from rules.steps import Offer

_OneLedger = Callable[[Ledgers], Ledger]  # It makes the ledgers of any older format into format 4's one.


def bring_up_to_date(snapshot: Snapshot, reader: Reader) -> None:
    """Give a snapshot its sheets and settings, for a reader who must not change the record."""
    if not snapshot.started:
        snapshot.start(start_of(reader, snapshot.n))


def start_of(reader: Reader, last: int, file: TableFile = NO_FILE) -> dict[str, Any]:
    """The start for a record of `last` entries, none of which has one. That of a new record is empty.

    The table `file` stands in for what an old record kept outside its entries, if that has been lost.
    """
    old = OldRecord()
    entries = reader.entries(1, last)
    for entry in entries:
        if _is_current(whole(entry)):
            return _carried_on(_converted(old, reader, file), chain([entry], entries))
        old.fold(entry)
    return _converted(old, reader, file)


def _is_current(entry: Entry) -> bool:
    """Whether an entry is of today's format."""
    return "move" in entry or "settings" in entry or ("edits" in entry and "ledger" not in entry)


def _carried_on(start: dict[str, Any], entries: Iterator[Entry]) -> dict[str, Any]:
    """The start with today's entries added up on top, for a record whose converting entry is lost."""
    snapshot = Snapshot()
    snapshot.start(start)
    for entry in entries:
        snapshot.fold(entry)
    return _start(snapshot.history, [], snapshot.settings, snapshot.games)


def _start(history: History, items: list[StoredPlay], settings: Ledger, games: list[str]) -> dict[str, Any]:
    """A start, as the plain JSON that the record will hold."""
    start: dict[str, Any] = {"sheets": history.sheets, "serials": history.serials, "former": history.former}
    start |= {"items": [each.dump() for each in items], "settings": settings, "games": games}
    return dict(json.loads(json.dumps(start)))


def _converted(old: OldRecord, reader: Reader, file: TableFile) -> dict[str, Any]:
    """The start that an old record's ledgers come to."""
    box = dict(old.ledgers.get(BOX, ()))
    cast = None
    if reader.count() and format_3.is_in_use(old.ledgers):
        cast = format_3.Cast(old.ledgers, reader, file)
        if cast.card_base:
            box[CARD_FILE] = cast.card_base

    def one_ledger(ledgers: Ledgers) -> Ledger:
        if not (ledgers or cast) or not format_3.is_in_use(ledgers):
            return ledgers.get(SHEETS, {})
        return (cast or format_3.Cast(ledgers, reader, file)).one_ledger(ledgers)

    now = one_ledger(old.ledgers)
    spans = _from_the_open_play(old)
    # The sheets are as any open play found them, since its edits and the later ones are added on top.
    first_found = one_ledger(spans[0].before) if spans else now
    history = History(sheets=format_4.sheets_of(first_found), serials=format_4.serials_of(now))
    history.former = old.former
    card_file = box.get(CARD_FILE + files.box_id(reader.path.parent)) or box.get(CARD_FILE)
    items = [_open_play(each, one_ledger, history) for each in spans[:1]]
    items += [_later_play(each, one_ledger, history, items[0]) for each in spans[1:]]
    return _start(history, items, format_4.settings_of(box, card_file), list(old.games))


def _from_the_open_play(old: OldRecord) -> list[Span]:
    """The spans of the open play and of all that came after it. Empty if no play is open.

    A settled roll counts as open if it was the last thing done, since its result may still offer something.
    """
    spans = old.spans()
    for index, (play, _, _) in enumerate(spans):
        is_last_roll = play.hands and index == len(spans) - 1
        if play.action and (not play.done or is_last_roll):
            return spans[index:]
    return []


def _open_play(span: Span, one_ledger: _OneLedger, history: History) -> StoredPlay:
    """The open play in today's form, which is got by running it again on its old answers and dice.

    If it no longer comes to the same facts, as where format 1 has lost its table file, it is given no action,
    and so can only be voided.
    """
    old = span.play
    found, left = one_ledger(span.before), one_ledger(span.after)
    stored = StoredPlay(old.id, old.game, title=old.title, secret=old.secret, done=old.done, hands=old.hands)
    stored.incidental = old.incidental
    stored.serials = _serials(found, left)
    play = _run_again(old, history.sheets, stored.serials)
    if play and digest_of([[fact.kind, fact.data] for fact in play.facts])[:16] == old.digest:
        stored.action = old.action
        stored.answers = list(play.answers)
        stored.hands = list(play.dice)
        stored.who, stored.result = play.gist
        stored.stored_edits = codec.dump_edits(play.run.edits)
    else:
        stored.stored_edits = _edits(found, left)
    return stored


def _later_play(span: Span, one_ledger: _OneLedger, history: History, roll: StoredPlay) -> StoredPlay:
    """The edits of a play that came after the open `roll`.

    An older box took such a play off the ledger while a repaired roll waited for an answer. Here it goes back
    on, as edits that add to whatever the roll comes to, if those can be found.
    """
    old, before, after = span
    if not old.stood or old.before or old.lapsed:
        return StoredPlay(stored_edits=_edits(one_ledger(before), one_ledger(after)))
    found, left = map(one_ledger, old.stood)
    for series, number in format_4.serials_of(left).items():
        history.serials[series] = max(number, history.serials.get(series, 0))
    sheets = format_4.sheets_of(found)
    # Any Price that this play took was the roll's, as far as the roll had added to what was owed.
    for who in list(sheets):
        was, now = (find(each, Address(who, "harm", "Owed")) for each in (history.sheets, sheets))
        debt = now.value if now else 0
        debt -= was.value if was else 0
        if now and debt > 0:
            put(sheets, Address(who, "debts", f"#{roll.id}"), Held(debt, shown=True))
    if edits := _added_by_hand(old, sheets, format_4.sheets_of(left)):
        return StoredPlay(game=old.game, stored_edits=codec.dump_edits(edits))
    if play := _run_again(old, sheets, _serials(found, left)):
        return StoredPlay(game=old.game, stored_edits=codec.dump_edits(play.run.edits))
    return StoredPlay(stored_edits=_edits(found, left))


def _added_by_hand(old: OldPlay, found: Sheets, left: Sheets) -> list[Edit]:
    """What the sheet page added or subtracted, which must not come back as a value that was set."""
    form = next((value for _, value in old.answers if isinstance(value, dict) and "by" in value), None)
    if old.action != SHEET or form is None:
        return []
    was, now = (catalogue.table(old.game, each, old.id) for each in (found, left))
    amount = form["by"] if form["add"] else -form["by"]
    changed = differences(was, now, partial(catalogue.group_called, old.game))
    by_hand = (each for each in changed if each.group.by_hand)
    return [edit for each in by_hand for edit in was.sheet_of(each.at.who).add(each.group, each.name, amount)]


def _serials(found: Ledger, left: Ledger) -> dict[str, list[int]]:
    """The serial numbers that were given out between two ledgers, by series."""
    before = format_4.serials_of(found)
    given = {name: [*range(before.get(name, 0) + 1, n + 1)] for name, n in format_4.serials_of(left).items()}
    return {name: numbers for name, numbers in given.items() if numbers}


def _edits(found: Ledger, left: Ledger) -> list[Any]:
    """Stored edits that set each value that differs between two ledgers."""
    was, now = format_4.sheets_of(found), format_4.sheets_of(left)
    edits: list[Edit] = []
    for at in differing(was, now):
        old, new = find(was, at), find(now, at)
        is_the_same = old and new and old.value == new.value and old.shown == new.shown
        if not is_the_same:
            edits.append(Create(at, new.value, "", new.shown) if new else Remove(at))
    return codec.dump_edits(edits)


def _run_again(old: OldPlay, sheets: Sheets, serials: dict[str, list[int]]) -> Play | None:
    """An old play, run by today's procedure on these sheets. None if its answers or dice do not fit."""
    if old.action == SHEET:  # Its answers were the numbers of lines that have since moved.
        return None
    action = catalogue.action(old.game, old.action)
    if not action:
        return None
    table = catalogue.table(old.game, sheets, old.id)
    # Format 1's hands had no shape, so each is thrown afresh with its old faces when the run reaches it.
    shaped = any(hand.shape for hand in old.hands)
    unshaped = {} if shaped else {hand.hand_index: tuple(hand.faces) for hand in old.hands}
    play = Play(action, table, Serials(serials, {}), Run(table), dice=tuple(old.hands if shaped else ()))
    with suppress(Mismatch, ValueError):
        play = play.rerun(())
        for name, value in old.answers:
            play = play.rerun((*play.answers, _answer_now(name, value, play.run.waiting)))
            while play.run.due and all(hand.hand_index in unshaped for hand in play.run.due):
                faces = [unshaped.pop(hand.hand_index) for hand in play.run.due]
                play = play.thrown(dict(enumerate(faces)))
        return play
    return None


def _answer_now(name: str, value: Any, question: object) -> Answer:
    """An old answer, as today's question takes it."""
    if name == "willpower" and isinstance(question, Offer):
        if name in [each.name for each in question.follow_ups]:
            return [Offer.name, name]
        # In a conflict, Willpower was answered with a side's button.
        return [Offer.name, "willpower 1" if value == "PUSH" else "willpower 0"]
    if name != "form":
        return [name, value]
    # An attribute's tab had only the states that name one. Two for a typed score now come before those.
    modes = {}
    for prefix in (each.removesuffix(" mode") for each in value if each.endswith(" mode")):
        score = value.get(f"{prefix} attribute")
        if score is None:
            modes[f"{prefix} typed"] = 2 + value[f"{prefix} mode"]
        else:
            modes[f"{prefix} typed"] = 0 if 1 <= score <= 10 else 1
    return [name, value | modes]
