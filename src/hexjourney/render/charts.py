"""The arrival odds and a row of cards, as SVG."""

import math
from collections.abc import Iterable

from hexjourney._model.checks import instance
from hexjourney._model.deck import SUITS, Card, Direction
from hexjourney._odds.result import Forecast, first_to_reach
from hexjourney._play.cards.game import Game
from hexjourney.render.svg import INK, RED, document, label, path, stroke

_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
_FAINT = 'stroke="#d8d0bd"'


def odds_svg(forecast: Forecast) -> str:
    """A bar for each day of arrival, with the median and the 90th percentile marked."""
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
        parts.append(stroke(path([(left, y), (right, y)]), _FAINT))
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
            parts.append(
                stroke(path([(x, 58), (x, floor)]), f'stroke="{RED}" stroke-dasharray="4 4"')
            )
            parts.append(
                label(x + nudge, 68, f"{percent}% by day {by}", 10, f'fill="{RED}"', anchor)
            )
    return document(640, 284, "Day of arrival", parts)


def _round_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= rough)


def cards_svg(row: Game | str | Iterable[Card], direction: Direction | None = None) -> str:
    """A row of cards by the hour, with each challenge dropped out of line and named."""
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
        ink = f'fill="{RED if card.suit in ("diamonds", "hearts") else INK}"'
        rank, sign = (repr(card)[:-1], _SIGNS[card.suit]) if card.suit else ("joker", "★")
        parts.append(
            label(x + 29, y + 32, rank, 22 if card.suit else 14, f'{ink} font-weight="bold"')
        )
        parts.append(label(x + 29, y + 64, sign, 26, ink))
        if kind:
            parts.append(label(x + 29, y + 96, kind[:11], 10, f'fill="{RED}" font-weight="bold"'))
    width = max(min(len(game.row), 12) * 68 + 22, 380)
    return document(width, 40 + math.ceil(len(game.row) / 12) * 140, title, parts)
