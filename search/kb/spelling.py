"""The forms under which a name is looked up: folded, without its qualifier, as initials."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from search.engine.words import words_of
from search.kb.records import Fact, field_key

MAX_NAME_LENGTH = 200


def word_set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_ELISIONS = re.compile(r"['’]|(?<=\b\w)\.(?=\w\b)")
_BRACKETS = re.compile(r"\s*\([^()]*\)")
_SMALL_WORDS = word_set("a an and at de del der des du et for in la le of on the to und")
_COMPANY_FORMS = word_set("ag co corp inc llc ltd plc sa")
_ALIAS_FIELDS = word_set(
    "abbreviation acronym alias aliases alsoknownas birthname commonname companyname "
    "conventionallongname formername formernames fullname name nativename nickname nicknames "
    "officialname othername othernames partyname playername realname shortname"
)


def name_key(name: str) -> str:
    """The name in lower case, without accents or punctuation: `U.S.` and `US` are one key."""
    return " ".join(words_of(_ELISIONS.sub("", name).replace("&", " and ")))


def bare_name(title: str, entity_type: str) -> str:
    """A title without what tells it from its namesakes: `(singer)`, or a place's `, Ohio`."""
    name = _BRACKETS.sub("", title) or title
    return name if entity_type == "ORG" else name.partition(", ")[0]


def initials(key: str) -> set[str]:
    """The acronyms that a name of several words may go by, with and without its small words."""
    words = key.removeprefix("the ").split()
    main = [word for word in words if word not in _SMALL_WORDS]
    trading = [word for word in main if word not in _COMPANY_FORMS]
    forms = {"".join(word[0] for word in kept) for kept in (words, main, trading)}
    return {form for form in forms if len(form) > 1}


def looks_like_acronym(name: str) -> bool:
    letters = name.replace(".", "").replace("&", "")
    return 2 <= len(letters) <= 7 and letters.isalnum() and letters.isupper()


def typos_allowed(key: str) -> int:
    """A short word has so many neighbours that a near match says nothing."""
    return 0 if len(key) < 3 else 1 if len(key) < 8 else 2


def aliases_in(facts: Iterable[Fact]) -> Iterator[str]:
    for fact in facts:
        if _gives_aliases(fact.field):
            for part in re.split(r"[\n;]", _BRACKETS.sub("", fact.text)):
                if 0 < len(alias := part.strip(' ",“”')) <= MAX_NAME_LENGTH:
                    yield alias


@lru_cache(maxsize=50_000)
def _gives_aliases(field: str) -> bool:
    return field_key(field) in _ALIAS_FIELDS
