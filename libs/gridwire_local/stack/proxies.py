"""The proxy that the environment names, and how to tell Maven of it, since Java does not read it."""

from pathlib import Path
from urllib.parse import unquote, urlsplit
from urllib.request import getproxies_environment
from xml.etree import ElementTree

from gridwire_local.stack.places import StackError, write_private


def proxy_for_https() -> str | None:
    proxies = getproxies_environment()
    return proxies.get("https") or proxies.get("all")


def maven_proxy_options(scratch: Path) -> tuple[list[str], list[str]]:
    """Options for Maven, and for its Java. A password goes into a file in `scratch`, never into an option."""
    if not (address := proxy_for_https()):
        return [], []
    try:
        proxy = urlsplit(address if "://" in address else f"http://{address}")
        host, port = proxy.hostname or "", proxy.port
    except ValueError:
        raise StackError("HTTPS_PROXY or ALL_PROXY is not a URL.") from None
    no_proxy = getproxies_environment().get("no", "")
    exempt = [name.strip().removeprefix("*").removeprefix(".") for name in no_proxy.split(",")]
    direct = "*" if no_proxy == "*" else "|".join(f"{name}|*.{name}" for name in exempt if name)

    if proxy.scheme.startswith("socks"):
        if proxy.username:
            raise StackError("Maven cannot sign in to a SOCKS proxy. Set HTTPS_PROXY to an HTTP one for the download.")
        return [], [f"-DsocksProxyHost={host}", f"-DsocksProxyPort={port or 1080}", f"-DsocksNonProxyHosts={direct}"]

    fields = {
        "host": host,
        "port": str(port or 80),
        "username": unquote(proxy.username or ""),
        "password": unquote(proxy.password or ""),
        "nonProxyHosts": direct,
    }
    settings = ElementTree.Element("settings")
    entry = ElementTree.SubElement(ElementTree.SubElement(settings, "proxies"), "proxy")
    for name, text in fields.items():
        if text:
            ElementTree.SubElement(entry, name).text = text
    write_private(file := scratch / "settings.xml", ElementTree.tostring(settings, encoding="unicode"))
    # As the global settings, so that the user's own, with their mirrors, still count.
    return ["--global-settings", str(file)], []
