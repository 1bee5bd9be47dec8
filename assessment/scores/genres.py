from search.corpus.records import described


def genre_of(docid: str) -> str:
    """What a TAC document id implies. Web and forum ids say so; a newswire id holds a date."""
    record = described(docid, "")
    return record.genre or ("newswire" if record.date else "")
