"""A fictional knowledge base with the size, shape and ambiguity of the TAC reference KB."""

import random
from collections.abc import Iterator
from itertools import accumulate, product
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

REFERENCE_SIZE = 818_741
# Per cent of the entries. Most of the reference KB is albums, films, rivers and the like.
TYPE_SHARES = {"PER": 14, "ORG": 7, "GPE": 14, "UKN": 65}
ONSETS = [*"bcdfghjklmnprstvw", "br", "ch", "gr", "sh", "st"]
VOWELS = [*"aeiou", "ea", "ou", "é"]
CODAS = ["", "", *"nrlsm", "ck", "rd"]
SYLLABLES = ["".join(parts) for parts in product(ONSETS, VOWELS, CODAS)]
BODIES = ["University", "Institute", "Bank", "Council", "Party", "Association", "Football Club"]
SCOPES = ["National", "International", "Royal", "United", "Central", "American", "Northern"]
KINDS = ["album", "film", "song", "river", "band", "footballer", "politician", "novel"]


class Vocabulary:
    """Words drawn by Zipf's law, so that some names are shared by thousands of entries."""

    def __init__(self, chance: random.Random, size: int) -> None:
        self.chance = chance
        self.words = [
            "".join(chance.choices(SYLLABLES, k=chance.choice((1, 2, 2, 2, 3)))).title()
            for _ in range(size)
        ]
        self.weights = list(accumulate(1 / (rank + 10) for rank in range(size)))

    def draw(self, count: int = 1) -> str:
        return " ".join(self.chance.choices(self.words, cum_weights=self.weights, k=count))


def titles(size: int, seed: int = 0) -> Iterator[tuple[str, str]]:
    """Each entry's title and type."""
    chance = random.Random(seed)
    given, words, regions = (Vocabulary(chance, n) for n in (5_000, size // 2 + 50, 300))
    seen = set()
    for kind in chance.choices(list(TYPE_SHARES), list(TYPE_SHARES.values()), k=size):
        if kind == "PER":
            title = f"{given.draw()} {words.draw()}"
        elif kind == "ORG":
            title = f"{chance.choice(SCOPES)} {chance.choice(BODIES)} of {words.draw(2)}"
        elif kind == "GPE":
            title = f"{words.draw()}, {regions.draw()}"
        else:
            title = chance.choice(("", "", "The ")) + words.draw(chance.randint(1, 4))
        if title in seen:
            title += f" ({chance.randint(1900, 2008)} {chance.choice(KINDS)})"
        seen.add(title)
        yield title, kind


def write_kb(path: Path, size: int) -> None:
    """About 3 KB an entry: a dozen facts, a third of them links, and a page of text."""
    chance = random.Random(1)
    entries = list(titles(size))
    words = Vocabulary(chance, 20_000)
    values = [words.draw(chance.randint(1, 3)) for _ in range(50_000)]
    sentences = [f"{words.draw(18).capitalize()}.\n" for _ in range(5_000)]
    with path.open("w", encoding="utf-8") as file:
        file.write("<?xml version='1.0' encoding='UTF-8'?>\n<knowledge_base>\n")
        for number, (title, kind) in enumerate(entries):
            facts = [("name", escape(title.partition(" (")[0]))]
            if chance.random() < 0.2:
                facts.append(("nickname", chance.choice(values)))
            facts += [(f"field{n}", text) for n, text in enumerate(chance.choices(values, k=7))]
            for field in ("location", "country", "genre", "associated"):
                target = int(size ** chance.random()) - 1
                text = escape(entries[target][0].partition(",")[0])
                facts.append((field, f'<link entity_id="E{target:07}">{text}</link>'))
            file.write(
                f'<entity type="{kind}" id="E{number:07}" name={quoteattr(title)}>\n'
                f'<facts class="Infobox {kind}">\n'
                + "".join(f'<fact name="{field}">{text}</fact>\n' for field, text in facts)
                + f"</facts>\n<wiki_text><![CDATA[{title}\n\n"
                + "".join(chance.choices(sentences, k=chance.randint(2, 28)))
                + "]]></wiki_text>\n</entity>\n"
            )
        file.write("</knowledge_base>\n")
