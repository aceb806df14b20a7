"""What surrounds the map: the title, the key, the scale and the frame."""

import math
import textwrap
from collections.abc import Iterable
from fractions import Fraction

from hexjourney._model.values import counted
from hexjourney.render.drawing.lettering import clipped, width_of
from hexjourney.render.drawing.sheet import MARGIN, STEP
from hexjourney.render.svg import INK, PAPER, SERIF, group, label, moved, path, pen, shape, stroke

LEAST_WIDTH = 440
_RULE = pen("#8d8472", 0.8)
_ROW, _COLUMN = 34, 124

Band = tuple[str, float]
"""A drawing as wide as the picture, and its height."""


def heading(title: str, width: float) -> Band:
    if not title:
        return "", 0
    size = min(max(width / 32, 22), 44)
    letters = int((width - 2 * MARGIN) / width_of(title, size) * len(title) * 0.95)
    lines = textwrap.wrap(title, letters, max_lines=3, placeholder="…")
    drawn = (
        label(width / 2, 18 + size * 1.2 * row, line, round(size), 'font-weight="bold"')
        for row, line in enumerate(lines, 1)
    )
    return group(SERIF, drawn), 10 + size * 1.2 * len(lines)


def key(entries: Iterable[tuple[str, str]], hex_miles: Fraction, width: float) -> Band:
    """`entries` are names with their drawings. They follow the scale, in columns."""
    scale = f"1 hex = {counted(hex_miles, 'mile')}"
    parts = [
        stroke(path([MARGIN, width - MARGIN]), _RULE),
        moved(complex(MARGIN + 8, 26), _north()),
        moved(complex(MARGIN + 28, 33), _bar()),
        label(MARGIN + 28, 24, scale, 10, anchor="start"),
    ]
    across = int((width - 2 * MARGIN) // _COLUMN)
    column = (width - 2 * MARGIN) / across
    row, taken = 0, _columns(scale, column)
    for name, drawing in entries:
        words = clipped(name, 30)
        if taken + _columns(words, column) > across:
            row, taken = row + 1, 0
        x, y = MARGIN + taken * column, 26 + row * _ROW
        parts.append(moved(complex(x + 16, y), drawing))
        parts.append(label(x + 39, y + 3.5, words, 10, anchor="start"))
        taken += _columns(words, column)
    return "\n".join(parts), 26 + (row + 1) * _ROW


def _columns(words: str, column: float) -> int:
    # Letters that are not bold are narrower.
    return math.ceil((40 + width_of(words, 10) * 0.88) / column)


def frame(width: float, height: float) -> str:
    borders = ((6, pen(INK, 1.6)), (10, _RULE))
    return "".join(
        stroke(f"M{inset},{inset}H{width - inset:.0f}V{height - inset:.0f}H{inset}Z", style)
        for inset, style in borders
    )


def _north() -> str:
    arrow = shape("M0,-5L5,13L0,9L-5,13Z", PAPER, pen(INK)) + shape("M0,-5L5,13L0,9Z", INK)
    return arrow + label(0, -8, "N", 9, 'font-weight="bold"')


def _bar() -> str:
    """As long as a step from one hex to the next."""
    part = STEP / 4
    return "".join(
        shape(f"M{part * i:.1f},-2h{part:.1f}v5h{-part:.1f}Z", PAPER if i % 2 else INK, pen(INK))
        for i in range(4)
    )
