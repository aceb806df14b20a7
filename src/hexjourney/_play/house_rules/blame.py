"""Errors that name the house rule at fault."""

from collections.abc import Iterator
from contextlib import contextmanager

from hexjourney._model.errors import HexjourneyError, HouseRuleError
from hexjourney._model.house_rule import HouseRule


class NotTheRules(BaseException):
    """Carries an error of the dice or of a choice past the rule that asked for them."""

    def __init__(self, error: Exception) -> None:
        self.error = error


def blame(rule: HouseRule, moment: str, error: Exception) -> HouseRuleError:
    cause = str(error) if isinstance(error, HexjourneyError) else f"It raised {error!r}."
    return HouseRuleError(f"The house rule {type(rule).__name__} failed in `{moment}`. {cause}")


@contextmanager
def blamed(rule: HouseRule, moment: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise blame(rule, moment, error) from error
