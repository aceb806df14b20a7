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
    """

    true_checks: bool = False
    retraces_drifts: bool = False
    finds_while_lost: bool = False
    sails_across_land: bool = False
    skips_cut_watch: bool = False
    cards_split_travel: bool = False
    hurried_at_rest: bool = False
    hurt_at_zero_hp: bool = False


CURRENT = Quirks()
_VERSION_1 = Quirks(**dict.fromkeys(fields_dict(Quirks), True))
QUIRKS = {1: _VERSION_1, 2: evolve(_VERSION_1, true_checks=False), VERSION: CURRENT}
