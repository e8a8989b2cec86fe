"""Correcting a number, a seat or a die of a play that is on record."""

from functools import partial

from firmware_py.forms.state import FormState
from firmware_py.navigation.navigator import Navigator
from firmware_py.pages.form import FormPage
from firmware_py.pages.page import Item
from firmware_py.runner import repairs, standing_answers
from firmware_py.runner.play import Play
from firmware_py.runner.repairs import Correctable, Correction
from firmware_py.runner.replay import Form, Values
from rules.steps import Bids, Ready, Throw
from rules.words import texts


def correction_item(navigator: Navigator, play: Play, target: Correctable) -> Item:
    """The line for one field of a play. It opens the play's form, with the cursor held on that field."""
    stack, campaign = navigator.stack, navigator.campaign
    tried = partial(_tried, play, target, late=campaign.runner.is_overtaken(play))

    def build(draft: Values) -> Form:
        """The form, with what becomes of the dice. Its odds would suggest that they are thrown again."""
        form = play.form(draft, target.answer_index)
        fate = texts(tried(form.values)[1]) if form.missing is None else ()
        return form._replace(ready=Ready("Correct", prompt=fate, filled=True, confirm="Correct it"))

    def submit(values: Values) -> None:
        correction, words = tried(values)
        if values == target.form.values:
            stack.uncover()
        elif correction is None:
            navigator.notify("Not corrected", f"{words} Void it instead.")
        elif correction.new_terms:
            stack.pop()
            terms = "Choices made before the reveal will stand, at the new cost."
            stack.confirm("Do all agree?", terms, partial(apply, correction))
        else:
            apply(correction)

    def apply(correction: Correction) -> None:
        navigator.show(repairs.correct(campaign.runner, correction))

    state = FormState(build, target.draft, target.slot_index, correcting=True)
    label, value = repairs.described(play, target.slot)
    label = f"{repairs.owner(play, target)} {label}".strip()
    return Item(label, lambda: stack.push(FormPage(state, submit, stack.pop, play.table)), value)


def _tried(play: Play, target: Correctable, values: Values, *, late: bool) -> tuple[Correction | None, str]:
    """The correction and what it does to the dice, or else why it cannot be made.

    It is `late` if a later roll has been thrown.
    """
    if name := repairs.displaced(play, target, values):
        return None, f"{name} is already in it."
    correction = repairs.correction(play, target, values)
    if correction is None:
        return None, "That would undo a later step."
    if late and isinstance(correction.play.run.waiting, Throw | Bids):
        return None, "A later roll has been thrown, so this gets no more dice or bids."
    return correction, _fate_of_the_dice(play, correction)


def _fate_of_the_dice(play: Play, correction: Correction) -> str:
    run = correction.play.run
    if run.tops_up and isinstance(run.waiting, Throw):
        more = sum(hand.count for hand in run.waiting.hands)
        return f"The dice stand, and  {more} more {'is' if more == 1 else 'are'} thrown."
    # To say whether a follow-up falls away would give away a secret armour, with nothing on the paper.
    if standing_answers.may_fall_away(play):
        return "The dice stand."
    if extra := len(correction.set_aside):
        return f"The dice stand, but  {extra} {'is' if extra == 1 else 'are'} set aside."
    if play.dice and len(correction.play.answers) < len(play.answers):
        return "The dice stand, but  the choices are undone."
    return "The dice stand." if play.dice else ""
