"""Random documents whose shown text is known without reading their markup."""

from hypothesis import strategies as st

# Each atom is (raw, shown).
LETTERS = [
    *[(word, word) for word in ("ana", "Ana", "ANA", "ruiz", "Ruiz", "of", "an", "anas", "7")],
    *[(word, word) for word in ("Añá", "straße", "STRASSE", "𝒳", "rui\u0301z", "ruzi")],
    ("ru&#237;z", "ruíz"),
    ("a<b>n</b>a", "ana"),
]
MARKS = [
    *[(mark, mark) for mark in (".", ",", "-", "'", "😀", "_", "&", "> ")],
    ("&amp;", "&"),
    ("&lt;", "<"),
    ("&#x1F600;", "😀"),
    ('<a href="x?a=1&amp;b=2">', ""),
]
SPACES = [
    *[(space, space) for space in (" ", " ", " ", "  ", "\n", "\r\n", "\n\n", "\x85", "\xa0")],
    ("</P>\n<P>", " "),
    ("<br/>", " "),
]

_between = st.lists(st.sampled_from(SPACES + SPACES + MARKS), min_size=1, max_size=2)
atoms = st.lists(st.tuples(st.sampled_from(LETTERS), _between), min_size=1, max_size=14).map(
    lambda pairs: [atom for word, between in pairs for atom in (word, *between)]
)

OPENING = '<DOC id="D">\n<TEXT>\n<P>'


def raw_of(atoms):
    return OPENING + "".join(raw for raw, _ in atoms) + "</P></TEXT></DOC>"


def shown_of(atoms):
    return " ".join("".join(shown for _, shown in atoms).split())


def span_of(atoms, first, last):
    """The raw span of `atoms[first : last + 1]`."""
    start = len(OPENING) + sum(len(raw) for raw, _ in atoms[:first])
    return start, start + sum(len(raw) for raw, _ in atoms[first : last + 1]) - 1
