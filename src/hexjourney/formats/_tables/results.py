"""What a result says, with the markup of Foundry and of Obsidian's Dice Roller worked out."""

import re
from collections.abc import Callable

from attrs import Factory, define, frozen

from hexjourney._model.dice.notation import formula
from hexjourney._model.errors import HexjourneyError
from hexjourney.formats._files.html import Shown
from hexjourney.formats._files.intake import tidy
from hexjourney.formats._stat_blocks.terms import ABILITIES, SKILLS
from hexjourney.formats._tables.cells import as_notation
from hexjourney.formats._tables.secrets import without_asides

# A result is cut far shorter than this once its markup is gone.
LONGEST_SOURCE = 20_000
# While a result is rendered, each insert's number stands in for it between two of these.
_MARK = "\ufffc"
_LABEL = r"(?:\{(?P<label>[^{}]*)\})?"
_MARKUP = re.compile(
    r"`dice(?:-mod|[-+])?:(?P<roller>[^`]*)`"
    r"|\{(?P<braced>\d*d\d[-+*\dd ]{0,30})\}"
    r"|(?:@(?P<kind>\w{1,30})\[(?P<document>[^\[\]]*)\]"
    r"|&(?:amp;)?[Rr]eference\[(?P<rule>[^\[\]]*)\]"
    rf"|\[\[(?:/(?P<command>\w+))?(?P<inline>(?:[^\[\]]|\[[^\[\]]*\])*)\]\]){_LABEL}"
)
_PAGE_LINK = re.compile(r"\[\[([^\[\]|]*)[^\[\]]*\]\]|\]\(#([^()]*)\)")
_ROLLER_LINK = re.compile(r"([^\[]*)(?:\[\[([^\[\]]*)\]\]|\[[^\[\]]*\]\(([^()]*)\))(.*)")
_ROLLER_FLAG = re.compile(r"(no)?(dice|form|render|round|paren)|avg|none|ceil|floor|text\(.*\)|")
_ROLL_COMMANDS = ("r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "pr", "publicroll")
_TESTS = {"save": "saving throw", "check": "check", "skill": "check", "tool": "check"}
_IN_FULL = {it[:3]: it for it in ABILITIES} | {key: it for it, (key, _) in SKILLS.items()}
_FOUNDRY_ID = re.compile(r"(?=.*[\dA-Z].*[\dA-Z])[a-zA-Z\d]{16}")


@frozen
class Insert:
    """Part of a result that its own program fills in.

    Attributes:
        label: What stands for it in the row's text.
        dice: Dice to roll, or with `links` how many times to roll on the table.
        links: The ids or names of a table whose result takes its place.
        column: The heading of the column to roll on, in a table that has several.
    """

    label: str
    dice: str = ""
    links: tuple[str, ...] = ()
    column: str = ""


@define
class Result:
    """One result of a table.

    Attributes:
        pieces: Its words, and the inserts among them.
        secret: What only the GM may read.
        links: The names or ids of tables that it may lead to after its words.
        leads_on: One of those is known to be a table, where others may be any page.
        unread: Markup that could not be worked out.
    """

    pieces: list[str | Insert]
    secret: str = ""
    links: tuple[str, ...] = ()
    leads_on: bool = False
    unread: list[str] = Factory(list)

    @property
    def text(self) -> str:
        return tidy("".join(it if isinstance(it, str) else it.label for it in self.pieces), None)


def together(results: list[Result], between: str) -> Result:
    """Several results as one."""
    if len(results) == 1:
        return results[0]
    said = [it.pieces for it in results if it.text]
    return Result(
        [piece for pieces in said for piece in (between, *pieces)][1:],
        " ".join(it.secret for it in results if it.secret),
        tuple(link for it in results for link in it.links),
        any(it.leads_on for it in results),
        [markup for it in results for markup in it.unread],
    )


def result_of(source: str, render: Callable[[str], Shown]) -> Result:
    """`render` gives the words of Markdown or of HTML, whichever the source is."""
    source, result = source[:LONGEST_SOURCE].replace(_MARK, ""), Result([])
    inserts: dict[str, Insert] = {}

    def replace(found: re.Match[str]) -> str:
        if isinstance(meant := _meaning(found, result), str):
            return meant
        inserts[number := str(len(inserts))] = meant
        return f"{_MARK}{number}{_MARK}"

    def pieces(text: str) -> list[str | Insert]:
        parts = enumerate(text.split(_MARK))
        return [inserts.get(it, it) if index % 2 else it for index, it in parts if it]

    if "[" in source or "`" in source or "{" in source:
        source = _MARKUP.sub(replace, source)
        pages = (wiki or anchor for wiki, anchor in _PAGE_LINK.findall(source))
        result.links += tuple(re.split("[/#^]", page)[-1] for page in pages)
    text, secret = without_asides(render(source))
    result.pieces, result.secret = pieces(text), secret and Result(pieces(secret)).text
    # A table that only the GM's part names must not be rolled where players can read it.
    result.links = () if secret else result.links
    return result


def _meaning(found: re.Match[str], result: Result) -> str | Insert:
    if found["roller"] is not None:
        return _dice_roller(found["roller"].strip(), result)
    if found["braced"]:
        return dice_insert(found["braced"], result)
    if found["kind"]:
        return _document(found, result)
    if found["rule"] is not None:
        return found["label"] or " ".join(_options(found["rule"], "rule").values())
    command, body = (found["command"] or "").lower(), found["inline"].strip()
    if not command and not re.match(r"[(\w]*?\d ?d\d[^|]*$", body, re.IGNORECASE):
        return found[0]
    if found["label"]:
        return found["label"]
    if command in _TESTS:
        named = re.match(r"\s*(sav|check)", found.string[found.end() : found.end() + 9], re.I)
        return _test(body, "" if named else _TESTS[command])
    if command in ("", *_ROLL_COMMANDS):
        rolled = dice_insert(re.sub(r"\[[^\[\]]*\]|#.*", "", body), result)
        # With a command it is a button, as in "roll a d6", so its sentence decides.
        return rolled.label if command and rolled.dice else rolled
    return " ".join(_options(re.sub(r" ?([-+*]) ?(?=\d)", r"\1", body), "").values())


def dice_insert(written: str, result: Result) -> Insert:
    """Dice that cannot be read are left whole, since rolling a part of them would mislead."""
    dice = as_notation(written)
    try:
        formula(dice)
    except HexjourneyError:
        result.unread.append(written.strip())
        return Insert(written.strip())
    return Insert(dice, dice)


def _options(body: str, kind: str) -> dict[str, str]:
    """The settings of an enricher of Foundry's dnd5e system, less those that are for its looks."""
    options = {}
    for index, (key, value) in enumerate(re.findall(r'(?:(\w+)=)?("[^"]*"|\S+)', body)):
        if key not in ("format", "apply", "average", "activity") and value not in ("average", kind):
            options[key or str(index)] = value.strip('"')
    return options


def _test(body: str, name: str) -> str:
    """`ability=con dc=15` is a DC 15 Constitution saving throw."""
    values = _options(body, "long").values()
    dcs = [f"DC {it}" for it in values if it.isdecimal()]
    words = [_IN_FULL.get(it, it).title() for it in values if not it.isdecimal()]
    return " ".join(filter(None, [*dcs, *words, name]))


def _document(found: re.Match[str], result: Result) -> str:
    *path, target = found["document"].partition("#")[0].split(".")
    if "RollTable" in (found["kind"], *path):
        result.links += (target, found["label"] or target)
        result.leads_on = True
    if found["label"] or not _FOUNDRY_ID.fullmatch(target):
        return found["label"] or target
    # Foundry would look up the name, which this file does not have.
    result.unread.append(found[0])
    return f"({path[-1] if path else found['kind']})"


def _dice_roller(body: str, result: Result) -> Insert:
    if not (link := _ROLLER_LINK.fullmatch(body)):
        return dice_insert(body.partition("|")[0].rstrip("\\"), result)
    target = re.split("[/#^]", (link[2] or link[3] or "").partition("|")[0])[-1].strip()
    # A count may be written "3d", which the plugin takes for 3.
    count = link[1].strip().removesuffix("d").removesuffix("D")
    after = (it.strip(" \\") for it in link[4].split("|"))
    column = next((it for it in after if not _ROLLER_FLAG.fullmatch(it)), "")
    times = dice_insert(count, result).dice if count not in ("", "1") else ""
    return Insert(f"{times} {column or target}".strip(), times, (target,), column)
