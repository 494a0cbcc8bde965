"""Where the page is: this machine's address, a port, and a secret."""

import ipaddress
import os
import re
import secrets
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refused, quoted
from tracker.storage.files import disk

LOOPBACK = "127.0.0.1"
SECRET = re.compile(r"[A-Za-z0-9_-]{22}")
_SECRET_BYTES = 16
_LAST_PORT = 65_535
# Virtual machines, containers and tunnels have networks that no phone is on.
_NOT_THE_ROOMS = re.compile(
    r"docker|br-|br[0-9]|bridge|veth|vir|vm|vbox|tun|tap|wg|hyper-v|wsl|vpn|lynx|tailscale|^zt",
    re.I,
)
_LIKELIEST_FIRST = ("192.168.", "10.", "172.")


class Address(NamedTuple):
    host: str
    port: int
    secret: str

    @property
    def url(self) -> str:
        host = next(iter(own_addresses())) if is_every_address(self.host) else self.host
        return f"http://{_in_a_url(host)}:{self.port}/{self.secret}/"

    @property
    def host_headers(self) -> set[str]:
        """No other is answered, so that a name which a stranger points here leads nowhere."""
        hosts = {*own_addresses(), LOOPBACK} if is_every_address(self.host) else {self.host}
        if any(ipaddress.ip_address(host).is_loopback for host in hosts):
            hosts.add("localhost")
        with_port = {f"{_in_a_url(host)}:{self.port}" for host in hosts}
        return with_port | {each.removesuffix(":80") for each in with_port}


def _in_a_url(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def is_every_address(host: str) -> bool:
    return ipaddress.ip_address(host).is_unspecified


def own_addresses() -> list[str]:
    """The likeliest first, from the system's own list: nothing is sent to find them."""
    import ifaddr

    def rank(found: tuple[str, str]) -> tuple[bool, int]:
        adapter, host = found
        kinds = (n for n, start in enumerate(_LIKELIEST_FIRST) if host.startswith(start))
        return bool(_NOT_THE_ROOMS.search(adapter)), next(kinds, len(_LIKELIEST_FIRST))

    found = [
        (adapter.nice_name, each.ip)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    ]
    return [host for _, host in sorted(found, key=rank)] or [LOOPBACK]


def _usual_host() -> str:
    """Never an address that the whole internet can reach."""
    return next((x for x in own_addresses() if not ipaddress.ip_address(x).is_global), LOOPBACK)


def if_at_hand(host: str) -> str:
    """Empty for an address that this machine had on another network, or on another day."""
    with suppress(ValueError):
        found = ipaddress.IPv4Address(host)
        if not (found.is_loopback or found.is_unspecified or host in own_addresses()):
            return ""
    return host


def chosen(host: str, port: int, secret: str) -> Address:
    """A host is a number, since looking up a name would be an outgoing connection."""
    if not 0 <= port <= _LAST_PORT:
        raise Refused(f"a port is 0 to {_LAST_PORT}, not {port}")
    host = LOOPBACK if host == "localhost" else host or _usual_host()
    try:
        return Address(str(ipaddress.ip_address(host)), port, secret)
    except ValueError:
        raise Refused(f"{quoted(host)} is not an address, such as 192.168.1.20") from None


def secret_in(path: Path, afresh: bool = False) -> str:
    """It is kept, so that the phones find the page again after the tracker restarts."""
    with suppress(OSError, ValueError):
        if not afresh and SECRET.fullmatch(kept := path.read_text("ascii").strip()):
            return kept
    secret = secrets.token_urlsafe(_SECRET_BYTES)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
            file.write(f"{secret}\n")
    except OSError as error:
        raise Refused(f"{path}: cannot keep the page's secret: {disk.reason(error)}") from None
    return secret
