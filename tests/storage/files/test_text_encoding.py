import pytest

from tracker.errors import Refused
from tracker.storage.files.text_encoding import decode, decoded, encode_like

NAMES = {
    "cp1252": "Windows-1252",
    "cp1250": "Windows-1250",
    "cp1251": "Windows-1251",
    "mac_roman": "MacRoman",
    "cp932": "CP932",
    "cp1253": "Windows-1253",
}


@pytest.mark.parametrize(
    ("page", "names"),
    [
        ("cp1252", "Karl „der Groß“"),
        ("cp1252", "Zoë"),
        ("cp1252", "Orc’s pet"),
        ("cp1252", "Sméagol"),
        ("cp1252", "Géant"),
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
        ("cp932", "ゴブリン; 骸骨の戦士"),
        ("cp1253", "Δράκος; Σκελετός"),
        ("cp1251", "Тёмный пёс; Её страж; орк"),
    ],
)
def test_a_code_page_is_guessed_and_named(page, names):
    text = f"Name,HP\n{names},7\n"
    assert decoded(text.replace("\n", "\r\n").encode(page)) == (text, NAMES[page])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_is_named_unless_it_is_utf8(encoding):
    text, name = decoded("Zoë, Гоблин".encode(encoding))
    assert (text, name.lower()) == ("Zoë, Гоблин", "" if "utf-8" in encoding else encoding)


@pytest.mark.parametrize(
    ("old", "new"),
    [("utf-8", "utf-8"), ("utf-8-sig", "utf-8-sig"), ("utf-16", "utf-16"), ("cp1252", "utf-8")],
)
def test_a_file_is_written_back_as_unicode_with_its_line_endings(old, new):
    before = "name = 'Zoë'\r\n".encode(old)
    assert encode_like(before, "name = 'Орк'\n") == "name = 'Орк'\r\n".encode(new)


@pytest.mark.parametrize("data", ["Zoë, René\n".encode() + b"\xff", "小鬼の王\n鬼".encode()[:-1]])
def test_damaged_utf8_is_refused(data):
    with pytest.raises(Refused, match="line 2: not readable"):
        decoded(data)


@pytest.mark.parametrize("names", [["Ça"], ["Château", "Zoë"], ["Maître", "Ilúvatar"]])
def test_a_stored_file_in_windows_1252_is_never_taken_for_another_code_page(names):
    entries = "".join(f'\n[[combatants]]\nname = "{name}"\nhp = 7\n' for name in names)
    text = f'format = 1\nname = "mine"\n{entries}'
    assert decode(text.encode("cp1252")) == text
