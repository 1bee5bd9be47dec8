"""Time the import of a generated knowledge base, and searches by name, acronym and misspelling.

The reference KB's size is `--size 818741`. With `--home`, what is built there is kept and reused.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median, quantiles

from benchmarks.kb_entries import titles, write_kb
from benchmarks.setting_up import open_home
from search.kb.spelling import bare_name, initials, name_key

SEARCHES = 300


def misspell(name: str, chance: random.Random) -> str:
    at = chance.randrange(len(name))
    return name[:at] + chance.choice(["", "x", name[at] * 2]) + name[at + 1 :]


def build(home: Path, size: int) -> None:
    from search.kb.importing import import_kb, named_kb

    file = home / "kb.xml"
    write_kb(file, size)
    megabytes, wall, cpu = file.stat().st_size / 1e6, time.perf_counter(), time.process_time()
    import_kb(named_kb("benchmark"), [file])
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"Imported {size:,} entries ({megabytes:,.0f} MB) in {wall:.0f} s; CPU {cpu:.0f} s")
    file.unlink()


def time_searches(seed: int) -> None:
    from search.kb.finding import search_kb
    from search.kb.models import KnowledgeBase

    kb, chance = KnowledgeBase.objects.get(), random.Random(seed)
    entries = list(titles(kb.entities.count()))
    kinds: dict[str, tuple[str, Callable[[str], str]]] = {
        "name": ("PER", str),
        "place": ("GPE", str),
        "surname": ("PER", lambda name: name.split()[-1]),
        "acronym": ("ORG", lambda name: min(initials(name_key(name)), key=len).upper()),
        "misspelt name": ("PER", lambda name: misspell(name, chance)),
        "misspelt long name": ("ORG", lambda name: misspell(name, chance)),
        "not in the KB": ("ORG", lambda name: f"{name} {name[::-1].title()}"),
    }
    print(f"{len(entries):,} entries; 9 candidates a search, ranked with 20 names of context")
    print(f"{'search':20}{'median ms':>10}{'95% ms':>10}{'CPU 95%':>10}{'found':>8}")
    for label, (entity_type, spell) in kinds.items():
        suitable = [title for title, kind in entries if kind == entity_type]
        wall, cpu, found = [], [], 0
        for title in chance.choices(suitable, k=SEARCHES):
            name = bare_name(title, entity_type)
            query, context = spell(name), [other for other, _ in chance.choices(entries, k=20)]
            started = time.perf_counter(), time.process_time()
            candidates = search_kb(kb, query, context)
            wall.append(1000 * (time.perf_counter() - started[0]))
            cpu.append(1000 * (time.process_time() - started[1]))
            found += any(bare_name(c.entity.name, entity_type) == name for c in candidates)
        times = (median(wall), quantiles(wall, n=20)[-1], quantiles(cpu, n=20)[-1])
        print(f"{label:20}{''.join(f'{t:10.1f}' for t in times)}{found / SEARCHES:8.0%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=100_000)
    parser.add_argument("--home", type=Path)
    parser.add_argument("--seed", type=int, default=0, help="picks the names searched for")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = options.home or Path(scratch)
        is_built = (home / "indexes").exists()
        open_home(home, migrate=not is_built)
        if not is_built:
            build(home, options.size)
        time_searches(options.seed)


if __name__ == "__main__":
    main()
