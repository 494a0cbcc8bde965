"""For each row of the fumble chart, a sentence for the GM to read to the table."""

from tracker.games.utaemia.fumble import Fumble

# Each stops short of what the row's further rolls decide.
_SENTENCES = {
    "slip": "In mid-swing, {wielder}'s hand skids toward the wrong end of the {weapon}.",
    "off-balance": "{wielder} swings too hard, and staggers after the blow.",
    "drop": "{wielder}'s fingers fail, and the {weapon} tumbles to the ground.",
    "fling": "{wielder} swings with a will, and the {weapon} carries on alone.",
    "strike-ally": "{wielder}'s blow swerves wide, toward where a friend might stand.",
    "strike-self": "{wielder}'s blow glances off, and comes straight back.",
    "airborne": "With a jerk, the {weapon} leaps from {wielder}'s hand and into the air.",
    "lodged": "{wielder} drives the {weapon} deep into the scenery, and cannot tug it free.",
    "strike-other": "{wielder} lashes out blindly at whoever is closest.",
    "handed-over": "{wielder} lunges, and all but makes the foe a present of the {weapon}.",
    "battle-lock": "{wielder}'s {weapon} snags on the foe, and neither can pull away.",
    "low-throw": "{wielder} lets go too soon, and the {weapon} whirls low at the foe.",
    "juggle": "{wielder} loses the {weapon}, bats it about, and somehow catches it.",
    "miss": "{wielder} flails at empty air, and the moment is gone.",
}


def say_row(fumble: Fumble, row: str) -> None:
    """It stands under the verdict while the row is resolved, and goes into the log."""
    template, resolution = _SENTENCES[row], fumble.resolution
    resolution.say(template, wielder=fumble.wielder, weapon=fumble.weapon)
    words = template.format(wielder=fumble.wielder.name, weapon=fumble.weapon)
    resolution.show_effect(f"“{words}”")
