"""Sentence boundaries in English news and posts."""

import re

_ENDING = re.compile(r"""[.!?…](?<![.!?…]{2})[.!?…]*+["'”’)\]]*+(\s++)(?=["'`“‘(\[]*+(\w+))""")
_LAST_WORD = re.compile(r"[\w.]*$")
_INITIALS = re.compile(r"(?:[A-Za-z]\.)*[A-Za-z]")
_TITLES = re.compile(
    "Mr|Mrs|Ms|Messrs|Dr|Prof|Rev|Fr|St|Mt|Ft|Gen|Col|Maj|Capt|Lt|Sgt|Cpl|Adm|Cmdr|Brig|Sen|Rep"
    "|Gov|Pres|Hon|vs?"
)
_ABBREVIATIONS = re.compile(
    "Inc|Corp|Co|Cos|Ltd|Bros|Jr|Sr|No|Ph.D|Dept|Univ|Ave|Blvd|etc|Jan|Feb|Mar|Apr|Jun|Jul|Aug"
    "|Sept?|Oct|Nov|Dec|Ala|Ariz|Calif|Colo|Conn|Fla|Ga|Ill|Ind|Kan|Ky|La|Mass|Md|Mich|Minn|Mo"
    "|Neb|Nev|Okla|Ore|Pa|Tenn|Va|Vt|Wash|Wis"
)
_OPENERS = re.compile("The|An?|He|She|It|They|We|I|His|Her|Its|Their|But|In|On|This|That|There")


def sentence_bounds(text: str) -> list[tuple[int, int]]:
    """The start and stop of each sentence of one paragraph, with no white space at either end."""
    bounds = []
    start, stop = len(text) - len(text.lstrip()), len(text.rstrip())
    for ending in _ENDING.finditer(text):
        if _ends_sentence(text, ending):
            bounds.append((start, ending.start(1)))
            start = ending.end(1)
    return [*bounds, (start, stop)] if start < stop else bounds


def _ends_sentence(text: str, ending: re.Match[str]) -> bool:
    following, mark = ending[2], ending.start()
    if following[0].islower():
        return False
    if text[mark] != ".":
        return True
    word = _LAST_WORD.findall(text, max(mark - 10, 0), mark)[0]
    if _TITLES.fullmatch(word):
        return False
    if _INITIALS.fullmatch(word) or _ABBREVIATIONS.fullmatch(word):
        return bool(_OPENERS.fullmatch(following)) and not text.startswith(".", ending.end(2))
    return True
