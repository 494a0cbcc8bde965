"""For each of the five games: two characters and three foes, made and fought with keys alone.

Each step is its keys, and words that are then on the screen.
"""


def cells(*texts):
    """Each with Enter after it. An empty one is Enter alone."""
    return "".join(f"{text}<enter>" for text in texts)


def character(name, figures, *weapons):
    """`/` finds the weapons, and the arrow goes from the end of one to the next."""
    rows = "<down>".join(cells(*weapon[:-1]) + weapon[-1] for weapon in weapons)
    return f"A{cells(name, '', *figures)}/weapons<enter>{rows}<tab>"


_AGE_OF_MAGIC = (1, 2, 2, 3, 6, 7, 7, 5, 4, 3, 1, "parry")
_SWORD, _CROSSBOW = ("sword", "", "8"), ("crossbow", "", "8")
_D6 = ("3D", "3D", "2D", 10, "5D", "", "4D", "", "", "3D", "3D", "", "", "", "4D", "4D")
_RHAND = (6, 12, 12, 1, 4, "mail", 30)
_UTAEMIA = (30, 15, 14, 12, 6, 25, 30, 30, 2)

STORIES = {
    "age-of-magic": [
        (character("Ana", _AGE_OF_MAGIC, _SWORD, _CROSSBOW), "Ana"),
        (character("Bo", _AGE_OF_MAGIC, _SWORD, _CROSSBOW), "Bo"),
        ("a3 cutthroats<enter>", "Cutthroat 3"),
        ("i20 10 15 3 2<enter>n" + cells(12, 12), "Ana's turn"),
        ("k2r20<enter>" + cells(15, "", 14, ""), "fatal"),
        ("k2r20<enter>" + cells(15, "", 14, ""), "down: Cutthroat"),
        ("nr<enter>", "Ana's defence"),
        (cells("", 11, 10, "", 10), "Ana soaks"),
        (cells("", 14), "Cutthroat 1's turn"),
        ("n1<enter>" + cells(15, 3, "", 14, ""), "Press E"),
        ("E", "Shock"),
    ],
    "d6": [
        (character("Ana", _D6, ("blaster p", ""), ("vibrobl", "")), "Ana"),
        (character("Bo", _D6, ("blaster r", ""), ("knife", "")), "Bo"),
        ("a3 troopers<enter>", "Trooper 3"),
        ("i5 15<enter>n", "Trooper 1's turn"),
        ("r12<enter>", "Ana's defence"),
        ("2" + cells(12, 20), "MISS"),
        ("nrt2r12<enter>" + "1" + cells(15, 18, 12), "wounded"),
        ("nn", "Ana's turn"),
        ("1r12<enter>" + cells(20, 24, 6), "down: Trooper 1"),
        ("1r12<enter>" + cells(18, 24, 6), "killed"),
        ("n2<enter>" + cells(16, 24, 6), "Press E"),
        ("E", "Medpac"),
    ],
    "rhand": [
        (character("Ana", _RHAND, ("broadsword", "d6+6"), ("longbow", "8", "2")), "Ana"),
        (character("Bo", _RHAND, ("axe", "d6+6"), ("dagger", "")), "Bo"),
        ("aspearman 3<enter>", "Spearman 3"),
        ("i20 10 15 4 3<enter>n", "Ana's turn"),
        ("k2r10<enter>" + cells(5, 30, "", "", "", 0), "down"),
        ("n2<enter>", "Ana's defence"),
        (cells("", 99), "MISS"),
        ("n1<enter>" + cells(3, 12, 30, "", "", "", 0), "down"),
        ("1<enter>" + cells(3, 12, 30, "", "", "", 0), "Press E"),
        ("E", "Healing"),
    ],
    "irongaard": [
        (character("Ana", (), ("sword", "2d8", "melee"), ("bow", "2d6", "missile")), "Ana"),
        (character("Bo", (), ("axe", "2d8", "melee"), ("sling", "2d6", "missile")), "Bo"),
        ("atunnel 3<enter>", "Tunnel imp 3"),
        ("i19 10 15 8 7<enter>n", "Ana's turn"),
        ("k2r20<enter>" + cells(88, 6) + "1" + cells(11), "torso 0/8"),
        ("nrr20<enter>" + cells(85, 6), "Ana's defence"),
        ("1" + cells(3), "torso 13/~16"),
        ("n1<enter>" + cells(80, 6) + "1" + cells(12), "Tunnel imp 1"),
        ("nrr20<enter>" + cells(10), "MISS"),
        ("n" + cells(18, 12) + "i18 12 5 4 3<enter>", "Ana's turn"),
        ("1<enter>" + cells(95, 6) + "1" + cells(12), "Press E"),
        ("E", "Stars"),
    ],
    "utaemia": [
        (character("Ana", _UTAEMIA, ("sword", "3d10"), ("javelin", "3d10", "8")), "Ana"),
        (character("Bo", _UTAEMIA, ("mace", "3d10"), ("hatchet", "3d10", "5")), "Bo"),
        ("a3 road reavers<enter>", "Road reaver 3"),
        ("i90 60 70 20 10<enter>n", "Ana's turn"),
        ("kRhurl" + cells("", "", 110, 10, 29), "lost javelin"),
        ("nr<enter>" + cells(80, 40, 7), "23/30"),
        ("n1<enter>" + cells(110, 10, 29), "0/28"),
        ("1<enter>" + cells(110, 10, 29), "Press E"),
        ("E", "Healing"),
    ],
}
