"""A fictional task, small enough to score in one's head."""

from annotator.kbp.records import Answer, KeyRow, Query, Response

QUERIES = [
    Query("Q1", "Ilse Varga", "PER", "D1", 0, 9, "NIL", ("per:religion",)),
    Query("Q2", "Tern Freight", "ORG", "D2", 4, 15, "E7"),
]


def answer(filler, slot="per:title", docid="D1", start=10, query="Q1"):
    return Answer(query, slot, filler, docid, f"{start}-{start + 4}", "", "0-40")


def row(filler, verdict, number=0, **details):
    return KeyRow(answer(filler, **details), verdict, number)


def responses(*answers):
    return [Response(given, None, line) for line, given in enumerate(answers, 1)]


def line_2013(query="Q1", slot="per:title", filler="pilot", spans="10-14", confidence="0.5"):
    return "\t".join([query, slot, "run", "D1", filler, spans, "0-9", "0-40", confidence])


def write(folder, *lines, name="team_1"):
    path = folder / name
    path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
    return path
