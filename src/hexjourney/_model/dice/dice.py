"""Where faces come from."""

import random
import struct
from collections import deque
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Protocol, runtime_checkable

from attrs import define, field, setters

from hexjourney._model.checks import field_is, show, to_tuple, whole
from hexjourney._model.dice.rolls import Roll
from hexjourney._model.errors import HexjourneyError

_WORDS = struct.Struct("<16I")


@runtime_checkable
class Dice(Protocol):
    """Any object with a `roll` method. The library checks the faces and adds the modifier."""

    def roll(self, request: Roll) -> Sequence[int]:
        """Return `request.count` faces, each from 1 to `request.sides`."""
        ...


class RandomDice:
    """Unseeded dice that use the operating system's source of randomness."""

    def __init__(self) -> None:
        self._random = random.SystemRandom()

    def roll(self, request: Roll) -> Sequence[int]:
        """Return new random faces."""
        return [self._random.randint(1, request.sides) for _ in range(request.count)]


@lru_cache(maxsize=64)
def _one_die(sides: int) -> Roll:
    return Roll("damage", sides=sides)


def _seed(_owner: object, _field: object, seed: int) -> None:
    if type(seed) is not int or seed.bit_length() > 256:
        raise HexjourneyError(f"A seed must be a whole number of up to 256 bits, not {show(seed)}.")


@define(on_setattr=setters.NO_OP)
class SeededDice:
    """Repeatable dice, whose whole state is a seed and the number of dice rolled so far.

    Each face comes from a BLAKE2b hash of those two values, so it is the same on every version of
    Python. Anyone who knows or guesses the seed can predict the rolls.

    Attributes:
        seed: The same seed gives the same faces.
        count: The number of dice rolled so far.
    """

    seed: int = field(validator=_seed)
    count: int = field(default=0, validator=field_is(whole, 0, 2**53 - 1))
    # One hash serves sixteen dice. These say which hash is at hand.
    _words: tuple[int, ...] = field(default=(), init=False, eq=False, repr=False)
    _block: int = field(default=-1, init=False, eq=False, repr=False)
    _hashed: int = field(default=0, init=False, eq=False, repr=False)

    def roll(self, request: Roll) -> Sequence[int]:
        """Return the next faces, and advance the count."""
        if request.count > 1:
            return self._several(request)
        count = self.count
        if count >> 4 != self._block or self._hashed is not self.seed:
            self._block, self._hashed = count >> 4, self.seed
            self._words = _WORDS.unpack(blake2b(b"%d:%d" % (self.seed, self._block)).digest())
        self.count = count + 1
        return ((self._words[count & 15] * request.sides >> 32) + 1,)

    def _several(self, request: Roll) -> Sequence[int]:
        die = _one_die(request.sides)
        return [self.roll(die)[0] for _ in range(request.count)]


class ScriptedDice:
    """Dice that return faces you choose, for tests or for dice rolled at a real table.

    Args:
        faces: The faces to return in order, one for each die.
        default: The face to use once the script runs out. Without it, running out is an error.
        **by_purpose: Faces for the rolls of one purpose, as in `navigation=[3, 15]`. Those rolls
            take nothing from `faces`.
    """

    def __init__(
        self, faces: Iterable[int] = (), *, default: int | None = None, **by_purpose: Iterable[int]
    ) -> None:
        self._faces = deque(to_tuple(faces))
        self._default = default
        self._by_purpose = {purpose: deque(to_tuple(it)) for purpose, it in by_purpose.items()}

    def roll(self, request: Roll) -> Sequence[int]:
        """Return the next faces of the script."""
        script = self._by_purpose.get(request.purpose, self._faces)
        if len(script) < request.count and self._default is None:
            raise HexjourneyError(
                f"The scripted dice ran out at {request.who}'s {request.purpose} roll "
                f"({request.notation}). Add faces, or give default=."
            )
        return [script.popleft() if script else self._default or 0 for _ in range(request.count)]
