import hashlib

from annotator.kbp.records import Answer


def digest_of(answer: Answer) -> str:
    """An item's name, which tells nothing of the runs that gave it."""
    return hashlib.blake2b("\t".join(answer).encode(), digest_size=16).hexdigest()
