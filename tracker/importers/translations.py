"""Columns' headings in French, Spanish, German, Italian and Portuguese."""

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
}
# No other of these languages has them.
_ONLY_FRENCH = {
    *("nom", "monstre", "personnage", "ennemi", "adversaire", "pnj"),
    *("fp", "pdv", "pointsdevie", "classedarmure", "quantite", "qte", "nb"),
}
_ONLY_SPANISH = {"nombre", "criatura", "monstruo", "personaje", "enemigo", "pg", "iniciativa"}


@lru_cache(maxsize=1024)
def _unaccented(heading: str) -> str:
    return re.sub(r"[^a-z0-9]+", "", unicodedata.normalize("NFKD", heading[:200].casefold()))


_ENGLISH = {
    _unaccented(heading): english
    for english, headings in _HEADINGS.items()
    for heading in headings.split(", ")
}


def in_english(heading: str, beside: Iterable[str] = ()) -> str | None:
    """`beside` are the table's headings. `VD` is a challenge in Spanish, and a speed in French."""
    if _unaccented(heading) == "vd":
        others = set(map(_unaccented, beside))
        return "challenge" if others & _ONLY_SPANISH and not others & _ONLY_FRENCH else "speed"
    return _ENGLISH.get(_unaccented(heading))
