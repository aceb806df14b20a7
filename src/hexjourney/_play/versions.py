"""How the rules differed under earlier versions of the save format.

A paused procedure is saved as its answers in order. Under a mended rule those answers might meet
other requests, so a procedure follows the version that began it until it ends.
"""

from attrs import frozen

VERSION = 3
"""The version of the save format that this release writes."""


@frozen
class Quirks:
    """Each is true where an earlier version did what today's rules do not.

    Attributes:
        true_checks: A party that had drifted made the checks of its true step.
    """

    true_checks: bool = False


CURRENT = Quirks()
QUIRKS = {1: Quirks(true_checks=True), 2: CURRENT, VERSION: CURRENT}
