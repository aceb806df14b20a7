"""Tables that a note keeps as numbered lists, pasted text, bullets or bare lines."""

import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import pairwise

from attrs import define, evolve

from hexjourney._model.dice.notation import table_dice
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._files.markdown import Line
from hexjourney.formats._files.markup import plain, shown, title_of
from hexjourney.formats._files.notes import Notes
from hexjourney.formats._files.sheets import BLOCK_ID, Sheet
from hexjourney.formats._tables import shapes
from hexjourney.formats._tables.cells import heads_totals, without_dice
from hexjourney.formats._tables.dice import readable_dice
from hexjourney.formats._tables.draft import Draft, Entry, limit_rows
from hexjourney.formats._tables.grids import grids_of
from hexjourney.formats._tables.items import are_steps, percentages, unfolded
from hexjourney.formats._tables.names import PLAIN
from hexjourney.formats._tables.results import result_of
from hexjourney.formats._tables.rows import Item, Runs, is_bullet, start_of

_PLAIN_TEXT = ("", "text", "txt", "plain", "plaintext", "markdown", "md")
_GAP = re.compile(r"\s*\t\s*| {2,}")
_NO_NAME = re.compile(r"(?i:roll|pick|choose|use)\b|.*: *\S|.*[.!,;]$")
_TO_ROLL_ON = re.compile(r"\b(roll|random\w*)\b.*:$", re.IGNORECASE)
_SENTENCE_END = tuple(".!?")


@define
class Listing:
    """A list that may be a table.

    Attributes:
        items: Its rows.
        heading: The heading that it is under.
        above: The lines between it and the heading or the list before, at most the last two.
        first: No table comes between it and the heading.
        id: Its Obsidian block id.
    """

    items: list[Item]
    heading: str
    above: list[str]
    first: bool
    id: str = ""

    @property
    def hints(self) -> list[str]:
        return [*reversed(self.above), self.heading]

    @property
    def caption(self) -> str:
        """The nearest short line above that reads like a name, such as `2d6 Weather`."""
        lines = (it for it in reversed(self.above) if len(it.split()) <= 6)
        names = [without_dice(it) for it in lines if not (_NO_NAME.match(it) or heads_totals(it))]
        # The header of a folded table says everything twice.
        names = [re.sub(r"^(.+) \1$", r"\1", it) for it in names]
        return next((it for it in names if not PLAIN.fullmatch(it)), names[0] if names else "")

    def is_sure(self) -> bool:
        """Whether it is set out as a table, where other bullets are only part of the prose."""
        if self.items[0].roll or self.id or (self.first and self.heading and not self.above):
            return True
        lead = self.above[-1] if self.above else ""
        titled = lead.endswith(":") and len(lead.split()) <= 3
        return titled or bool(_TO_ROLL_ON.search(lead)) or bool(self.dice_for_each_item())

    def dice_for_each_item(self) -> str:
        """Dice named above a list with no numbers, if they have a total for each item."""
        spans = ((dice, it.most - it.least + 1) for dice, it in readable_dice(self.hints))
        return next((dice for dice, span in spans if span == len(self.items)), "")


def _sections(lines: list[Line]) -> Iterator[tuple[str, bool, list[Line]]]:
    """Each stretch of text, with its heading and whether it comes straight after that."""
    heading, first = "", True
    section: list[Line] = []
    for line in lines:
        title = "" if line.kind == "text" and start_of(line.text) else title_of(line)
        if title or line.kind in ("header", "row"):
            if section:
                yield heading, first, section
            # A bold header such as "**d6 Result**" does not take the place of the heading above.
            bare = (
                line.kind == "text" and first and heading and PLAIN.fullmatch(without_dice(title))
            )
            heading, first = heading if bare else title or heading, bool(title)
            section = [line] if bare else []
        elif line.kind == "text":
            section.append(line)
        elif line.kind == "code" and line.text and line.marker in _PLAIN_TEXT:
            section.append(evolve(line, kind="text", marker=""))
    yield heading, first, section


def listings_in(lines: list[Line], skipped: Notes) -> Iterator[Listing]:
    """The numbered and bulleted lists."""
    for heading, first, section in _sections(lines):
        runs, index, since, tried = Runs(section), 0, 0, 0
        while index < len(section):
            items: list[Item] = []
            end = index + 1
            if runs.starts[index] and index >= tried:
                items, tried = runs.numbered(index)
                items, end = (items, tried) if _counts_up(items, skipped) else ([], end)
            if not items and is_bullet(section[index]):
                items, end = runs.bulleted(index)
            if len(items) > 1:
                above = [
                    tidy(plain(it.text[:500])) for it in section[max(since, index - 2) : index]
                ]
                listing = Listing(items, heading, above, first)
                if end < len(section) and BLOCK_ID.match(section[end].text):
                    items[-1].text += f" {section[end].text}"
                    end += 1
                if named := BLOCK_ID.search(items[-1].text):
                    listing.id, items[-1].text = named[1], items[-1].text[: named.start()]
                if are_steps(items, listing.hints) and not listing.id:
                    kind = "Lists of instructions are skipped."
                    skipped.add(kind, items[0].line, items[0].text)
                else:
                    yield listing
                first, since = False, end
            index = end


