"""Database URLs as hosts hand them out, written for libpq, made fit for asyncpg. Nothing is ever made weaker."""

import ssl
from urllib.parse import parse_qsl, quote, urlencode

import certifi

from gridwire_core.settings import BadSettings

# asyncpg would send each of these to the server, as a setting that it does not have.
_TUNING = frozenset(
    {
        *("client_encoding", "connect_timeout", "fallback_application_name", "load_balance_hosts", "sslcompression"),
        *("keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval", "tcp_user_timeout"),
    }
)
_VERIFY = "use sslmode=verify-full&sslrootcert=system in its place, or sslrootcert=FILE for a private authority"
# For each demand that asyncpg cannot meet: the values that demand nothing, and the way round.
_DEMANDS = {
    "channel_binding": (("disable", "prefer"), _VERIFY),
    "gssencmode": (("disable", "prefer"), _VERIFY),
    "require_auth": ((), _VERIFY),
    "requiressl": (("0",), "use sslmode=require in its place"),
    "sslcertmode": (("allow",), "remove it, and have the server's pg_hba.conf decide on client certificates"),
    "sslcrldir": ((), "use sslcrl=FILE in its place"),
    "sslsni": (("1",), "remove it, if the host's name may be sent"),
    "requirepeer": ((), "remove it, and guard the socket's folder"),
    "hostaddr": ((), "give the address as the host"),
}


def for_asyncpg(url: str) -> str:
    place, _, query = url.partition("?")
    kept = {}
    # A plus sign is itself in a libpq URL.
    for name, value in parse_qsl(query.replace("+", "%2B")):
        if name in _DEMANDS:
            harmless, way_round = _DEMANDS[name]
            if value not in harmless:
                raise BadSettings(f"A database URL has {name}={value}, which Gridwire's driver lacks: {way_round}.")
        elif name not in _TUNING:
            kept[name] = value
    if kept.get("sslrootcert") == "system":
        # As in libpq: anyone can get a certificate from a public authority, so the name must be checked.
        if kept.setdefault("sslmode", "verify-full") != "verify-full":
            raise BadSettings("A database URL has sslrootcert=system, which needs sslmode=verify-full.")
        kept["sslrootcert"] = ssl.get_default_verify_paths().cafile or certifi.where()
    return f"{place}?{urlencode(kept, quote_via=quote)}" if kept else place
