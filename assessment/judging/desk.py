"""What the desk asks for. Each call is one transaction."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone

from annotator.campaigns.models import Member
from assessment.classes.placing import SharedClass
from assessment.judging.actions import Opinion, record
from assessment.judging.cards import Card, cards_of, with_quotes
from assessment.judging.queue import Lease, State, lease_items, top_up
from assessment.pool.locking import hold_pool


@dataclass(frozen=True)
class Served:
    """`gone` are those of `have` that are no longer yours to judge."""

    state: State
    cards: list[Card]
    gone: list[str]


@dataclass(frozen=True)
class Saved:
    """`rivals` are others' classes that your new class may be the same as, likeliest first."""

    version: str
    rivals: list[SharedClass]
    next: Served


def _served(lease: Lease, member: Member) -> Served:
    return Served(lease.state, cards_of(lease.items, member), lease.gone)


def serve(count: int, have: Collection[str], *, actor: Member) -> Served:
    return _served(lease_items(count, have=have, actor=actor), actor)


def save_and_serve(
    digest: str,
    opinion: Opinion,
    key: str,
    replaces: str | None,
    count: int,
    have: Collection[str],
    *,
    actor: Member,
) -> Saved:
    with transaction.atomic():
        terms, now = hold_pool(actor.campaign), timezone.now()
        recorded = record(terms, digest, opinion, key, replaces, None, actor, now)
        lease = top_up(terms, count, have, actor, now)
    # Documents are read after the commit, since on SQLite a transaction keeps everyone waiting.
    return Saved(
        recorded.version, with_quotes(recorded.rivals, actor.campaign), _served(lease, actor)
    )
