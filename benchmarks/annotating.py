"""An annotator's requests through a real server, on real news text."""

import re
import tempfile
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from uuid import uuid4

from benchmarks.installation import Installation
from benchmarks.large_corpus import running_kit
from benchmarks.setting_up import parser_with_data
from benchmarks.stopwatch import seconds_of_each, spread
from search.corpus.formats import read_documents

NAME = re.compile(r"(?<= )[A-Z][a-z]+ [A-Z][a-z]+")


def distinct_names(corpus: Path) -> Iterator[dict[str, Any]]:
    seen = set()
    for document in read_documents([corpus]):
        if (match := NAME.search(document.raw)) and match[0] not in seen:
            seen.add(match[0])
            yield {"docid": document.docid, "start": match.start(), "end": match.end() - 1}


def main() -> None:
    parser = parser_with_data(__doc__)
    parser.add_argument("--fills", type=int, default=200)
    options = parser.parse_args()
    shared = options.shared.resolve()
    corpus = shared / "corpus/reuters.sgm.gz"
    spans = list(islice(distinct_names(corpus), options.fills))

    with tempfile.TemporaryDirectory() as home, Installation(Path(home)) as keywright:
        keywright.run("import_corpus", corpus)
        api, kit = running_kit(keywright, shared)

        def report(what: str, method: str, path: str, requests: Iterable[dict[str, Any]]) -> None:
            place = "params" if method == "GET" else "json"
            calls = (api.call(method, kit + path, **{place: data}) for data in requests)
            print(f"{what:<28}{spread(seconds_of_each(calls))}")

        slots = [slot["guide"]["name"] for slot in api.call("GET", f"{kit}sheet/")["slots"]]
        report("a slot's unread passages", "GET", "help/", ({"slot": name} for name in slots * 3))
        report("open a document", "GET", "document/", ({"docid": span["docid"]} for span in spans))
        fills = ({"key": uuid4().hex, "slot": "per:children", "source": span} for span in spans)
        report("save a fill", "POST", "fills/", fills)
        report(f"the slots and {len(spans)} fills", "GET", "sheet/", [{}] * 50)


if __name__ == "__main__":
    main()
