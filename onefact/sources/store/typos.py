"""Finds names within an edit or two of a key, by the pieces that the edits leave whole.

A name is cut into one more piece than there may be edits, so one piece survives. A letter between two pieces
belongs to neither, so that a transposition spoils only one.
"""

from functools import cache

MIN_KEY_LENGTH = 8
TWO_EDITS_FROM = 16
MAX_NAME_LENGTH = 100


def allowed_edits(key: str) -> int:
    return 0 if len(key) < MIN_KEY_LENGTH else 1 if len(key) < TWO_EDITS_FROM else 2


def pieces_of_name(name: str) -> list[str]:
    """What to file the name under: its pieces for each number of edits by which a key could reach it."""
    length = len(name)
    reachable = {1: MIN_KEY_LENGTH - 1 <= length <= TWO_EDITS_FROM, 2: length >= TWO_EDITS_FROM - 2}
    return [
        tag + name[start:end]
        for edits in (1, 2)
        if reachable[edits]
        for tag, start, end in _cuts(length, edits)
    ]


def pieces_of_key(key: str) -> list[str]:
    """What to look under."""
    if not (edits := allowed_edits(key)) or len(key) > MAX_NAME_LENGTH + edits:
        return []
    return [tag + key[start:end] for tag, start, end in _probes(len(key), edits)]


@cache
def _cuts(length: int, edits: int) -> list[tuple[str, int, int]]:
    bounds = [(length + 1) * piece // (edits + 1) for piece in range(edits + 2)]
    return [(f"{length}.{edits}{piece}", bounds[piece], bounds[piece + 1] - 1) for piece in range(edits + 1)]


@cache
def _probes(length: int, edits: int) -> list[tuple[str, int, int]]:
    probes = []
    for growth in range(-edits, edits + 1):
        first, *middle, last = _cuts(length - growth, edits)
        probes += [first, (last[0], last[1] + growth, last[2] + growth)]
        # The middle piece is needed only when each end took one edit, which moves it by at most one.
        shifts = [shift for shift in (-1, 0, 1) if abs(growth - shift) <= 1]
        probes += [(tag, start + shift, end + shift) for tag, start, end in middle for shift in shifts]
    return probes


def within_reach(key: str, names: list[str]) -> list[str]:
    from rapidfuzz.distance import OSA
    from rapidfuzz.process import extract

    matches = extract(key, names, scorer=OSA.distance, score_cutoff=allowed_edits(key), limit=None)
    return [name for name, _, _ in matches]
