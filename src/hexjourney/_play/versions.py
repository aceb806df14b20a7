"""How the rules differed under earlier versions of the save format.

A paused procedure is saved as its answers in order. Under a mended rule those answers might meet
other requests, so a procedure follows the version that began it until it ends.
"""

from attrs import evolve, fields_dict, frozen

VERSION = 3
"""The version of the save format that this release writes."""


@frozen(kw_only=True)
class Quirks:
    """Each is true where an earlier version did what today's rules do not.

    Attributes:
        true_checks: A party that had drifted made the checks of its true step.
        retraces_drifts: A party that found its way walked back the way that it had drifted, and
            did not count as entering the hex where it stood.
        finds_while_lost: A lost party could find water.
        sails_across_land: An exploring ship could leave a port on any side.
        skips_cut_watch: A watch that was cut short had no `watch` moment.
        cards_split_travel: The `pace` rules were asked again at each challenge.
        hurried_at_rest: A fast pace hindered Perception all day, and a party that stood still
            counted as travelling.
        hurt_at_zero_hp: A PC who set out for home at 0 HP was treated like any other.
        unnamed_hunger: The log did not name a unit whose hunger changed nothing.
        lingers_late: Exhaustion could not be kept from the meal unit by unit. So it was
            shed before the meal, or else given back after the first watch.
        keeps_heading: Explorers who had stood still were not asked their heading again.
        ignores_map: A route was played as it was planned, whatever the map said.
        one_at_a_time: Rolls that are made together were asked for one after another.
    """

    true_checks: bool = False
    retraces_drifts: bool = False
    finds_while_lost: bool = False
    sails_across_land: bool = False
    skips_cut_watch: bool = False
    cards_split_travel: bool = False
    hurried_at_rest: bool = False
    hurt_at_zero_hp: bool = False
    unnamed_hunger: bool = False
    lingers_late: bool = False
    keeps_heading: bool = False
    ignores_map: bool = False
    one_at_a_time: bool = False


CURRENT = Quirks()
_VERSION_1 = Quirks(**dict.fromkeys(fields_dict(Quirks), True))
QUIRKS = {1: _VERSION_1, 2: evolve(_VERSION_1, true_checks=False), VERSION: CURRENT}
