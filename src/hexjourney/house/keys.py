"""Stopping for the GM at a hex that has a key."""

from attrs import frozen

import hexjourney as hj


@frozen
class Keys(hj.HouseRule):
    """Pauses for the GM with a `"key"` decision when the party enters a hex that has a `key`.

    The GM answers as at an encounter: with rolls, `"carry_on"`, `"camp"`, `"halt"` or an `Effect`.
    """

    def enter(self, table: hj.Table, now: hj.Moment) -> hj.Effect | None:
        place = now.hex
        if not place.key:
            return None
        prompt = f"The party enters {place}. Run its key. Does it then carry on, camp, or halt?"
        return table.hand_over("key", prompt)
