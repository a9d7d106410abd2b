"""Puts a live source together from the user's options."""

import hashlib
import logging
from pathlib import Path

from onefact.sources.live.cache import Cache, cache_folder
from onefact.sources.live.client import TIMEOUT, Client
from onefact.sources.live.earlier import EarlierReplies
from onefact.sources.live.endpoint import DEFAULT_ADDRESS, Endpoint
from onefact.sources.live.recording import VERSION, Recording
from onefact.sources.live.replies import Replies
from onefact.sources.live.source import LiveSource
from onefact.sources.live.turns import Clock, Turns
from onefact.sources.protocol import StrPath
from onefact.support.errors import InputError

CLOCK = Clock()

_public_turns: dict[str, Turns] = {}
_log = logging.getLogger(__name__)


def open_live(
    *,
    contact: str | None = None,
    endpoint: str | None = None,
    cache_dir: StrPath | None = None,
    offline: bool = False,
    record: StrPath | None = None,
    replay: StrPath | None = None,
) -> LiveSource:
    """The options are those of `Reader.live`. Nothing is sent until the source is read."""
    if replay is not None:
        if record is not None:
            raise InputError("A run cannot both record and replay. Give --record or --replay, not both.")
        return _replaying(Path(replay).expanduser(), endpoint)
    target = Endpoint(DEFAULT_ADDRESS if endpoint is None else endpoint.strip())
    folder = cache_folder(cache_dir)
    client = None if offline else client_of(target, contact, folder)
    recording = None if record is None else Recording(Path(record).expanduser(), start_for=target.address)
    if recording and recording.endpoint != target.address:
        raise InputError(f"{record} was recorded from {recording.endpoint!r}. Record to another file.")
    return LiveSource(Replies(target.address, client, Cache(folder), recording))


def client_of(endpoint: Endpoint, contact: str | None, folder: Path, patience: float = 0.0) -> Client:
    """`folder` is the cache's, where a host's request for quiet is noted."""
    return Client(
        endpoint.address, endpoint.user_agent(contact), turns_at(endpoint, folder), TIMEOUT, patience
    )


def turns_at(endpoint: Endpoint, folder: Path) -> Turns:
    """A public host counts all of a user's readers as one client, so they share their turns."""
    if not endpoint.is_public:
        return Turns(endpoint.host, paced=False, clock=CLOCK)
    notice = folder / f"quiet-{hashlib.sha256(endpoint.host.encode()).hexdigest()[:16]}"
    turns = Turns(endpoint.host, paced=True, clock=CLOCK, notice=notice)
    return _public_turns.setdefault(endpoint.host, turns)


def _replaying(path: Path, endpoint: str | None) -> LiveSource:
    recording = Recording(path)
    if endpoint is not None and endpoint.strip() != recording.endpoint:
        raise InputError(
            f"{path} was recorded from {recording.endpoint!r}. Leave out --endpoint to replay it."
        )
    if recording.version < VERSION:
        _log.warning("%s is from an earlier release, so a question that it does not cover is declined.", path)
        return LiveSource(EarlierReplies(recording.endpoint, recording=recording))
    return LiveSource(Replies(recording.endpoint, recording=recording))
