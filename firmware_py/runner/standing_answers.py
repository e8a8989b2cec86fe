"""Which of a play's answers still stand once one of its forms is corrected.

The firm answers, which led to a throw or to revealed bids, must all stand, or there is no correction. The
later ones stand for as long as they still fit, and the rest are asked for again.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, repeat

from firmware_py.runner.piles import Mismatch, draw
from firmware_py.runner.play import Play
from firmware_py.runner.replay import Answer, Form, Question, Run, Values
from rules.steps import Choice, Offer, Throw


def with_form_changed(play: Play, form_index: int, values: Values) -> tuple[Play, bool] | None:
    """The play run again with other values in one form, or None if a firm answer would no longer fit.

    With the play comes whether any firm choice was made on other terms than it would now be offered on.
    """
    if play.run.tops_up:  # The run stops short while forgotten dice are awaited, and every answer must stand.
        answers = list(play.answers)
    else:
        answers = list(play.answers[: max(play.run.firm, form_index + 1)])
    answers[form_index] = ["form", values]
    try:
        corrected = play.rerun(_less_what_falls_away(play, answers, form_index))
        possible_runs = list(_however_they_fall(corrected))
    except Mismatch:
        return None
    # If the play still waits for forgotten dice, any face will do to find the questions that it was asked.
    asked = next(_however_they_fall(play)).asked
    questions = (pair for run in possible_runs for pair in zip(asked, run.asked, strict=False))
    new_terms = any(isinstance(was, Choice) and was != now for was, now in questions)
    corrected = replace(corrected, events_recorded=0)  # A correction prints the whole play afresh.
    return _with_later_answers(corrected, asked, play.answers), new_terms


def may_fall_away(play: Play) -> dict[int, str]:
    """The follow-ups that the play has had and that a correction may take off offer, by answer index."""
    found = {}
    for index, (question, (_, name)) in enumerate(zip(play.run.asked, play.answers, strict=False)):
        offered = question.follow_ups if isinstance(question, Offer) else ()
        if any(each.name == name and each.may_fall_away for each in offered):
            found[index] = name
    return found


def _less_what_falls_away(play: Play, answers: Sequence[Answer], form_index: int) -> Sequence[Answer]:
    """The answers, up to any follow-up that the correction takes off offer, as a miss does a hit's damage."""
    for index, name in may_fall_away(play).items():
        if form_index < index < len(answers):
            run = play.rerun(answers[:index]).run
            if run.done and name not in (each.name for each in run.follow_ups):
                return answers[:index]
    return answers


def _with_later_answers(play: Play, asked: Sequence[Question], answers: Sequence[Answer]) -> Play:
    """Give a corrected play the rest of its old `answers`, for as long as they fit what was `asked` then.

    An answer fits if its question is just as it was. An offer or a follow-up's form need only accept its
    answer, so that damage follows the corrected roll. A follow-up stands whole or not at all.
    """
    before_follow_up = None
    for question, answer in list(zip(asked, answers, strict=False))[len(play.answers) :]:
        waiting = play.run.waiting
        is_form_of_follow_up = before_follow_up and isinstance(question, Form)
        if isinstance(question, Offer) and isinstance(waiting, Offer):
            before_follow_up = play
        elif waiting != question and not is_form_of_follow_up:
            break
        try:
            play = play.rerun((*play.answers, answer))
        except Mismatch:
            break
    if before_follow_up and not play.run.done:
        return before_follow_up
    return play


def _however_they_fall(play: Play) -> Iterator[Run]:
    """The play's run, or if it is waiting for forgotten dice, a trial run for each face that they could show.

    Raises `Mismatch` if any face would undo a firm answer. Without these trials, a correction could be
    refused after its dice had been seen.
    """
    throw = play.run.waiting
    if not (play.run.tops_up and isinstance(throw, Throw)):
        yield play.run
        return
    for face in range(1, throw.sides + 1):
        yield _topped_up(play, face).run


def _topped_up(play: Play, face: int) -> Play:
    """The play if its forgotten dice all show `face`. Any that they add show 1, which adds no more."""
    while play.run.tops_up and isinstance(play.run.waiting, Throw):
        faces = (draw(hand, chain([face] * hand.count, repeat(1))) for hand in play.run.waiting.hands)
        play = play.thrown(dict(enumerate(faces)))
        face = 1
    return play
