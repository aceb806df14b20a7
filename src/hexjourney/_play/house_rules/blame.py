"""Errors that name the house rule at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexjourney._model.errors import HexjourneyError, HouseRuleError
from hexjourney._model.house_rule import HouseRule


class CallerError(BaseException):
    """An error from the caller's dice or choice, on its way out through the rule that asked.

    It is not an `Exception`, so the rule neither catches it nor gets the blame for it.
    """

    def __init__(self, error: Exception) -> None:
        self.error = error


def blame(rule: HouseRule, moment: str, error: Exception) -> HouseRuleError:
    cause = str(error) if isinstance(error, HexjourneyError) else f"It raised {error!r}."
    return HouseRuleError(f"The house rule {rule._called} failed in `{moment}`. {cause}")


@contextmanager
def blamed(rule: HouseRule, moment: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise blame(rule, moment, error) from error
