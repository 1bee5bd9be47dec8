"""The lines of runs, keys and gold files."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from core.faults import BadInput, Fault
from core.files import read_bytes

# What the official scorers trim. Python's own `strip` would also take a no-break space.
PADDING = "".join(map(chr, range(0x21)))
MAX_LINES = 1_000_000
MAX_LINE_BYTES = 200_000
LINES_NAMED = 20


class BadLine(ValueError):
    """A line that cannot be read. The message is the cause."""


class Table:
    """Yields each line that is not blank, with its number."""

    def __init__(self, path: Path) -> None:
        self.file = str(path)
        content = read_bytes(path)
        if b"\0" in content:
            raise self.refusal("is a workbook, binary or UTF-16, not plain text. Save it as UTF-8")
        if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
            raise self.refusal(f"has more than the limit of {MAX_LINES:,} lines")
        # Split as bytes: text would also break at U+0085 and the like, which fillers hold.
        lines = content.splitlines()
        if len(longest := max(lines, key=len, default=b"")) > MAX_LINE_BYTES:
            cause = f"is longer than the limit of {MAX_LINE_BYTES:,} bytes for a line"
            raise BadInput([Fault(self.file, lines.index(longest) + 1, cause)])
        self.lines = b"\n".join(lines).decode("utf-8-sig", "replace").split("\n")
        damaged = [
            number
            for number, (raw, text) in enumerate(zip(lines, self.lines, strict=False), 1)
            if "\ufffd" in text and text.count("\ufffd") > raw.count("\ufffd".encode())
        ]
        self.warnings: list[Fault] = []
        if damaged:
            self.warn(f"bytes that are not UTF-8 became U+FFFD on {name_lines(damaged)}")

    def warn(self, cause: str) -> None:
        self.warnings.append(Fault(self.file, None, cause))

    def __iter__(self) -> Iterator[tuple[int, str]]:
        for number, line in enumerate(self.lines, 1):
            if trimmed := line.strip(PADDING):
                yield number, trimmed

    def unreadable(self, faults: Sequence[Fault], what: str) -> BadInput:
        """For a file of which nothing could be read, whose faults would all say the same."""
        if len(faults) <= LINES_NAMED:
            return BadInput(faults)
        cause = f"no line can be read. Is it {what}, with tabs between its columns?"
        return BadInput([faults[0], Fault(self.file, None, cause)])

    def refusal(self, cause: str) -> BadInput:
        return BadInput([Fault(self.file, None, cause)])


def name_lines(numbers: Sequence[int]) -> str:
    named = ", ".join(map(str, numbers[:LINES_NAMED]))
    if len(numbers) > LINES_NAMED:
        named += f" and {len(numbers) - LINES_NAMED:,} more"
    return f"line {named}" if len(numbers) == 1 else f"lines {named}"


def quoted(text: str) -> str:
    """A cell as a message shows it."""
    return repr(text if len(text) <= 60 else text[:57] + "...")
