"""An invented evaluation: teams of unequal skill, a key, and documents."""

import random
from typing import NamedTuple

from annotator.kbp.answers import make_answer
from annotator.kbp.records import KeyRow, Query, Response, Run, Span
from annotator.kbp.rules import Rules, rules_for
from assessment.methods.ordering.features import Features
from assessment.methods.ordering.pool import Pool
from assessment.methods.ordering.replay import truth_of

SLOTS = ("per:children", "per:schools_attended", "per:city_of_birth")


class World(NamedTuple):
    rules: Rules
    queries: list
    runs: list
    key: list
    documents: dict

    def opened(self, **options):
        pool = Pool(self.rules, self.queries, self.runs, **options)
        return pool, Features(pool), truth_of(pool, self.key)


def invent(seed=0, queries=12, skills=(0.8, 0.6, 0.4, 0.2, 0.1), year=2013):
    """A team gives each true filler with the chance of its skill, and more junk the worse it is."""
    chance, rules = random.Random(seed), rules_for(year)

    def word():
        return "".join(chance.choices("bcdfgklmnprstvz", k=7)).title()

    world = World(rules, [], [Run(f"t{n}_1", f"t{n}", []) for n in range(len(skills))], [], {})

    def give(run, query, slot, filler, number):
        docid = f"NW_{chance.getrandbits(40)}"
        opening = f"<DOC>{query.name} {'truly' if number else 'never'} had "
        world.documents[docid] = f"{opening}{filler}.</DOC>"
        span = Span(docid, len(opening), len(opening) + len(filler) - 1)
        answer = make_answer(rules, query.id, slot, filler, [span])
        run.responses.append(Response(answer, round(chance.random(), 3), len(run.responses) + 1))
        world.key.append(KeyRow(answer, "C" if number else "W", number))

    for count in range(queries):
        query = Query(f"SF_{count + 1}", f"{word()} {word()}", "PER", "NW_0")
        world.queries.append(query)
        for slot in SLOTS:
            single = rules.slots[slot].single
            fillers = [word() for _ in range(1 if single else 4)]
            for run, skill in zip(world.runs, skills, strict=True):
                given = [(text, n) for n, text in enumerate(fillers, 1) if chance.random() < skill]
                given += [(word(), 0) for _ in range(5) if chance.random() > skill]
                for filler, number in given[: 1 if single else None]:
                    give(run, query, slot, filler, number)
    return world
