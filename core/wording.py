"""Small pieces of messages and names."""

from collections.abc import Callable
from itertools import count


def counted(number: int, one: str, several: str = "") -> str:
    return f"{number:,} {one if number == 1 else several or one + 's'}"


def free_name(name: str, is_taken: Callable[[str], object]) -> str:
    """The name itself or, failing that, the first free one of name-2, name-3 and so on."""
    names = (name if number == 1 else f"{name}-{number}" for number in count(1))
    return next(one for one in names if not is_taken(one))
