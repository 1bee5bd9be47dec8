"""Wall time, CPU time and the longest transaction of named steps."""

import re
import resource
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.db import connection


@dataclass
class Timing:
    wall: float
    cpu: float
    lock: float
    again: float = 0

    def __str__(self) -> str:
        rest = (f"{seconds:.2f}" if seconds else "" for seconds in (self.again, self.lock))
        return f"{self.wall:>8.2f}{self.cpu:>7.2f}" + "".join(f"{text:>7}" for text in rest)


def cpu_seconds() -> float:
    """Of this process and its finished children, so not of a database server."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


class Stopwatch:
    """`only` is a pattern of the names of the steps to run."""

    def __init__(self, only: str = "") -> None:
        self.only = only
        self.timings: dict[str, Timing] = {}
        self.began = self.longest = 0.0
        self.holds = False

    def follow_transactions(self) -> None:
        """Django turns autocommit off for the length of each outermost transaction.

        On SQLite, those that only read are left out.
        """
        switch = connection.set_autocommit

        def noting(autocommit: bool, *arguments: Any, **options: Any) -> None:
            switch(autocommit, *arguments, **options)
            if autocommit and self.holds:
                self.longest = max(self.longest, time.perf_counter() - self.began)
            self.began = time.perf_counter()
            self.holds = getattr(connection, "transaction_mode", "") != "DEFERRED"

        setattr(connection, "set_autocommit", noting)  # noqa: B010

    def measure(self, step: Callable[..., object], *arguments: object) -> Timing:
        self.longest, wall, cpu = 0, time.perf_counter(), cpu_seconds()
        step(*arguments)
        return Timing(time.perf_counter() - wall, cpu_seconds() - cpu, self.longest)

    def wants(self, name: str) -> bool:
        return bool(re.search(self.only, name))

    def time(self, name: str, step: Callable[..., object], *arguments: object) -> Timing | None:
        if self.wants(name):
            self.timings[name] = self.measure(step, *arguments)
        return self.timings.get(name)


def seconds_of_each(steps: Iterable[object]) -> list[float]:
    return [end - start for start, end in pairwise(time.perf_counter() for _ in steps)]


def spread(seconds: list[float]) -> str:
    slow = statistics.quantiles(seconds, n=20)[-1]
    return (
        f"median {1000 * statistics.median(seconds):.1f} ms, 95th percentile {1000 * slow:.1f} ms"
    )
