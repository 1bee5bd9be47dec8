"""Opening the files that people bring."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xopen import xopen

from core.faults import BadInput, Fault, Refused

MAX_WHOLE_FILE_BYTES = 256 * 1024 * 1024


@contextmanager
def reading(name: str) -> Iterator[None]:
    """Turns a failure to read or unpack a file into a `BadInput`."""
    try:
        yield
    except Refused:
        raise
    # Each decompressor has errors of its own, and damaged archives raise built-in ones of any kind.
    except Exception as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput([Fault(name, None, f"cannot be read: {cause}")]) from error


def read_bytes(path: Path, limit: int = MAX_WHOLE_FILE_BYTES) -> bytes:
    """A whole file, compressed or not, that is small enough to hold: queries, a run or a key."""
    with reading(str(path)), xopen(path, "rb", threads=0) as stream:
        content = stream.read(limit + 1)
    if len(content) > limit:
        cause = f"is larger than the limit of {limit >> 20} MB, uncompressed"
        raise BadInput([Fault(str(path), None, cause)])
    return content
