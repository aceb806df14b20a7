"""Output as text, Markdown and SVG. Names are escaped, so they cannot inject markup.

Every function returns strings. Any function that could reveal a secret requires an `audience`,
which is `"gm"` or `"players"`.
"""

from hexjourney._model.values import publish
from hexjourney._play.expedition.knowledge import Audience
from hexjourney.render.charts import cards_svg, odds_svg
from hexjourney.render.chat import (
    bill_markdown,
    day_markdown,
    escape,
    forecast_markdown,
    return_markdown,
)
from hexjourney.render.maps import map_svg
from hexjourney.render.plain import log, text
from hexjourney.render.scene import Journey

__all__ = [
    "Audience",
    "Journey",
    "bill_markdown",
    "cards_svg",
    "day_markdown",
    "escape",
    "forecast_markdown",
    "log",
    "map_svg",
    "odds_svg",
    "return_markdown",
    "text",
]
publish(globals())
