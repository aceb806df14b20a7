"""Yes and no, as checkboxes, spreadsheets in many languages and people write them."""

import re

_YES = """yes true wahr vrai verdadero verdadeiro vero waar sant sann sand tosi prawda pravda igaz
    истина ja oui si sí sì sim tak ano igen kyllä да yeah yep yup checked"""
_NO = """no not none false falsch faux falso onwaar falskt falsk usann epätosi fałsz nepravda hamis
    ложь nein non não nao nee nej nei nie nem нет kein keine keiner aucun aucune
    ninguno ninguna nessuno geen nope nil null nan never unchecked"""
# These are also directions, initials or the start of a sentence, so they count only alone.
_SIGNS = {
    **dict.fromkeys([*"xyjsv✓✔☑☒✅", "on", "ok", "[x]"], True),
    **dict.fromkeys([*"nf☐□▢◻⬜○✗✘✕✖❌❎🚫", "ne", "ei", "off", "n/a", "#n/a", "na", "[ ]"], False),
    "t": True,
}
_WORDS = dict.fromkeys(_YES.split(), True) | dict.fromkeys(_NO.split(), False)
_FIRST_WORD = re.compile(r"\W{0,3}(\w+)\s*(\W|$)?")
_NOTHING = re.compile(r"[-\u2010-\u2015\u2212_.\s]*|0+[.,]?0*")

SECRECY = re.compile(
    r"\b(secrets?|hidden|concealed|spoilers?|private|geheim|versteckt|secreto|oculto|caché)\b",
    re.IGNORECASE,
)
GMS_ALONE = re.compile(
    r"\b(gm|dm|ref|referee|judge|keeper)s?([ _-]?(eyes[ _-])?only\b|\W*$)", re.IGNORECASE
)


def mark(cell: str, *, loosely: bool = False) -> bool | None:
    """Whether a cell says yes or no, or `None` if it says something else.

    `Yes!` and `no (for now)` are marks. `No bridge here` is one only `loosely`.
    """
    said = cell.casefold().replace("\ufe0f", "").strip()
    if _NOTHING.fullmatch(said):
        return False
    if said.rstrip("!.") in _SIGNS:
        return _SIGNS[said.rstrip("!.")]
    if re.fullmatch(r"-?\d+([.,]0+)?", said):
        return True
    first = _FIRST_WORD.match(said)
    return _WORDS.get(first[1]) if first and (loosely or first[2] is not None) else None


def hides(cell: str) -> bool | None:
    """Whether a cell says in words that its hex is hidden or open."""
    said = " ".join(re.findall(r"\w+", cell.casefold()))
    if SECRECY.fullmatch(said) or GMS_ALONE.fullmatch(said) or said in ("hide", "unknown"):
        return True
    open_ = r"public|visible|known|open|shown|revealed|players?|(no|not) (secrets?|hidden)"
    return False if re.fullmatch(open_, said) else None
