"""Columns' headings, and classes, in French, Spanish, German, Italian and Portuguese."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

# In the order of preference. `Nombre` is last, since beside a French `Nom` it is the count.
NAME_HEADINGS = (
    *("nom", "nome", "créature", "criatura", "creatura", "kreatur"),
    *("monstre", "monstruo", "mostro", "monstro"),
    *("personnage", "personaje", "personaggio", "personagem", "charakter"),
    *("ennemi", "adversaire", "enemigo", "gegner", "nemico", "inimigo", "pnj", "nombre"),
)
_HEADINGS = {
    "hp": "pv, pdv, points de vie, pg, puntos de golpe, puntos de vida, tp, lp, lep, "
    "trefferpunkte, lebenspunkte, pf, punti ferita, punti vita, pontos de vida",
    "max_hp": "pv max, pg max, pf max, tp max, max tp, lp max",
    "ac": "ca, classe d'armure, clase de armadura, rk, rüstungsklasse, classe armatura, "
    "classe d'armatura, classe di armatura, classe de armadura",
    "initiative": "iniciativa, iniziativa, inic, iniz",
    "init_bonus": "bonus d'initiative, bonificador de iniciativa, bono de iniciativa, "
    "bonus di iniziativa, bonus iniziativa, bônus de iniciativa",
    "count": "nombre, nb, quantité, qté, cantidad, anzahl, menge, quantità, qtà, quantidade, qtd",
    "strength": "for, force, fue, fuerza, stä, stärke, forza, força",
    "dexterity": "dextérité, des, destreza, ges, geschicklichkeit, destrezza",
    "constitution": "constitución, kon, konstitution, cos, costituzione, constituição",
    "intelligence": "inteligencia, intelligenz, intelligenza",
    "wisdom": "sag, sagesse, sab, sabiduría, wei, weisheit, saggezza, sabedoria",
    "charisma": "charisme, car, carisma",
    "speed": "vitesse, vitesse de déplacement, velocidad, bewegungsrate, velocità, deslocamento",
    "challenge": "fp, facteur de puissance, desafío, hg, herausforderungsgrad, gs, "
    "grado di sfida, nd",
    "level": "niveau, niv, nivel, stufe, livello",
    "class": "classe, clase, klasse, classe et niveau, classe niveau, clase y nivel, clase nivel, "
    "klasse und stufe, klasse stufe, classe e livello, classe livello, classe e nível, "
    "classe nível",
    "subclass": "sous-classe, subclase, unterklasse, sottoclasse, subclasse",
}
_CLASSES = {
    "artificer": "artificier, artífice, artefice",
    "barbarian": "barbare, bárbaro, bárbara, barbar, barbarin",
    "bard": "barde, bardo, barda, bardin",
    "cleric": "clerc, clérigo, clériga, kleriker, klerikerin, chierico, chierica",
    "druid": "druide, druidesse, druida, druidin, druido",
    "fighter": "guerrier, guerrière, guerrero, guerrera, kämpfer, kämpferin, guerriero, "
    "guerriera, guerreiro, guerreira",
    "monk": "moine, monje, monja, mönch, monaco, monaca, monge",
    "paladin": "paladine, paladino, paladina, paladinin",
    "ranger": "rôdeur, rôdeuse, explorador, exploradora, waldläufer, waldläuferin, "
    "patrulheiro, patrulheira",
    "rogue": "roublard, roublarde, pícaro, pícara, schurke, schurkin, ladro, ladra, ladino, ladina",
    "sorcerer": "ensorceleur, ensorceleuse, hechicero, hechicera, zauberer, zauberin, stregone, "
    "feiticeiro, feiticeira",
    "warlock": "occultiste, sorcier, sorcière, brujo, bruja, hexenmeister, hexenmeisterin, "
    "bruxo, bruxa",
    "wizard": "magicien, magicienne, mago, maga, magier, magierin",
}
# No other of these languages has them.
_ONLY_FRENCH = {
    *("nom", "monstre", "personnage", "ennemi", "adversaire", "pnj"),
    *("fp", "pdv", "pointsdevie", "classedarmure", "quantite", "qte", "nb"),
}
_ONLY_SPANISH = {"nombre", "criatura", "monstruo", "personaje", "enemigo", "pg", "iniciativa"}


@lru_cache(maxsize=1024)
def unaccented(heading: str) -> str:
    return re.sub(r"[^a-z0-9]+", "", unicodedata.normalize("NFKD", heading[:200].casefold()))


def _inverted(translations: dict[str, str]) -> dict[str, str]:
    return {
        unaccented(word): english
        for english, words in translations.items()
        for word in words.split(", ")
    }


_ENGLISH, _ENGLISH_CLASSES = _inverted(_HEADINGS), _inverted(_CLASSES)


def class_in_english(name: str) -> str | None:
    return _ENGLISH_CLASSES.get(unaccented(name))


def in_english(heading: str, beside: Iterable[str] = ()) -> str | None:
    """`beside` are the table's headings. `VD` is a challenge in Spanish, and a speed in French."""
    if unaccented(heading) == "vd":
        others = set(map(unaccented, beside))
        return "challenge" if others & _ONLY_SPANISH and not others & _ONLY_FRENCH else "speed"
    return _ENGLISH.get(unaccented(heading))
