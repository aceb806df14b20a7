"""The arrival odds and a row of cards, as SVG."""

import math
from collections.abc import Iterable

from hexjourney._model.checks import instance
from hexjourney._model.deck import Card, Direction
from hexjourney._odds.result import Forecast, first_to_reach
from hexjourney._play.cards.game import Game
from hexjourney.render.svg import INK, RED, document, label, moved, path, shape, stroke

_STEM = "M0,0Q0,7 -4,10H4Q0,7 0,0Z"
_SIGNS = {
    "clubs": "M0,1C-11,-13 11,-13 0,1C11,-12 16,11 0,2C-16,11 -11,-12 0,1Z" + _STEM,
    "diamonds": "M0,-10L7.5,0L0,10L-7.5,0Z",
    "hearts": "M0,9C-18,-4 -5,-14 0,-5C5,-14 18,-4 0,9Z",
    "spades": "M0,-10C-18,3 -5,11 0,3C5,11 18,3 0,-10Z" + _STEM,
    None: "M0,-10L2.5,-3L9.5,-3L4,1.5L6,8.5L0,4.5L-6,8.5L-4,1.5L-9.5,-3L-2.5,-3Z",
}
_MARK = f'stroke="{RED}" stroke-dasharray="4 4"'
_FAINT = 'stroke="#d8d0bd"'


def odds_svg(forecast: Forecast) -> str:
    """Draw a bar chart of the day of arrival, with the median and the 90th percentile marked."""
    arrives = float(instance(forecast, "forecast", Forecast).arrives)
    left, right, top, floor = 56, 616, 76, 256
    summary = (
        f"{arrives:.1%} arrive · {float(forecast.out_of_provisions):.1%} run out of provisions · "
        f"{float(forecast.collapse):.1%} collapse"
    )
    parts = [
        label(left, 26, "Day of arrival", 15, 'font-weight="bold"', "start"),
        label(left, 45, summary, 11, anchor="start"),
    ]
    if forecast.runs:
        sampled = f"From {forecast.runs:,} journeys, within {forecast.margin:.1%}"
        parts.append(label(right, 26, sampled, 11, anchor="end"))
    if not arrives:
        return document(640, 64, "Day of arrival", parts)
    # The far tails would be bars too low to see.
    low = (first_to_reach(forecast.days, arrives * 0.0005) or forecast.days[0][0]) - 1
    high = (first_to_reach(forecast.days, arrives * 0.998) or low + 1) + 1
    bars = [(day, float(chance)) for day, chance in forecast.days if low <= day <= high]
    tallest = max(chance for _, chance in bars)
    rung = _round_step(tallest / 4)
    rungs = math.ceil(tallest / rung - 1e-9)
    width, scale = (right - left) / (high - low + 1), (floor - top) / (rungs * rung)

    def middle(day: int) -> float:
        return left + (day - low + 0.5) * width

    for i in range(rungs + 1):
        y = floor - i * rung * scale
        parts.append(stroke(path([complex(left, y), complex(right, y)]), _FAINT))
        parts.append(label(left - 6, y + 4, f"{i * rung * 100:.3g}%", 10, anchor="end"))
    for day, chance in bars:
        parts.append(
            f'<rect x="{middle(day) - width * 0.42:.1f}" y="{floor - chance * scale:.1f}" '
            f'width="{width * 0.84:.2f}" height="{chance * scale:.1f}" fill="#4f7fa8"/>'
        )
    every = max(int(_round_step((high - low) / 14)), 1)
    days = [day for day in range(max(low, 0), high + 1) if day % every == 0]
    parts += [label(middle(day), floor + 16, day, 10) for day in days]
    for percent, anchor, nudge in ((50, "end", -4), (90, "start", 4)):
        if (by := forecast.percentile(percent)) is not None and by <= high:
            x = middle(by)
            parts.append(stroke(path([complex(x, 58), complex(x, floor)]), _MARK))
            parts.append(
                label(x + nudge, 68, f"{percent}% by day {by}", 10, f'fill="{RED}"', anchor)
            )
    return document(640, 284, "Day of arrival", parts)


def _round_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= rough)


def cards_svg(row: Game | str | Iterable[Card], direction: Direction | None = None) -> str:
    """Draw a row of cards by the hour, with each challenge lowered and labelled."""
    game = row if isinstance(row, Game) else Game(row)
    result = game.resolve(direction)
    kinds = {challenge.hour: challenge.kind for challenge in result.challenges}
    camp = {None: "players choose", "both": "safe and comfortable"}.get(result.campsite)
    title = f"{result.direction.title()} order · camp: {camp or result.campsite}"
    parts = [label(16, 24, title, 13, 'font-weight="bold"', "start")]
    for place, card in enumerate(game.row):
        kind = kinds.get(place + 1)
        x, y = 16 + place % 12 * 68, 56 + place // 12 * 140
        parts.append(label(x + 29, y - 8, f"hour {place + 1}", 10))
        y += 16 if kind else 0
        edge = f'stroke="{RED}" stroke-width="3"' if kind else f'stroke="{INK}"'
        parts.append(f'<rect x="{x}" y="{y}" width="58" height="80" rx="6" fill="#fff" {edge}/>')
        ink = RED if card.suit in ("diamonds", "hearts") else INK
        rank, size = (repr(card)[:-1], 22) if card.suit else ("joker", 14)
        parts.append(label(x + 29, y + 32, rank, size, f'fill="{ink}" font-weight="bold"'))
        parts.append(moved(complex(x + 29, y + 56), shape(_SIGNS[card.suit], ink)))
        if kind:
            parts.append(label(x + 29, y + 96, kind[:11], 10, f'fill="{RED}" font-weight="bold"'))
    width = max(min(len(game.row), 12) * 68 + 22, 380)
    return document(width, 40 + math.ceil(len(game.row) / 12) * 140, title, parts)
