"""Text, Markdown and SVG. Every function returns strings, and names in them stay text.

Whatever could show a secret must be told its audience, `"gm"` or `"players"`.
"""

from ..running.views import Audience
from .charts import cards_svg, odds_svg
from .chat import bill_markdown, day_markdown, escape, forecast_markdown, return_markdown
from .maps import map_svg
from .plain import log, text

__all__ = [
    "Audience",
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
