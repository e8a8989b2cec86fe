"""What the scores on a sheet mean."""

LEAST_LASTING_INJURY = 5

# The scores at which each part of the Psyche enters its next band.
MILESTONES = {"hunger": (6, 10, 20), "vice": (5, 11, 20), "faith": (5, 11, 20), "woe": (20,)}


def band(component: str, score: int) -> int:
    """How many milestones the score has reached."""
    return sum(score >= milestone for milestone in MILESTONES[component])


def injury_challenge(points: int) -> int:
    """The Challenge that an Injury suggests for overcoming it."""
    return 10 + 5 * min(points // 10, 4)


def ends_with_scene(points: int) -> bool:
    """Whether an Injury is a minor one, such as a twisted ankle, which is gone when its scene ends."""
    return points < LEAST_LASTING_INJURY


def may_pass_out(points: int) -> bool:
    """With such an Injury the GM may call for Tough checks to stay conscious."""
    return points >= 30
