"""Where a webhook may be sent. Nothing here resolves a name or connects."""

import re
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

import httpx

from gridwire_accounts.errors import AddressRefused, Refused

Address = IPv4Address | IPv6Address
Network = IPv4Network | IPv6Network

LONGEST_URL = 2000
NOT_PUBLIC = "its address is not public"

_GLOBAL_UNICAST = ip_network("2000::/3")
_TRANSLATED = ip_network("64:ff9b::/96")
# Some Pythons call these public. The last is where Azure's hosts answer their guests.
_SPECIAL = [ip_network(name) for name in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "168.63.129.16")]
_HOST_NAME = re.compile(rb"([a-z0-9_-]{1,63}\.)*[a-z0-9_-]{1,63}\.?")


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address.ipv4_mapped or address in _TRANSLATED:
            return is_public(IPv4Address(address.packed[-4:]))
        if address not in _GLOBAL_UNICAST:
            return False
    return address.is_global and not address.is_multicast and not any(address in one for one in _SPECIAL)


def may_connect(addresses: Sequence[Address], allowed: Sequence[Network]) -> bool:
    """All of a name's addresses must pass, since any of them may be the one that is used."""
    return bool(addresses) and all(is_public(one) or any(one in network for network in allowed) for one in addresses)


def literal_address(host: str) -> Address | None:
    """Resolvers also take `2130706433` and `0x7f.1` for addresses."""
    with suppress(ValueError):
        return ip_address(host)
    with suppress(OSError, ValueError):
        return IPv4Address(socket.inet_aton(host))
    return None


def checked_url(text: str, allowed: Sequence[Network]) -> httpx.URL:
    """What can be known at once. A name is judged each time that it is resolved."""
    try:
        url = httpx.URL(text.strip())
        host = url.host.rstrip(".")
    except (httpx.InvalidURL, UnicodeError):
        raise Refused("That is not a URL.") from None
    if url.scheme not in ("http", "https") or not 0 < (443 if url.port is None else url.port) < 2**16:
        raise Refused("A webhook's URL starts with https:// or http://, and its port is from 1 to 65535.")
    address = IPv4Address("127.0.0.1") if host.rpartition(".")[2] == "localhost" else literal_address(host)
    if address is None and not _HOST_NAME.fullmatch(url.raw_host):
        raise Refused("That URL has no host that could be looked up.")
    if address is not None and not may_connect([address], allowed):
        raise AddressRefused(f"That URL is refused, since {NOT_PUBLIC}.")
    return url
