"""Working out what a move comes to: its dice, its drafts and the play that it leaves. Nothing is written."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from firmware_py.dice.dealer import Dealer
from firmware_py.paper import slip
from firmware_py.record.entry import REAL_DICE, Kind
from firmware_py.record.history import History, StoredPlay
from firmware_py.record.journal import Draft
from firmware_py.record.snapshot import Snapshot
from firmware_py.runner.consequences import Refused, changes, consequences, is_up_to_date
from firmware_py.runner.drafts import event_drafts, fit_to_slip, stored_move, throw_draft
from firmware_py.runner.piles import Faces, draw
from firmware_py.runner.play import Play
from rules.steps import Bids, Hand, Throw
from rules.words import Lines, Text


class Move(NamedTuple):
    """The drafts to commit, and the play as it stands once they are on record.

    `fault` is what the procedure raised, if it broke on its dice. Those dice are committed all the same, so
    that a fault is no second try.
    """

    play: Play
    drafts: list[Draft]
    fault: Exception | None = None


def plan(
    snapshot: Snapshot, dealer: Dealer, play: Play, typed: Mapping[int, Faces] | None, repair: Sequence[Draft]
) -> Move:
    """The play's next move, which has no drafts if nothing needs recording yet.

    The first draft of a `repair` announces it, and is given the lines that say what it does to the sheets.
    Raises `Refused` if the move is not allowed.
    """
    moved, drafts, fault = _run_on(snapshot, dealer, play, typed, headings=not repair)
    changed, net_changes = _effect_on_sheets(snapshot.history, moved, is_repair=bool(repair))
    if repair:
        announcement = repair[0]
        announcement.lines = [*announcement.lines, *slip.lay_out(changed)]
        # The paper may have been torn off since a result, so the repair of a finished play starts a new slip.
        announcement.title = "" if snapshot.unfinished else play.title
        drafts = [*repair, *drafts]
    elif net_changes and drafts:
        drafts.append(Draft(Kind.ANSWER, slip.lay_out(net_changes)))
    if not drafts:
        # An answer that prints nothing must be recorded at once only while dice are down and unsettled.
        is_mid_play = play.id is not None and snapshot.unfinished
        if not is_mid_play or play.answers_recorded == len(play.answers):
            return Move(play, [])
        drafts = [Draft(Kind.ANSWER, [])]

    newly_answered = moved.run.asked[play.answers_recorded :]
    reveals_bids = not repair and any(isinstance(question, Bids) for question in newly_answered)
    play_id = play.id or snapshot.n + 1
    fit_to_slip(drafts, moved, play_id, snapshot.slip_owner, reveals_bids=reveals_bids)
    if moved.aside:  # Its entries belong to no play, since there is nothing in them to put right.
        return Move(moved.on_record(None), drafts, fault)
    for draft in drafts:
        draft.fields["play"] = play_id
    drafts[-1].fields["move"] = stored_move(moved, snapshot.history.repairable(play_id) or StoredPlay())
    return Move(replace(moved.on_record(play_id), forward=False, net_changes=net_changes), drafts, fault)


def is_overtaken(history: History, play: Play) -> bool:
    """Whether a later play has had dice. An overtaken play gets no more dice, and no bids."""
    return play.id is not None and play.id < history.last_thrower


def own_dice(snapshot: Snapshot, throw: Throw) -> dict[int, Hand]:
    """The hands whose players roll real dice, by their index in the throw."""
    seats = snapshot.settings.read(REAL_DICE)
    return {index: hand for index, hand in enumerate(throw.hands) if hand.seat in seats}


def awaits_cut(snapshot: Snapshot, play: Play, throw: Throw) -> bool:
    """Whether the box must wait for a new cut before it throws, as the play began under one that is gone."""
    began_before = play.id is not None and play.id < snapshot.cut_lost_at
    return began_before and len(own_dice(snapshot, throw)) < len(throw.hands)


def _run_on(
    snapshot: Snapshot, dealer: Dealer, play: Play, typed: Mapping[int, Faces] | None, *, headings: bool
) -> Move:
    """Throw dice until the play ends or needs something from the table, and draft each new fact and throw."""
    drafts: list[Draft] = []
    events_drafted = play.events_recorded
    while True:
        facts, next_title = event_drafts(play.run.events[events_drafted:], headings=headings)
        drafts += facts
        waiting = play.run.waiting
        if isinstance(waiting, Throw | Bids) and is_overtaken(snapshot.history, play):
            wanted = "throw a die" if isinstance(waiting, Throw) else "open bids"
            raise Refused(f"A later roll has been thrown, so this one cannot {wanted}")
        if not isinstance(waiting, Throw):
            return Move(play, drafts)
        if not typed and (own_dice(snapshot, waiting) or awaits_cut(snapshot, play, waiting)):
            return Move(play, drafts)

        faces = dict(typed or {})
        throws = [throw_draft(waiting, play.run.due, faces, {"typed": "real"})] if faces else []
        if len(faces) < len(waiting.hands):
            dice_keys_used = sum("key" in draft.fields for draft in drafts)
            stream, source = dealer.deal(waiting.sides, snapshot.position + dice_keys_used + 1, snapshot.cut)
            hands = enumerate(waiting.hands)
            drawn = {index: draw(hand, stream) for index, hand in hands if index not in faces}
            throws.append(throw_draft(waiting, play.run.due, drawn, source))
            faces |= drawn
        throws[0].title = next_title
        drafts += throws
        typed = None

        # The next event will be this throw, whose dice have just been drafted, so it is skipped. If they only
        # topped up earlier hands, the event is drafted too, so that the paper has those hands whole.
        events_drafted = len(play.run.events)
        if not play.run.tops_up:
            events_drafted += 1
        try:
            play = play.thrown(faces)
        except Exception as fault:
            return Move(play, drafts, fault)


def _effect_on_sheets(history: History, play: Play, *, is_repair: bool) -> tuple[Lines, Lines]:
    """What a move does to the sheets, in words: for a repair's slip, and for `Play.net_changes`.

    The second is empty unless other plays make the effect differ from what the play's own facts say.
    """
    stored = history.repairable(play.id)
    if stored is None:
        return (), ()
    if play.forward or is_up_to_date(history, stored, play.table):
        if not is_repair:
            return (), ()
        return changes(replace(play.table, stored=history.sheets), play.run.table), ()
    changed = consequences(history, stored, play.run.edits)
    as_the_play_sees_it = changes(play.table.after(stored.edits), play.run.table)
    if changed == as_the_play_sees_it:
        return changed, ()
    return changed, (Text("With what was done since:"), *(changed or [Text("No sheet changes.")]))