def _counts_up(items: list[Item], skipped: Notes) -> bool:
    """Whether the numbers are a die's totals, and not counts of creatures, years or hexes."""
    if len({item.roll for item in items}) == 1 and items[0].roll == "1":
        for number, item in enumerate(items, 1):
            item.roll = str(number)
    starts = [start for item in items if (start := start_of(item.roll))]
    if len(starts) < 2 or re.fullmatch(r"0\d{3}", items[0].roll):
        return False
    # In d66, 16 is followed by 21.
    follows = [b.low - a.high in (1, 3, 5, 7, 45) or not b.low for a, b in pairwise(starts)]
    in_order = all(a.low <= b.low or not b.low for a, b in pairwise(starts))
    evenly = len(starts) > 3 and len({b.low - a.low for a, b in pairwise(starts)}) == 1
    one_typo = in_order and any(follows) and follows.count(False) == 1
    begins_low = starts[0].low <= 11 or starts[0].low in (100, 111)
    if begins_low and (3 * sum(follows) >= 2 * len(follows) or evenly or one_typo):
        return True
    if len(items) > 3 and in_order:
        kind = "Lists whose numbers are not the totals of dice are skipped."
        skipped.add(kind, items[0].line, f"{items[0].roll} {items[0].text}")
    return False


def bare_listings(lines: list[Line]) -> Iterator[Listing]:
    """Paragraphs with one result on each line, for a file that has no other kind of table."""
    for heading, first, section in _sections(lines):
        spaced = all(line.opens for line in section)
        paragraphs: list[list[Item]] = []
        for line in section:
            if not paragraphs or (line.opens and not spaced):
                paragraphs.append([])
            # A spreadsheet of one column may quote its cells, and pad its rows.
            text = re.sub(r'^"([^"]*)"$', r"\1", line.text.rstrip(",;"))
            paragraphs[-1] += [Item(line.number, "", text)] * bool(text)
        above: list[str] = []
        for items in filter(None, paragraphs):
            if len(items) == 1 or _is_title(items):
                above = [*above[-1:], plain(items.pop(0).text)]
            if _are_results([it.text for it in items], bool(above or heading), spaced):
                yield Listing(items, heading, above, first)
                above, first = [], False


def _is_title(items: list[Item]) -> bool:
    """Whether the first line differs from the rest as a title or a header would."""
    top, *rest = (item.text for item in items)
    named = PLAIN.fullmatch(without_dice(top).split()[-1]) and len(top.split()) <= 4
    alone_in_capitals = top[0].isupper() and not any(it[0].isupper() for it in rest)
    counted = Listing(items[1:], "", [top], True).dice_for_each_item()
    return bool(top.endswith(":") or named or counted or (alone_in_capitals and len(top) < 30))


def _are_results(texts: list[str], titled: bool, spaced: bool) -> bool:
    wrapped = sum(
        len(a) > 45 and not a.endswith(_SENTENCE_END) and b[0].islower() for a, b in pairwise(texts)
    )
    if wrapped and any(it.endswith(_SENTENCE_END) for it in texts):
        return False
    sentences = 2 * sum(it.endswith(_SENTENCE_END) for it in texts) > len(texts)
    return (len(texts) >= 6 and not spaced) if sentences else len(texts) >= 3 - titled


def drafts_of(listing: Listing) -> list[Draft]:
    heading, caption = without_dice(tidy(listing.heading, 200)), listing.caption[:200]
    if caption and not (heading and listing.first and PLAIN.fullmatch(caption)):
        draft = Draft(caption, heading, "", [], id=listing.id, hints=listing.hints)
    else:
        draft = Draft(heading or "Table", "", "", [], id=listing.id, hints=listing.hints)
    limit_rows(draft.name, len(listing.items))
    if in_columns := _in_columns(listing):
        return in_columns
    items = unfolded(listing.items, listing.hints)
    if shares := percentages(items):
        draft.entries = [Entry(it.line, share, result_of(it.text, shown)) for it, share in shares]
        return [draft]
    if not items[0].roll and (dice := listing.dice_for_each_item()):
        draft.dice, least = dice, table_dice(dice).least
        items = [evolve(item, roll=str(total)) for total, item in enumerate(items, least)]
    elif not items[0].roll:
        kind = "The list has no numbers, so each line is as likely as the next."
        draft.notes.add(f"{kind} The first is line {items[0].line}.")
    for item in items:
        draft.entries.append(
            Entry(item.line, item.roll or Fraction(1), result_of(item.text, shown))
        )
    return [draft]


def _in_columns(listing: Listing) -> list[Draft]:
    """Pasted text keeps its columns where tabs or runs of spaces part them, in every row."""
    rows = [(item.line, [item.roll, *_GAP.split(item.text)]) for item in listing.items]
    width = len(rows[0][1])
    if not listing.items[0].roll or width < 3 or any(len(row) != width for _, row in rows):
        return []
    header = listing.above[-1].split() if listing.above else []
    if len(header) != width:
        return []
    sheet = Sheet([(rows[0][0] - 1, header), *rows], listing.heading, True, block_id=listing.id)
    return [draft for grid in grids_of([sheet]) for draft in shapes.drafts_of(grid)]
