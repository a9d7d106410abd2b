"""Shows a reviewed text with its claims marked, in a terminal or as a page."""

import sys
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import typer

from onefact.cli.printing import record_lines, source_note
from onefact.cli.streams import printable, say
from onefact.model import MarkedCheck, Review, Verdict

# The signs say what the colours say, for a pipe and for a reader who cannot tell red from green.
_MARKS = {Verdict.SUPPORTED: ("green", "ok"), Verdict.CONTRADICTED: ("red", "WRONG")}


class Piece(NamedTuple):
    text: str
    claims: list[MarkedCheck]
    """Those that cover it, the contradicted ones first."""
    is_unchecked: bool


def pieces(review: Review) -> Iterator[Piece]:
    """The whole text, cut wherever a claim or an unchecked sentence starts or ends."""
    cuts = {at for one in review.claims for at in (one.start, one.end)}
    cuts |= {at for one in review.unchecked for at in (one.start, one.end)}
    unchecked, waiting = {one.start for one in review.unchecked}, list(reversed(review.claims))
    covering: list[MarkedCheck] = []
    for start, end in pairwise(sorted({0, len(review.text), *cuts})):
        while waiting and waiting[-1].start == start:
            covering = [*covering, waiting.pop()]
        covering = sorted((one for one in covering if one.end > start), key=bool)
        lines = review.text[start:end].expandtabs(4).replace("\r\n", "\n").split("\n")
        yield Piece("\n".join(map(printable, lines)), covering, start in unchecked)


def tally(review: Review) -> str:
    wrong = len(review.contradicted)
    return (
        f"Claims: {wrong} contradicted, {len(review.claims) - wrong} supported. "
        f"Sentences with nothing checked: {len(review.unchecked)}. "
        "Only the marked words were checked; the rest may be true or false."
    )


def print_review(review: Review) -> None:
    typer.echo("".join(map(_styled, pieces(review))).rstrip(), file=sys.stdout)
    lines = [""]
    for claim in review.contradicted:
        words = " ".join(review.text[claim.start : claim.end].split())
        cure = f' For "{words}" the source has "{claim.correction}".' if claim.correction else ""
        lines += [f"Contradicted: {claim.claim}{cure}", *record_lines(claim.records), ""]
    say(*lines, tally(review), *source_note(review.source))


def _styled(piece: Piece) -> str:
    if not piece.claims:
        return typer.style(piece.text, dim=True) if piece.is_unchecked else piece.text
    colour, sign = _MARKS[piece.claims[0].verdict]
    return typer.style(f"[{piece.text}: {sign}]", fg=colour)


def review_page(review: Review) -> str:
    from jinja2 import Environment, PackageLoader

    pages = Environment(loader=PackageLoader("onefact.cli", ""), autoescape=True)
    pages.filters["printable"] = printable
    return pages.get_template("review.html.jinja").render(
        review=review, pieces=pieces(review), tally=tally(review)
    )
