"""The rule cards."""

from rules.game import card
from rules.rustbelt.book.character import LEAST_LASTING_INJURY

CARDS = (
    card(
        "Challenges",
        "Under 10: no roll. It works.",
        "10: moderate.",
        "15: hard.",
        "20: the edge of the possible.",
        "25 and up: superhuman.",
        "The GM sets them in fives.",
    ),
    card(
        "Grounds",
        "A Push needs one of these. The table judges it. Type its digit before PUSH to print it.",
        "1 Pursuing a Hunger",
        "2 Coping by Vice or Faith",
        "3 Getting a Vice's fix",
        "4 Upholding a Faith",
        "5 Atoning for a Woe",
        "6 Someone you care for",
    ),
    card(
        "Coping",
        "Lean on a Vice or a Faith to hold your nerve. That is a ground for a Push.",
        "Faced with gore or the uncanny, you may Cope in place of the Grizzled check, or after failing it.",
        "The deeper a Woe, the more it takes to Cope when it is stirred.",
    ),
    card(
        "Checks",
        "Roll a d10, and one more for each Advantage. The best die plus an attribute is your Performance.",
        "Reach the Challenge and the Goal is yours.",
        "Short? GIVE: lose the Goal and face the Danger. PUSH: win it, and the gap is your Price.",
    ),
    card(
        "Diametric",
        "One Goal at most is won.",
        "1 Each side behind the leaders Gives, or Pushes and pays the gap, win or lose.",
        "2 If any Pushed, each leader Gives or Pushes Back for free.",
        "3 One side left wins. More than one is a Deadlock.",
    ),
    card(
        "Deadlock",
        "After a tie of dice or bids, all may agree to back down. Then nobody wins.",
        "Otherwise each seals a bid. Bids add up from round to round.",
        "The top total wins, and pays the next total plus one. Losing bids cost nothing.",
        "If the top is shared, those below are out and the rest go again.",
    ),
    card(
        "Orthogonal",
        "Any number of Goals can be won. With three sides or more it is called circular.",
        "From the top down, add your gaps to each higher side that did not Give. That is your Price to Push.",
        "No gap, no Price: ties are free.",
    ),
    card(
        "Cooperation",
        "Each ally rolls, and the Performances add up.",
        "The side chooses as one. The first ally pays, unless you split the Price on the result.",
    ),
    card(
        "Interference",
        "All roll once. The actor first faces the interferer: diametric to prevent, orthogonal to harm.",
        "An actor who wins goes on with the same Performance, and may pay twice.",
        "An actor who does not is out, and faces any Danger. The other sides settle it.",
    ),
    card(
        "Influence",
        "Win a diametric conflict that has no other Goal. Buy extra points at one Price each.",
        "The Influence is your Performance plus all the Price you paid.",
        "To defy it, the target checks against that value. Success ends it, and so does a new scene.",
        "Try it twice, and the target may get an Advantage.",
    ),
    card(
        "Effects",
        "Name a value and check against it. Succeed, by Push or not, and the Effect keeps that value.",
        "Whoever meets it checks against the value. In a conflict it is its user's Performance.",
        "For an obstacle, an NPC rolls and may Push for more. The total is the Effect.",
    ),
    card(
        "Magic",
        "An Uncanny check, backed by a Faith. The Rust rolls a d10 plus its level, and never Pushes.",
        "Neutral: it stays out.",
        "Helps: it adds to your roll.",
        "Hinders: it adds to the Challenge.",
        "Runaway: it helps, but if it outrolled you, Push the gap or its effect replaces yours.",
        "The Price is manaburn, less any harm taken in the casting, which is owed as such.",
    ),
    card(
        "Injury",
        f"Never add Injuries together. One under {LEAST_LASTING_INJURY} ends with its scene. "
        "To overcome one, check Tough:",
        "Under 10: Challenge 10",
        "From 10: Challenge 15",
        "From 20: Challenge 20",
        "From 30: Challenge 25",
        "From 40: Challenge 30",
        "From 30, the GM may also call for checks to stay conscious.",
    ),
    card(
        "Psyche",
        "Hunger (Frustration): an itch; growing from 6; a plain lack from 10; consuming from 20.",
        "Vice (Grip) and Faith (Zeal): new; at ease from 5; a way of life from 11; their whole life from 20.",
        "Woe (Depth): blame shared; all their fault from 20.",
        "The score sets how hard you play it, never what you choose.",
    ),
    card("Money", "A rich Concept can pay. Anyone else is short, and has to go and get it somehow."),
    card(
        "The Man",
        "Waiting for the Man: a Vice runs dry, and the choice is Withdrawal or the trouble of getting more.",
        "There must be a way to get it, and that way takes at least one roll.",
    ),
    card("Blunt arms", "A bat, a brick or a stool deals 10 damage. Some tables play 10 + Tough."),
)
