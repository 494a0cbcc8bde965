import pytest

from tracker.errors import Refused
from tracker.storage.text_encoding import decode_guessing

NAMES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac_roman": "Mac Roman",
}


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp1252", "Karl „der Groß“"),
        ("cp1252", "Zoë"),
        ("cp1252", "Imp—a pest; £5; ‘Boss’; 20°C"),
        ("cp1252", "Bjørn; José; Inès; Peña; Þórr; João; Niccolò"),
        ("cp1252", "«\xa0Épée brisée\xa0»; Œil"),
        ("cp1252", "Imp’s 2–3 × ½ “boss”…"),
        ("cp1252", "¿Quién?; Dragón; 1º"),
        ("mac_roman", "Zoë"),
        ("mac_roman", "Géant des marées"),
        ("mac_roman", "Würger; Höhlenbär"),
        ("mac_roman", "Dragón; Araña; Espíritu"),
        ("mac_roman", "Imp’s “boss”"),
        ("cp1250", "Żołnierz; Wąż"),
        ("cp1250", "Łucznik"),
        ("cp1250", "Skřet; Čaroděj"),
        ("cp1250", "Erdő őre; Tűzmanó"),
        ("cp1251", "Гоблин"),
        ("cp1251", "Тёмный пёс; Её страж; орк"),
    ],
)
def test_a_code_page_is_guessed_and_named(page, names):
    text = f"Name,HP\n{names},7\n"
    assert decode_guessing(text.replace("\n", "\r\n").encode(page)) == (text, NAMES[page])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_no_guess(encoding):
    assert decode_guessing("Zoë, Гоблин".encode(encoding)) == ("Zoë, Гоблин", "")


@pytest.mark.parametrize("data", ["Zoë\n".encode() + b"\xff", "小鬼の王\n鬼".encode()[:-1]])
def test_damaged_utf8_is_refused(data):
    with pytest.raises(Refused, match="line 2: not readable"):
        decode_guessing(data)
