"""Django finds an app's models here; each capability keeps its own."""

from core.events import Event
from core.jobs.models import Job, Worker
from core.people.models import Token, User

__all__ = ["Event", "Job", "Token", "User", "Worker"]
