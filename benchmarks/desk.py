"""An assessor's requests through a real server, on a pool of any size that cites real news text."""

import random
import re
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from annotator.kbp.answers import make_answer
from annotator.kbp.keys import write_key
from annotator.kbp.records import Answer, KeyRow, Query, Response, Run, Span
from annotator.kbp.rules import rules_for
from benchmarks.full_pool import open_campaign
from benchmarks.installation import Installation
from benchmarks.ordering_data import Year
from benchmarks.setting_up import parser_with_data
from benchmarks.simulated_assessor import SimulatedAssessor
from benchmarks.stopwatch import seconds_of_each, spread
from search.corpus.formats import read_documents

ITEMS_AN_ENTITY = 270  # as in the 2013 pool
NAME = re.compile(r"(?<= )[A-Z][a-z]+(?: [A-Z][a-z]+)?")


def invented_pool(corpus: Path, size: int) -> Year:
    """Capitalised words as fillers, of which a fifth are right."""
    chance, rules = random.Random(0), rules_for(2014)
    slots = [slot for slot in rules.slots.values() if slot.entity_type == "PER" and not slot.single]
    names = [
        (match[0], Span(document.docid, match.start(), match.end() - 1))
        for document in read_documents([corpus])
        for match in islice(NAME.finditer(document.raw), 20)
    ]
    entities = chance.sample(names, size // ITEMS_AN_ENTITY + 1)
    queries = [Query(f"SF_{n}", name, "PER", *span) for n, (name, span) in enumerate(entities)]
    answers: dict[Answer, str] = {}
    while len(answers) < size:
        filler, span = chance.choice(names)
        around = span._replace(start=max(span.start - 100, 0))
        query, slot = chance.choice(queries).id, chance.choice(slots).name
        answer = make_answer(rules, query, slot, filler, [span], [around])
        answers[answer] = chance.choices("CXW", (20, 5, 75))[0]
    key = [KeyRow(answer, verdict, chance.randint(1, 3)) for answer, verdict in answers.items()]
    responses = [Response(answer, chance.random(), 1) for answer in answers]
    runs = [Run(f"team{n}_1", f"team{n}", responses[n::10]) for n in range(10)]
    return Year(rules, queries, runs, key)


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--items", type=int, default=20_000)
    parser.add_argument("--judgments", type=int, default=1000)
    options = parser.parse_args()
    corpus = options.shared.resolve() / "corpus/reuters.sgm.gz"
    year = invented_pool(corpus, options.items)

    with tempfile.TemporaryDirectory() as home, Installation(Path(home)) as keywright:
        keywright.run("import_corpus", corpus)
        api = open_campaign(keywright, year)
        time.sleep(5)  # for the first ranking
        assessor = SimulatedAssessor(year.key, lambda path, body: api.call("POST", path, json=body))
        judging = seconds_of_each(islice(assessor.work(), options.judgments))
        print(f"{options.items:,} items")
        print(f"save a judgment and get the next: {spread(judging)}")

        def searches(path: str) -> Iterator[object]:
            for row in year.key[:100]:
                yield api.call("GET", path, params={"text": row.answer.filler})

        print(f"find in the pool: {spread(seconds_of_each(searches('responses/')))}")
        key = Path(home) / "key.tsv"
        key.write_text(write_key(year.key, year.rules), "utf-8")
        keywright.run("import_key", "pool", key, "--assessor", "admin")
        time.sleep(5)
        print(
            f"find in a history of all of them: {spread(seconds_of_each(searches('judgments/')))}"
        )


if __name__ == "__main__":
    main()
