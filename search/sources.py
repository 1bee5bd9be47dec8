"""Walking over the files in folders and archives, as streams. Nothing is unpacked to disk."""

import io
import os
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import IO, Any

from xopen import xopen

from core.faults import BadInput, Fault
from core.files import reading

MAX_ARCHIVE_DEPTH = 3
# Text shrinks to about a quarter. Small files may expand further, up to the allowance.
MAX_EXPANSION = 200
EXPANSION_ALLOWANCE = 512 * 1024 * 1024
HEAD_BYTES = 64 * 1024
MAX_TAR_HEADER = 16 * 1024

_COMPRESSED = (".gz", ".bz2", ".xz", ".zst")
_TAR_HEADERS = b"xXgLK"  # the types that hold long names and attributes


@dataclass(frozen=True)
class Source:
    """One file, decompressed. `stream.peek()` gives its first `HEAD_BYTES`.

    `named` is false for a file that was merely found in a folder or an archive.
    """

    name: str
    stream: "io.BufferedReader[Any]"
    named: bool

    @property
    def file_name(self) -> PurePosixPath:
        """The last part of the name, with no suffix for compression."""
        name = PurePosixPath(PurePosixPath(self.name).name)
        return name.with_suffix("") if name.suffix.lower() in _COMPRESSED else name

    def fault(self, line: int | None, cause: str) -> BadInput:
        return BadInput([Fault(self.name, line, cause)])


class Walk:
    """Iterates over sources in name order; each is closed when the next is asked for.

    `done` and `total` count bytes on disk, for progress.
    """

    def __init__(self, paths: Iterable[Path]) -> None:
        self._paths = [Path(path) for path in paths]
        self.total = sum(_size(file) for file, _ in self._files())
        self._finished = self._allowed = 0
        self._open: IO[bytes] | None = None

    @property
    def done(self) -> int:
        return self._finished + (self._open.tell() if self._open and not self._open.closed else 0)

    def __iter__(self) -> Iterator[Source]:
        for path, named in self._files():
            size = _size(path)
            self._allowed = max(EXPANSION_ALLOWANCE, size * MAX_EXPANSION)
            with reading(str(path)), path.open("rb") as self._open:
                if self._open.peek(4)[:4] in (b"PK\x03\x04", b"PK\x05\x06"):
                    yield from self._zip(str(path), self._open)
                else:
                    yield from self._expand(str(path), self._open, named, 0)
            self._finished += size

    def _files(self) -> Iterator[tuple[Path, bool]]:
        for path in self._paths:
            if not path.is_dir():
                yield path, True
                continue
            for folder, folders, names in os.walk(path, onerror=_refuse_folder):
                folders[:] = sorted(name for name in folders if not _is_hidden(name))
                files = (Path(folder, name) for name in sorted(names) if not _is_hidden(name))
                yield from ((file, False) for file in files)

    def _zip(self, name: str, file: IO[bytes]) -> Iterator[Source]:
        with zipfile.ZipFile(file) as archive:
            for member in archive.infolist():
                inner = f"{name}/{member.filename}"
                if member.flag_bits & 1:
                    raise BadInput([Fault(inner, None, "is encrypted. Unpack the archive first.")])
                if not member.is_dir() and not _is_hidden(member.filename):
                    with archive.open(member) as stream:
                        yield from self._expand(inner, stream, False, 1)

    def _expand(self, name: str, file: IO[bytes], named: bool, depth: int) -> Iterator[Source]:
        packed = io.BufferedReader(_Guarded(name, file, None))
        with reading(name), xopen(packed, "rb", threads=0) as unpacked:
            stream = io.BufferedReader(_Guarded(name, unpacked, self), HEAD_BYTES)
            head = stream.peek()
            if head.startswith(b"PK\x03\x04"):
                raise BadInput([Fault(name, None, "is a zip inside an archive. Unpack it first.")])
            if head[257:263] not in (b"ustar\0", b"ustar "):
                yield Source(name, stream, named)
            elif depth >= MAX_ARCHIVE_DEPTH:
                cause = f"is nested more than {MAX_ARCHIVE_DEPTH} archives deep"
                raise BadInput([Fault(name, None, cause)])
            else:
                yield from self._tar(name, stream, depth + 1)

    def _tar(self, name: str, stream: IO[bytes], depth: int) -> Iterator[Source]:
        with tarfile.open(fileobj=stream, mode="r|", tarinfo=_Member) as archive:
            while member := archive.next():
                # Otherwise the archive remembers every member, and memory grows with their number.
                archive.members.clear()  # type: ignore[attr-defined]
                if member.isfile() and not _is_hidden(member.name):
                    file = archive.extractfile(member)
                    assert file is not None
                    yield from self._expand(f"{name}/{member.name}", file, False, depth)
        # A compressed stream's checksum is only verified at its very end.
        while stream.read(HEAD_BYTES):
            pass

    def spend(self, name: str, size: int) -> None:
        self._allowed -= size
        if self._allowed < 0:
            cause = f"expands to more than {MAX_EXPANSION} times its size. Unpack it first."
            raise BadInput([Fault(name, None, cause)])


class _Member(tarfile.TarInfo):
    def _proc_member(self, archive: tarfile.TarFile) -> Any:
        """tarfile's hook for subclasses. It reads a long header whole, and in quadratic time."""
        if self.size > MAX_TAR_HEADER and self.type in _TAR_HEADERS:
            raise ValueError(f"a tar header is over the limit of {MAX_TAR_HEADER >> 10} KB")
        return super()._proc_member(archive)  # type: ignore[misc]


class _Guarded(io.RawIOBase):
    """Turns a failure to read into a `BadInput`, whoever does the reading."""

    def __init__(self, name: str, stream: IO[bytes], walk: Walk | None) -> None:
        self._name, self._stream, self._walk = name, stream, walk

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with reading(self._name):
            content = self._stream.read(len(buffer))
        if self._walk:
            self._walk.spend(self._name, len(content))
        buffer[: len(content)] = content
        return len(content)


def _size(path: Path) -> int:
    with reading(str(path)):
        size = path.stat().st_size
    if not path.is_file():
        raise BadInput([Fault(str(path), None, "is not a regular file")])
    return size


def _refuse_folder(error: OSError) -> None:
    with reading(error.filename):
        raise error


def _is_hidden(name: str) -> bool:
    parts = PurePosixPath(name).parts
    return any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in parts)
