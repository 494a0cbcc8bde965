"""The report of an unexpected error."""

import platform
import tempfile
import time
import traceback
from pathlib import Path

from tracker import __version__
from tracker.errors import Refused
from tracker.storage import places
from tracker.storage.files import disk
from tracker.storage.files.file_names import unused


def report(error: BaseException) -> str:
    """Write the traceback to a file, and return a message that says where it is."""
    text = f"tracker {__version__}, Python {platform.python_version()}, {platform.platform()}\n\n"
    text += "".join(traceback.format_exception(error)).encode(errors="replace").decode()
    message = f"an unexpected error ({type(error).__name__}). The save holds all that was shown"
    for folder in (places.home() / "reports", Path(tempfile.gettempdir())):
        path = unused(folder, time.strftime("tracker-error-%Y%m%d-%H%M%S"), ".txt")
        try:
            disk.write_text(path, text)
        except Refused:
            continue
        return f"{message}. The report is in {path}"
    return f"{message}. No report could be written: {error}"
