"""Values to and from plain data. Each form of annotation has a codec, strict in both ways."""

from collections.abc import Callable
from enum import Enum
from functools import lru_cache
from typing import Any

from hexjourney._model.errors import SaveError
from hexjourney.saves import annotations as forms
from hexjourney.saves.codecs import containers, house_rules, loose, records, scalars, unions
from hexjourney.saves.codecs.base import Codec, Find
from hexjourney.saves.kinds import Contents, is_rule

_FAMILIES: tuple[tuple[Callable[[Any], bool], Callable[[Any, Find], Codec]], ...] = (
    (lambda kind: kind in scalars.CODECS, lambda kind, _: scalars.CODECS[kind]),
    (lambda kind: kind is Any, loose.anything),
    (lambda kind: kind is Contents, loose.contents),
    (lambda kind: forms.is_subclass(kind, Enum), scalars.enum),
    (forms.is_literal, scalars.literal),
    (forms.is_union, unions.union),
    (forms.is_list, containers.listed),
    (forms.is_mapping, containers.mapped),
    (is_rule, house_rules.rule),
    (forms.is_record, records.record),
)


@lru_cache(maxsize=2048)
def codec_for(kind: Any) -> Codec:
    """The codec of a type in the plain form that `annotations.resolved` gives."""
    for applies, build in _FAMILIES:
        if applies(kind):
            return build(kind, codec_for)
    raise SaveError(
        f"A {forms.name_of(kind)} cannot be saved. Use numbers, text, enums, attrs classes, "
        "and tuples or mappings of those."
    )
