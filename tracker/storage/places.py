"""Where things are: the tracker's own folders, and the file that a typed path or name means."""

import os
import re
import sys
import unicodedata
from pathlib import Path
from zlib import crc32

from tracker.errors import Refused, nearest, quoted
from tracker.storage.files.disk import is_toml, toml_files
from tracker.storage.files.file_names import file_stem, is_plain, is_reserved
from tracker.storage.saves_folder import campaigns, listing
from tracker.text import listed, read_name

SHARE_SECRET = "share-secret"  # In the home.
_APP = "combat-tracker"
_SHELL_ESCAPE = re.compile(r"\\([^\w.])")
# "w/ boss", "12/25", "and/or" and "day / night" are words, not folders.
_SLASH_IN_WORDS = re.compile(r"\s/|/\s|(?<!\S)(?:w|and)/|[0-9]/[0-9]", re.IGNORECASE)
_LONGEST_STEM = 50


def home() -> Path:
    """The folder for house packs, the library and settings."""
    if given := os.environ.get("TRACKER_HOME"):
        return path_of(given)
    import platformdirs

    return _lasting_folder(platformdirs.user_config_path(_APP, appauthor=False))


def _lasting_folder(usual: Path, *inside: str) -> Path:
    """A folder that is in use already, or else one that no update or uninstall takes away.

    Python from the Microsoft Store redirects AppData to a place that is deleted with it. On macOS,
    some versions of platformdirs follow the XDG variables while others do not.
    """
    usual = usual.joinpath(*inside)
    safe_root = _safe_root()
    if safe_root is None:
        return usual
    if os.path.isdir(usual):
        return Path(os.path.realpath(usual))
    return Path(os.path.realpath(safe_root.joinpath(_APP, *inside)))


def _safe_root() -> Path | None:
    """Where to keep files on a system whose usual folder may move or vanish."""
    import platformdirs

    if sys.platform == "win32":
        return platformdirs.user_documents_path()
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support"
    return None


def saves_folder(given: str | None, setting: str = "") -> Path:
    """`given` comes from `--saves`, and `setting` from the settings file."""
    if chosen := given or os.environ.get("TRACKER_SAVES"):
        return path_of(chosen)
    if setting:
        return home() / path_of(setting)
    if os.path.isdir("saves"):
        return Path("saves")
    import platformdirs

    return _lasting_folder(platformdirs.user_data_path(_APP, appauthor=False), "saves")


def path_of(text: str) -> Path:
    if "\0" in text:
        raise Refused(f"{quoted(text)} is not a path")
    if os.sep == "/" and not os.path.lexists(os.path.expanduser(text)):
        text = _SHELL_ESCAPE.sub(r"\1", text)  # A path that was dragged into a terminal has these.
    return Path(os.path.expanduser(text))


def unreserved(path: Path) -> Path:
    """`aux.toml` is a device on Windows, so a new file of that name becomes `aux-1.toml`."""
    if not is_reserved(path.name) or os.path.isfile(path):
        return path
    stem, dot, suffix = path.name.partition(".")
    return path.with_name(f"{stem}-1{dot}{suffix}")


def new_save(folder: Path, name: str) -> Path:
    """Where a new save goes. A path is used as it is, and a name goes in the saves folder."""
    if not name.strip():
        raise Refused("a save needs a name")
    if in_campaign := _in_a_campaign(folder, name):
        return new_save(*in_campaign)
    if _is_path(name):
        path = path_of(name)
        if not path.suffix and path.name not in ("", ".."):
            path = path.with_suffix(".toml")
        return unreserved(path)
    if is_plain(name):
        return folder / f"{name}.toml"
    return folder / f"{_distinct_stem(name)}.toml"


def _in_a_campaign(folder: Path, name: str) -> tuple[Path, str] | None:
    """`Fen/crypt`, where Fen is a campaign, and no folder of that name is at hand."""
    campaign, _, save = name.partition("/")
    if is_plain(campaign) and save.strip() and not _is_path(save) and not os.path.isdir(campaign):
        return (folder / campaign, save) if os.path.isdir(folder / campaign) else None
    return None


def existing_save(folder: Path, name: str) -> Path | None:
    if path := next(filter(os.path.isfile, _possible_paths(folder, name)), None):
        return path
    usual = new_save(folder, name)  # Its ending may be in capitals.
    return next((path for path in toml_files(usual.parent) if path.stem == usual.stem), None)


def find_save(folder: Path, name: str) -> Path:
    """A bare name that is not in the saves folder may be in one of the campaigns."""
    if path := existing_save(folder, name):
        return path
    shelves = [] if _is_path(name) else campaigns.folders(folder)
    found = [path for shelf in shelves if (path := existing_save(shelf, name))]
    if len(found) == 1:
        return found[0]
    if found:
        each = listed([quoted(f"{path.parent.name}/{name}") for path in found], "or")
        raise Refused(f"several campaigns have a {quoted(name)}: say {each}")
    if os.path.isdir(path_of(name)):
        raise Refused(f"{name}: this is a folder, not a save")
    close = nearest(name, (path.stem for path in toml_files(folder)))
    hint = f"did you mean {quoted(close)}?" if close else "`tracker new` makes one"
    raise Refused(f"there is no save {new_save(folder, name)}: {hint}")


def title_of(name: str) -> str:
    """The title of a new encounter that is saved under this name or path."""
    if _is_path(name):
        return read_name(Path(name).stem or name)
    return read_name(name)


def _is_path(name: str) -> bool:
    if is_toml(name):
        return True
    if "/" not in name:
        return os.sep in name
    if name.startswith(("/", "./", "../", "~")):
        return True
    if " " in name and _SLASH_IN_WORDS.search(name):
        return os.path.isdir(path_of(name).parent)
    return True


def _distinct_stem(name: str) -> str:
    """Where a plain file name would lose what tells two names apart, a checksum follows it."""
    has_symbols = any(map(_is_symbol_or_accent, name))
    if has_symbols or len(name) > _LONGEST_STEM or not any(map(str.isalnum, name)):
        spelling = unicodedata.normalize("NFC", name).casefold().encode(errors="replace")
        return f"{file_stem(name)}-{crc32(spelling):08x}"
    return file_stem(name)


def _is_symbol_or_accent(character: str) -> bool:
    return not character.isascii() and unicodedata.category(character).startswith(("S", "M"))


def _possible_paths(folder: Path, name: str) -> list[Path]:
    """Where a save of this name may be, the likeliest first."""
    if not name.strip():
        raise Refused("a save needs a name")
    if _is_path(name):
        return [path_of(name), new_save(folder, name), folder / name]
    # An older save has no checksum in its file's name, so only its title can tell it apart.
    old_style = folder / f"{file_stem(name)}.toml"
    if listing.title_in(old_style) == title_of(name):
        return [new_save(folder, name), old_style, folder / name, path_of(name)]
    return [new_save(folder, name), folder / name, path_of(name)]
