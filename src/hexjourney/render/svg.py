"""The few SVG pieces that every picture uses.

CairoSVG, resvg and browsers must draw them alike. So there is no CSS, filter, `paint-order` or
baseline setting, and a sign that a font may lack is drawn as a shape.
"""

from collections.abc import Iterable
from html import escape

INK = "#2b2620"
PAPER = "#fbf7ec"
RED = "#b3261e"
# CairoSVG reads only the first family, and where that is missing fontconfig gives it the second.
SANS = 'font-family="Verdana, DejaVu Sans, sans-serif"'
SERIF = 'font-family="Georgia, DejaVu Serif, serif"'

Point = complex
"""Across and down."""


def document(width: float, height: float, title: str, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" fill="{INK}" {SANS} '
        f'stroke-linecap="round" stroke-linejoin="round"><title>{escape(title)}</title>\n'
        f'<rect width="100%" height="100%" fill="{PAPER}"/>\n'
        + "\n".join(filter(None, parts))
        + "\n</svg>\n"
    )


def group(style: str, parts: Iterable[str]) -> str:
    inside = "\n".join(filter(None, parts))
    return inside and f"<g {style}>{inside}</g>"


def moved(to: Point, drawing: str, scale: float = 1) -> str:
    scaled = "" if scale == 1 else f" scale({scale:g})"
    return group(f'transform="translate({xy(to)}){scaled}"', [drawing])


def label(
    x: float, y: float, words: object, size: float, style: str = "", anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:g}" text-anchor="{anchor}"'
        f"{style and ' '}{style}>{escape(str(words))}</text>"
    )


def xy(point: Point) -> str:
    return f"{point.real:.1f},{point.imag:.1f}"


def path(*lines: Iterable[Point]) -> str:
    return "".join("M" + "L".join(map(xy, line)) for line in lines)


def pen(colour: str, width: float = 1) -> str:
    return f'stroke="{colour}" stroke-width="{width:g}"'


def shape(outline: str, fill: str, style: str = "") -> str:
    return outline and f'<path d="{outline}" fill="{fill}"{style and " "}{style}/>'


def stroke(outline: str, style: str) -> str:
    return shape(outline, "none", style)


def disc(at: Point, radius: float, fill: str, style: str = "") -> str:
    place = f'cx="{at.real:.1f}" cy="{at.imag:.1f}" r="{radius:g}"'
    return f'<circle {place} fill="{fill}"{style and " "}{style}/>'
