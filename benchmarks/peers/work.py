"""The work that every tool is given, and what a tool must do with it."""

import random
from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import partial
from string import ascii_lowercase

from playwright.sync_api import Page

from benchmarks.installation import Installation

VERDICTS = ("Correct", "Inexact", "Redundant", "Wrong")
SYLLABLES = ("ba", "dor", "fen", "gu", "hal", "is", "ko", "lum", "mar", "nev", "ot", "pra", "sil")
TASKS_A_DOCUMENT = 10
ENTITIES = 100
# Finds the task on screen, whichever tool shows it.
MARKER = r"Q[a-z]{9}"


@dataclass(frozen=True)
class Task:
    number: int
    entity: str
    filler: str
    sentence: str
    verdict: str


def invent_name(chance: random.Random) -> str:
    return "".join(chance.choices(SYLLABLES, k=3)).title()


def invent_tasks(count: int, seed: int) -> list[Task]:
    chance = random.Random(seed)
    name = partial(invent_name, chance)
    entities = [f"{name()} {name()}" for _ in range(ENTITIES)]
    tasks = []
    for number in range(count):
        entity = entities[number // TASKS_A_DOCUMENT % ENTITIES]
        filler = f"{name()} Q{''.join(chance.choices(ascii_lowercase, k=9))}"
        sentence = f"{entity} worked for {filler} until the office in {name()} closed."
        tasks.append(Task(number, entity, filler, sentence, chance.choice(VERDICTS)))
    return tasks


class Tool(ABC):
    """Each method is one timed operation, done through the tool's own HTTP API."""

    name: str
    installation: Installation

    @abstractmethod
    def start(self) -> None: ...

    @abstractmethod
    def prepare(self, project: str, tasks: list[Task]) -> None:
        """Create a project and the files to import, and make it the current one. Not timed."""

    @abstractmethod
    def import_text(self) -> None:
        """Whatever a tool needs before the rows, if it keeps text apart from them."""

    @abstractmethod
    def import_rows(self) -> None: ...

    @abstractmethod
    def judge_and_get_next(self, verdict: str) -> None: ...

    def mark_done(self) -> None:  # noqa: B027
        """Mark the task just judged as done, in a tool where saving does not."""

    @abstractmethod
    def find(self, text: str) -> int:
        """How many tasks have the text."""

    @abstractmethod
    def load_judged(self, project: str, tasks: list[Task]) -> None:
        """A current project whose tasks are all judged. Not timed."""

    @abstractmethod
    def export(self) -> bytes: ...

    def open_desk(self, page: Page) -> list[str]:
        """Open the work page. Returns the keys of one judgment, or none if it has no such keys."""
        return []

    def shown_task_selector(self) -> str:
        return "body"
