"""An address as a QR code, in characters."""

from itertools import zip_longest

_QUIET_ZONE = 2
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def lines(url: str) -> list[str]:
    """Two rows of the code to a line, to be shown dark on light."""
    import segno

    rows = list(segno.make_qr(url, error="L").matrix_iter(border=_QUIET_ZONE))
    pairs = zip_longest(rows[::2], rows[1::2], fillvalue=())
    return [
        "".join(_HALVES[bool(a), bool(b)] for a, b in zip_longest(upper, lower))
        for upper, lower in pairs
    ]
