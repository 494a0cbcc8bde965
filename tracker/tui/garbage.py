"""Python's garbage collector runs between keys, where nobody waits for it."""

import gc

_OBJECTS_BETWEEN_COLLECTIONS = 5_000  # More than a key makes. Python's own 700 would slow each.


def before_the_first_frame() -> None:
    """The collector has been off during the imports, and is not to go over them yet."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.enable()


def once_all_is_loaded() -> None:
    """What is left after this lasts as long as the app, and is not looked at again."""
    if gc.get_freeze_count():
        gc.collect()
        gc.freeze()


def between_keys() -> None:
    if gc.get_freeze_count():
        gc.collect()
