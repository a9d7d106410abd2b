"""An endpoint's address, and what its host expects of a client."""

import ipaddress
import logging
import re
from dataclasses import dataclass
from importlib.metadata import version
from string import punctuation
from urllib.parse import quote, urlsplit

from onefact.support.errors import InputError

DEFAULT_ADDRESS = "https://query.wikidata.org/sparql"

_WIKIMEDIA = (".wikidata.org", ".wikimedia.org", ".wikipedia.org", ".wmcloud.org", ".toolforge.org")
_LOCAL = (".localhost", ".local", ".internal", ".lan", ".home.arpa")
_REACHABLE = re.compile(r"[^\s@]@[^\s@.]+\.\w|https?://[^\s/.]+\.\w", re.IGNORECASE)
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Endpoint:
    address: str = DEFAULT_ADDRESS

    def __post_init__(self) -> None:
        try:
            parts = urlsplit(self.address)
            usable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        except ValueError:
            usable = False
        if not usable or not all("!" <= character <= "~" for character in self.address):
            raise InputError(
                f"{self.address!r} is not a web address. Give it whole, as in http://localhost:7878/query."
            )
        if parts.username is not None:
            raise InputError(
                "The endpoint's address holds a user name, which recordings and results would show. "
                "Leave it out, and sign in through a proxy."
            )

    @property
    def host(self) -> str:
        return (urlsplit(self.address).hostname or "").rstrip(".")

    @property
    def is_public(self) -> bool:
        try:
            return ipaddress.ip_address(self.host).is_global
        except ValueError:
            return "." in self.host and not self.host.endswith(_LOCAL)

    def user_agent(self, contact: str | None) -> str:
        """Raises `InputError` if the host requires a contact and there is none."""
        contact = quote(" ".join((contact or "").split()), safe=punctuation + " ", errors="replace")
        if contact:
            if not _REACHABLE.search(contact):
                _log.warning(
                    "The contact %r is neither an e-mail address nor a full URL, so Wikimedia may slow or "
                    "refuse its requests. Give one such as you@example.org or https://example.org/you.",
                    contact,
                )
            return f"onefact/{version('onefact')} ({contact})"
        if f".{self.host}".endswith(_WIKIMEDIA):
            raise InputError(
                f"{self.host} requires a way to reach you. Give your e-mail address or web page "
                "with --contact or ONEFACT_CONTACT, or as contact= in Python."
            )
        return f"onefact/{version('onefact')}"
