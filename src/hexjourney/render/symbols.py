"""How terrains and ways are drawn. Each has its own shape, so none depends on colour."""

from hexjourney.render.svg import INK, RED, label

_LINE = f'fill="none" stroke="{INK}" stroke-width="1.2"'
_SOLID = f'fill="{INK}" stroke="{INK}" stroke-width=".6"'
_WAVE = "q2.5 -3.5 5 0t5 0t5 0t5 0"
_FIR = "l4.5 8h-2.5l3.5 5h-4.7v3h-1.6v-3h-4.7l3.5 -5h-2.5z"
_TUFT = "v-6m0 6l-3.5 -4.5m3.5 4.5l3.5 -4.5"
_DOT = "h.1"

# A colour, then a line drawing and a solid one, in a box about 24 units wide.
_TERRAINS = {
    "arctic": ("#f4f9fc", "M0 -9v18M-8 -4.5l16 9M-8 4.5l16 -9M-3 -8l3 3l3 -3M-3 8l3 -3l3 3", ""),
    "coastal": (
        "#cfe8dd",
        f"M-10 6{_WAVE}M-11 0h22M-8 -4{_DOT}M-3 -4{_DOT}M2 -4{_DOT}M7 -4{_DOT}"
        f"M-5.5 -7.5{_DOT}M-.5 -7.5{_DOT}M4.5 -7.5{_DOT}",
        "",
    ),
    "desert": (
        "#f3dfa2",
        "M-10 8h20",
        "M-1.2 8v-17h2.4v9h3v-5h2v7h-5v6zM-1 3.5h-5v-8h2v6h3z",
    ),
    "forest": ("#9cc48a", "", f"M-6 -9{_FIR}M6 -6{_FIR}"),
    "grassland": ("#dbe9b0", f"M-7 7{_TUFT}M7 7{_TUFT}M0 -2{_TUFT}", ""),
    "hills": ("#dcc595", "M-12 6q6.5 -15 13 0M-2.5 -2q7 -12 14.5 6", ""),
    "mountains": (
        "#bdb3a8",
        "M-13 8l10 -18l10 18zM3 1l4 -6l7 13h-7",
        "M-3 -10l10 18h-7l-3 -7l1 -4z",
    ),
    "swamp": (
        "#aebfa4",
        "M-12 4h9M1 4h11M-7 8h13M-7 4v-9M5 4v-8M9 4l2 -5M-1 0v-6",
        "M-8 -9h2v5h-2zM4 -8h2v5h-2z",
    ),
    "underdark": ("#a79bb5", "M-13 8h26M-11 8q0 -17 11 -17t11 17", "M-6 8q0 -11 6 -11t6 11z"),
    "urban": (
        "#e6c6b8",
        "",
        "M-11 8v-8l4 -5l4 5v8zM-1.5 8v-17h2v2h1.5v-2h2v17zM5.5 8v-6l3 -4l3 4v6z",
    ),
    "ocean": ("#a5cbe6", f"M-10 -6{_WAVE}M-10 0{_WAVE}M-10 6{_WAVE}", ""),
    "sky": ("#e0edfb", "M-7 6a4.5 4.5 0 0 1 0 -9a6.5 6.5 0 0 1 12 0a4.5 4.5 0 0 1 2 9z", ""),
}

WAYS = {
    "river": 'stroke="#3f83c0" stroke-width="3.5"',
    "tradewind": 'stroke="#1d5f73" stroke-width="1.5" stroke-dasharray="9 4 1 4"',
    "trail": 'stroke="#5c3d1c" stroke-width="2" stroke-dasharray=".1 4.5"',
    "road": 'stroke="#5c3d1c" stroke-width="6.5"',
}
ROAD_MIDDLE = 'stroke="#f6e7c1" stroke-width="4.5"'
PLANNED = f'stroke="{RED}" stroke-width="3" stroke-dasharray="7 7"'
TRAVELLED = 'stroke="#8e2fc2" stroke-width="13" opacity=".4"'


def terrain_symbol(name: str) -> tuple[str, str]:
    """A terrain's colour and its drawing. One of the GM's own shows the start of its name."""
    if name not in _TERRAINS:
        return "#e4dfd3", label(0, 4, name[:3].title(), 11, 'font-style="italic"')
    colour, lines, solids = _TERRAINS[name]
    drawn = [(lines, _LINE), (solids, _SOLID)]
    return colour, "".join(f'<path d="{shape}" {style}/>' for shape, style in drawn if shape)
