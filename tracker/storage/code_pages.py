"""Guessing the code page of a text that is not Unicode."""

import re
from itertools import islice

# The everyday name of each code page that is tried, the likeliest first.
NAMES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac_roman": "Mac Roman",
}
_SAMPLE_WORDS = 2000
_ODD_ONE_IN = 10  # Made-up names are odd in any code page, so this few prove nothing.
_WORD = re.compile(rb"[A-Za-z\x80-\xff]{1,40}")
# The letters beyond ASCII of each language. A word that is read rightly keeps to one language.
_ALPHABETS = (
    "àâæçéèêëîïôœùûüÿ",
    "äöüßé",
    "áéíóúñüºª",
    "àáâãçéêíóôõúüºª",
    "àèéíïòóúçü",
    "àèéìòù",
    "åäöæøé",
    "áðéíóúýþæö",
    "äöõüšž",
    "ąćęłńóśźż",
    "áčďéěíňóřšťúůýž",
    "áäčďéíĺľňóôŕšťúýž",
    "áéíóöőúüű",
    "čćđšž",
    "ăâîşţ",
    "абвгдеёжзийклмнопрстуфхцчшщъыьэюяєіїґўђјљњћџ",
)
# A dash before one last letter is likelier the ó or ñ of Mac Roman.
_BETWEEN_WORDS = re.compile("[\xa0\xad’´…×·•]|[–—](?![b-z]$)")
_OPENING_SIGNS = "‘‚“”„«»‹›°¿¡"
_CLOSING_SIGNS = "“”«»‹›°²©®™†"
_LONE_SIGNS = "‘‚„½¼¾€£¥¢§±÷µ"
_MISSPELT = re.compile(
    r"[a-z][а-яђ-џ]|[а-яђ-џ][a-z]"  # Two scripts.
    r"|^[à-ÿ]{3}|[à-ÿ]{4}"  # Cyrillic, taken for accented letters.
    r"|ì.|[aeiou]ø|ø[aeiouí]|^ø[^a-z]|ù[a-z]"  # Czech, taken for a western language.
    r"|^[ђ-џ]$"
)


def guess(data: bytes) -> str:
    """The key in NAMES that reads the bytes best. Windows-1252 wins wherever it is as good."""
    words = (found.group() for found in _WORD.finditer(data))
    sample = list(islice((word for word in words if not word.isascii()), _SAMPLE_WORDS))
    # charset-normalizer judges by statistics, and the few accents of a roster are too few for it.
    # So spelling narrows the choice first.
    odd_words = {
        page: sum(_is_odd(word.decode(page, "replace")) for word in sample) for page in NAMES
    }
    if odd_words["cp1252"] * _ODD_ONE_IN <= len(sample):
        return "cp1252"
    fewest = min(odd_words.values())
    likeliest = [page for page in NAMES if odd_words[page] == fewest]
    if len(likeliest) == 1 or "cp1252" in likeliest:
        return likeliest[0]
    from charset_normalizer import from_bytes

    best = from_bytes(b" ".join(sample), cp_isolation=likeliest, preemptive_behaviour=False).best()
    return best.encoding if best and best.encoding in likeliest else likeliest[0]


def _is_odd(text: str) -> bool:
    """Whether a run of letters and signs is unlike anything that a person writes."""
    for part in _BETWEEN_WORDS.split(text):
        word = part.lstrip(_OPENING_SIGNS).rstrip(_CLOSING_SIGNS)
        if not word.isascii() and word.strip(_LONE_SIGNS) and _is_odd_word(word):
            return True
    return False


def _is_odd_word(word: str) -> bool:
    lower = word.lower()
    letters = {letter for letter in lower if not letter.isascii()}
    has_inner_capital = any(letter.isupper() and not letter.isascii() for letter in word[1:])
    return (
        not any(letters.issubset(alphabet) for alphabet in _ALPHABETS)
        or (has_inner_capital and not word.replace("ß", "").isupper())
        or _MISSPELT.search(lower) is not None
    )
