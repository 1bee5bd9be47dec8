"""The default tagger: capitalised phrases, cut and typed with the help of the KB's names."""

import re
from collections.abc import Iterator, Mapping

from whoosh.lang import stopwords_for_language

from search.kb.spelling import word_set
from search.names.mentions import Mention

MAX_WORDS = 8

_SHORT_FORM = r"(?:[A-Z]\.)+|(?:Mr|Mrs|Ms|Dr|St|Gen|Sen|Rep|Gov|Prof)\."
_WORD = rf"(?:{_SHORT_FORM}|(?:al-|el-)?[A-ZÀ-ÖØ-ÞČŁŠŽА-Я]\w*(?:[-&]\w+|['’](?!s\b)\w+)*)"
_GAP = r"(?: +\n?|\r?\n) *"
_JOINER = r"(?:of the|of|for|and|&|de|da|del|van|von|der|bin)"
_PHRASE = re.compile(rf"(?<![\w'’-]){_WORD}(?:{_GAP}(?:{_JOINER}{_GAP})?{_WORD}){{0,20}}")
_TOKEN = re.compile(r"\S+")
_SENTENCE_START = re.compile(r"(?:\A|[.!?:]['\"”’)]*\s|\n\s*\n|[\"“‘>-])\s*\Z")

_SPLITTERS = frozenset({"of", "the", "for", "and"})
_TITLES = word_set(
    "Ambassador Chairman Chairwoman Chancellor Coach Commissioner Director Dr Gen Gov Governor "
    "Judge Lady Lord Mayor Minister Miss Mr Mrs Ms Premier President Prof Professor Rep "
    "Representative Secretary Sen Senator Sir Speaker Spokesman Spokeswoman"
)
_RANKS = word_set("Chief Deputy Executive Finance Foreign Former Managing Prime Vice")
_BODIES = word_set(
    "AG Administration Agency Airlines Airways Association Authority Bank Board Bureau Center "
    "Centers Centre Club Co College Commission Committee Community Company Corp Corporation "
    "Council Court Department Exchange Federation Foundation Fund Group Holdings Inc Industries "
    "Institute League Ltd Ministry Motors NV Office Organisation Organization PLC Party Plc SA "
    "School Society Trust Union University"
)
_CALENDAR = """january february march april may june july august september october november december
    jan feb aug sept oct nov dec monday tuesday wednesday thursday friday saturday sunday"""
_OPENERS = """according also although among asked despite earlier however last like meanwhile
    since today unlike yesterday yet"""
_NEVER_NAMES = frozenset([*stopwords_for_language("en"), *_CALENDAR.split(), *_OPENERS.split()])

Words = list[re.Match[str]]


class PhraseTagger:
    """`known` maps each of the KB's names to its type, or to "" where namesakes differ."""

    def __init__(self, known: Mapping[str, str]) -> None:
        self.known = known
        self.description = "KB names and capitalised phrases" if known else "capitalised phrases"

    def tag(self, text: str) -> list[Mention]:
        found = []
        for phrase in _PHRASE.finditer(text):
            words = list(_TOKEN.finditer(text, *phrase.span()))
            if len(words) > 1 and phrase[0].isupper() and _joined(words) not in self.known:
                continue  # A headline, where capitals say nothing.
            for name, titled in self._names_in(words):
                found.append((name, _joined(name), titled))
        # Any word is capitalised at the start of a sentence, so there it needs other evidence.
        opening = {name[0].start() for name, _, _ in found if _opens_sentence(text, name)}
        vouched = {word[0] for name, _, _ in found for word in name if word.start() not in opening}
        return [
            Mention(name[0].start(), name[-1].end(), self._type_of(text, name, spelled, titled))
            for name, spelled, titled in found
            if len(name) > 1 or titled or spelled in vouched or spelled in self.known
        ]

    def _names_in(self, words: Words, titled: bool = False) -> Iterator[tuple[Words, bool]]:
        """Each name in a run of capitalised words, and whether a title stands before it."""
        while words and _joined(words) not in self.known and _is_filler(words[0][0]):
            words = words[1:]
        if not words:
            return
        if _joined(words) in self.known:
            yield words, titled
            return
        if (cut := self._cut(words)) is not None:
            yield from self._names_in(words[:cut], titled)
            yield from self._names_in(words[cut + 1 :], words[cut][0].rstrip(".") in _TITLES)
        elif len(words) <= MAX_WORDS and _can_end_name(words):
            yield words, titled

    def _cut(self, words: Words) -> int | None:
        """The position of a word that parts two names."""
        spelled = [word[0].rstrip(".") for word in words]
        if spelled[0] == "State" and len(words) > 2 and _BODIES.isdisjoint(spelled):
            return 0  # The end of "Secretary of State".
        for position, word in enumerate(spelled):
            if word in _TITLES or (word in _RANKS and _TITLES.intersection(spelled[position:])):
                return position
        for position, word in enumerate(spelled):
            if word in _SPLITTERS:
                before = spelled[position - 1]
                if word == "and":  # As in "Fish and Game Commission".
                    continues_body = position == 1 and len(words) == 4 and spelled[-1] in _BODIES
                else:
                    continues_body = before in _BODIES or before in _SPLITTERS
                if not continues_body and not self._inside_known(words, position):
                    return position
        return None

    def _inside_known(self, words: Words, position: int) -> bool:
        """Whether a KB name that starts the phrase runs on past this word."""
        return any(_joined(words[:end]) in self.known for end in range(position + 2, len(words)))

    def _type_of(self, text: str, name: Words, spelled: str, titled: bool) -> str:
        if known_type := self.known.get(spelled):
            return known_type
        if any(word[0] in _BODIES for word in name):
            return "ORG"
        if titled or (
            len(name) > 1
            and text.startswith((", who ", ", an analyst", ", a spokes"), name[-1].end())
        ):
            return "PER"
        if text.endswith((" in ", "\nin "), 0, name[0].start()) and not spelled.isupper():
            return "GPE"
        return "ORG" if spelled.isupper() and spelled.isalpha() else ""


def _joined(words: Words) -> str:
    return " ".join(word[0] for word in words)


def _is_filler(word: str) -> bool:
    """`US` and `WHO` are names though `us` and `who` are not."""
    return word == "&" or (word.lower() in _NEVER_NAMES and (len(word) == 1 or not word.isupper()))


def _can_end_name(words: Words) -> bool:
    last = words[-1][0]
    return len(last) > 1 and not last.islower() and any(word[0] not in _BODIES for word in words)


def _opens_sentence(text: str, name: Words) -> bool:
    start = name[0].start()
    return _SENTENCE_START.search(text[max(0, start - 8) : start]) is not None
