"""Merging two atlases without losing what is newer. `draft` explains how facts are counted."""

from attrs import evolve

from hexjourney._model.world.coords import Coord
from hexjourney._model.world.hexmap import Join
from hexjourney._replay.atlas.draft import Draft, hex_fact, is_blank, is_named, note_fact, way_fact
from hexjourney._replay.atlas.notes import paragraphs_of


def merged(left: Draft, right: Draft) -> Draft:
    both = Draft(
        hexes=left.hexes | right.hexes,
        ways=left.ways | right.ways,
        visited=left.visited | right.visited,
        told=left.told | right.told,
        confirmed=left.confirmed | right.confirmed,
        dropped=left.dropped | right.dropped,
    )
    for at in left.hexes.keys() & right.hexes.keys():
        if left.hexes[at] != right.hexes[at]:
            _merge_hex(both, left, right, at)
    for join in both.ways:
        if left.joining(join) != right.joining(join):
            _merge_ways(both, left, right, join)
    for at in left.notes.keys() | right.notes.keys():
        both.notes[at] = _merged_note(left, right, at)
    return both


def _is_outdated(fact: str, holder: Draft, other: Draft) -> bool:
    return other.dropped[fact] > holder.dropped[fact]


def _merge_hex(both: Draft, left: Draft, right: Draft, at: Coord) -> None:
    ours, theirs = left.hexes[at], right.hexes[at]
    our_rank, their_rank = _rank(left, right, at), _rank(right, left, at)
    if our_rank == their_rank and right.only_seen(theirs):
        # Seeing a hex changes only its terrain.
        winner, place = left, evolve(ours, terrain=theirs.terrain)
    else:
        winner, place = (left, ours) if our_rank > their_rank else (right, theirs)
    both.hexes[at] = place
    if ours.features or theirs.features:
        both.add_features(at, ours.features + theirs.features)
    if at not in winner.told:
        both.told.discard(at)


def _rank(holder: Draft, other: Draft, at: Coord) -> tuple[bool, ...]:
    """The account of a hex with the higher rank wins."""
    place = holder.hexes[at]
    outdated = _is_outdated(hex_fact(place), holder, other)
    sure = holder.is_sure(at)
    # Saves of version 2 do not say how a name was learnt. It may be a secret that was told, so an
    # account with no name, which may be a cover, does not replace it.
    may_be_secret = is_named(place) and not (sure or at in holder.told or is_named(other.hexes[at]))
    return not is_blank(place), not outdated, sure, may_be_secret


def _merge_ways(both: Draft, left: Draft, right: Draft, join: Join) -> None:
    both.ways[join] = frozenset(
        way
        for holder, other in ((left, right), (right, left))
        for way in holder.joining(join)
        if not _is_outdated(way_fact(join, way), holder, other)
    )
    both.loose_ends.update(join)


def _merged_note(left: Draft, right: Draft, at: Coord) -> str:
    """Every paragraph of either note that the other atlas has not dropped."""
    kept = dict.fromkeys(
        paragraph
        for holder, other in ((left, right), (right, left))
        for paragraph in paragraphs_of(holder.notes.get(at, ""))
        if not _is_outdated(note_fact(at, paragraph), holder, other)
    )
    for note in (right.notes.get(at, ""), left.notes.get(at, "")):
        if kept.keys() == {*paragraphs_of(note)}:
            return note
    return "\n\n".join(kept)
