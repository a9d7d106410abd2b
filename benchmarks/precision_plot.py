"""Draws precision against coverage as a small SVG."""

import math
from collections.abc import Sequence
from typing import NamedTuple

_LEFT, _RIGHT, _TOP, _BOTTOM = 62, 600, 44, 290
_COLOURS = ("#0072b2", "#009e73", "#d55e00")
_COVERAGE_TICK, _PRECISION_TICK = 2, 5
_PAGE = """\
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 640 340" width="640"
 font-family="sans-serif" font-size="13">
<title>Precision against coverage of the likely policy</title>
<rect width="640" height="340" fill="#fff"/>
<text x="62" y="24">Cross-validated: &#9675; no ranked answers, &#9679; the default threshold</text>
<text x="331" y="330" text-anchor="middle">Questions answered</text>
<text transform="translate(16 167) rotate(-90)" text-anchor="middle">Answers judged right</text>
{}
</svg>
"""


class Curve(NamedTuple):
    """Each point is a coverage and a precision, from 0 to 1."""

    name: str
    points: Sequence[tuple[float, float]]
    default: tuple[float, float]


def plot(curves: Sequence[Curve]) -> str:
    points = [point for curve in curves for point in curve.points]
    widest = math.ceil(100 * max(x for x, _ in points) / _COVERAGE_TICK) * _COVERAGE_TICK
    lowest = math.floor(100 * min(y for _, y in points) / _PRECISION_TICK) * _PRECISION_TICK

    def place(coverage: float, precision: float) -> tuple[float, float]:
        x = _LEFT + (_RIGHT - _LEFT) * 100 * coverage / widest
        return round(x, 1), round(_TOP + (_BOTTOM - _TOP) * 100 * (1 - precision) / (100 - lowest), 1)

    parts = []
    for percent in range(lowest, 101, _PRECISION_TICK):
        y = place(0, percent / 100)[1]
        parts.append(f'<path d="M{_LEFT} {y}H{_RIGHT}" stroke="#ddd"/>')
        parts.append(f'<text x="{_LEFT - 6}" y="{y + 4:.1f}" text-anchor="end">{percent}%</text>')
    for percent in range(0, widest + 1, _COVERAGE_TICK):
        x = place(percent / 100, 1)[0]
        parts.append(f'<text x="{x}" y="{_BOTTOM + 18}" text-anchor="middle">{percent}%</text>')
    for curve, colour in zip(curves, _COLOURS, strict=True):
        line = list(dict.fromkeys(place(*point) for point in curve.points))
        path = " ".join(f"{x},{y}" for x, y in line)
        parts.append(f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="2"/>')
        for (x, y), fill in ((line[0], "#fff"), (place(*curve.default), colour)):
            parts.append(
                f'<circle cx="{x}" cy="{y}" r="4" fill="{fill}" stroke="{colour}" stroke-width="2"/>'
            )
        x, y = line[-1]
        parts.append(f'<text x="{x}" y="{y + 16:.1f}" fill="{colour}" text-anchor="end">{curve.name}</text>')
    return _PAGE.format("\n".join(parts))
