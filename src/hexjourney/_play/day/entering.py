"""What follows when the party has entered a hex, by a step or by finding its way there."""

from hexjourney._play.day.heading import ask_heading, needs_heading
from hexjourney._play.day.map_reading import read_step_ahead
from hexjourney._play.day.today import Today
from hexjourney._play.events import Keyed
from hexjourney._play.house_rules.moments import consult


def enter_hex(today: Today, end_of_route: bool) -> None:
    journey = today.journey
    if end_of_route and not journey.exploring:
        today.progress.report("arrives")
    if today.reads_map:
        read_step_ahead(today)
    if today.in_full and (place := journey.route.hexes[journey.step]).key:
        today.log(Keyed(place))
    if today.house.enter:
        consult(today, "enter")
    # Explorers whom a rule has just got lost choose their heading at the next dawn.
    if journey.exploring and not (today.over or journey.lost) and needs_heading(today):
        ask_heading(today)
