"""Opening the files that people bring."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from xopen import xopen

from core.faults import BadInput, Fault

MAX_WHOLE_FILE_BYTES = 256 * 1024 * 1024


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Stream a file, compressed or not. A failure to read it becomes a `BadInput`."""
    try:
        with xopen(path, "rb", threads=0) as stream:
            yield stream
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise BadInput([Fault(str(path), None, f"cannot be read: {cause}")]) from error


def read_bytes(path: Path) -> bytes:
    """A whole file that is small enough to hold: queries, a run, a key or a table."""
    with open_bytes(path) as stream:
        content = stream.read(MAX_WHOLE_FILE_BYTES + 1)
    if len(content) > MAX_WHOLE_FILE_BYTES:
        cause = f"is larger than the limit of {MAX_WHOLE_FILE_BYTES >> 20} MB, uncompressed"
        raise BadInput([Fault(str(path), None, cause)])
    return content
