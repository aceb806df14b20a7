"""The hex map as SVG."""

from collections.abc import Iterable

from hexjourney._model.checks import instance, text
from hexjourney._model.world.coords import Place
from hexjourney._model.world.hexes import Hex
from hexjourney._model.world.hexmap import HexMap
from hexjourney._play.expedition.expedition import Expedition
from hexjourney._play.expedition.knowledge import Audience
from hexjourney._replay.atlas.atlas import Atlas
from hexjourney.render.drawing.picture import draw
from hexjourney.render.scene import Journey, set_scene


def map_svg(
    world: HexMap | None,
    journey: Journey | None = None,
    *,
    audience: Audience,
    plan: Expedition | None = None,
    known: Atlas | Iterable[Place | Hex] | None = None,
    title: str | None = None,
    crop: bool = True,
) -> str:
    """Draw a map, with the way travelled, the route ahead, each day's stop and the encounters.

    Each hex is a shape with its label in `data-hex`, and only those shapes take a click.

    >>> import hexjourney as hj
    >>> from hexjourney import render
    >>> route = hj.Route.from_terrains(["urban", "forest", "hills"])
    >>> 'data-hex="0301"' in render.map_svg(None, route, audience="gm", title="The road east")
    True

    Args:
        world: The map. With `None`, only the journey's own hexes are drawn.
        journey: An expedition, a route, a day, a paused day or a list of days. Encounters are drawn
            only if you pass days.
        audience: The `"gm"` sees everything. The `"players"` see only what an `Atlas` would learn
            from `journey` and `plan`, plus what is in `known`. They see the cover of a secret hex,
            and never see a drift or a feature that they have not found.
        plan: The expedition as it set out, to draw its route and stops beside the way travelled.
        known: What else the players know: their `Atlas`, whose notes are marked, or a list of
            hexes. Pass the map itself to show everything that is not secret.
        title: A heading for the picture.
        crop: Whether to draw only the journey's surroundings. Players get what they know inside a
            ring of blank hexes. `False` draws every hex, and so shows players where the map ends.

    Raises:
        HexjourneyError: There is nothing to draw, `journey` is none of the above, or a map for
            players is given none of `journey`, `plan` and `known`.
    """
    heading = "" if title is None else text(title, "title", blank=True)
    scene = set_scene(world, journey, audience, plan, known, instance(crop, "crop", bool))
    return draw(scene, heading.strip())
