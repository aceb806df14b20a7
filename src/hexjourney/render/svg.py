"""The few SVG pieces that every picture uses."""

from collections.abc import Iterable
from html import escape

INK = "#2b2620"
PAPER = "#fbf7ec"
RED = "#b3261e"


def document(width: float, height: float, title: str, parts: Iterable[str]) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" role="img" fill="{INK}" '
        'font-family="Verdana, DejaVu Sans, sans-serif" stroke-linecap="round" '
        f'stroke-linejoin="round"><title>{escape(title)}</title>\n'
        f'<rect width="100%" height="100%" fill="{PAPER}"/>\n' + "\n".join(parts) + "\n</svg>\n"
    )


def label(
    x: float, y: float, words: object, size: float, style: str = "", anchor: str = "middle"
) -> str:
    return (
        f'<text x="{x:.1f}" y="{y:.1f}" font-size="{size:g}" text-anchor="{anchor}"'
        f"{style and ' '}{style}>{escape(str(words))}</text>"
    )


def path(*lines: Iterable[tuple[float, float]]) -> str:
    return "".join("M" + "L".join(f"{x:.1f} {y:.1f}" for x, y in line) for line in lines)


def stroke(outline: str, style: str) -> str:
    return f'<path d="{outline}" fill="none" {style}/>' if outline else ""
