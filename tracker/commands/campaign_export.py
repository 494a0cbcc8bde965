"""Reading the fights in a campaign's folder, for one account of them."""

from pathlib import Path
from typing import NamedTuple

from tracker.commands.scope import Environment
from tracker.errors import Refused
from tracker.storage.files import disk
from tracker.storage.saves import copies, store
from tracker.views.exports import campaign
from tracker.views.exports.chapters import Fight


class Account(NamedTuple):
    text: str
    left_out: list[str]  # Why, for each save that cannot be read.


def of_folder(environment: Environment, folder: Path, form: str, players: bool) -> Account:
    fights, left_out = [], []
    for path in disk.toml_files(folder):
        if copies.is_set_aside(path):
            continue
        try:
            encounter, log = store.read(path, environment.packs.pack)
        except Refused as why:
            left_out.append(f"left out: {why}")
            continue
        game, _ = environment.packs.for_save(encounter.rules, encounter.base)
        fights.append(Fight(encounter, game, log))
    if not fights:
        raise Refused(" ".join([f"{folder}: there is no save in this folder.", *left_out]))
    return Account(campaign.account(folder.resolve().name, fights, form, players), left_out)
