"""What a coordinator decides about the order and about when to stop."""

from django.db import transaction

from annotator.campaigns.access import campaign_named, member_of
from annotator.campaigns.jobs import start_campaign_job
from annotator.campaigns.models import Member, Role
from assessment.judging.queue import judged_count
from assessment.methods.ordering.plan import LARGEST_SAMPLE_SHARE, ORDERS
from assessment.ordering.jobs import estimates_job, rank_all_again, train_fixed_job
from assessment.ordering.models import Ordering
from assessment.pool.locking import hold_pool
from assessment.pool.models import Pool
from core.faults import Refused
from core.jobs.status import JobRow


@transaction.atomic
def choose_order(order: str, sample_share: float | None = None, *, actor: Member) -> None:
    """With no `sample_share`, the order's usual one applies."""
    actor.require(Role.COORDINATOR)
    if order not in ORDERS:
        raise Refused(f"There is no order '{order}'. Use one of {', '.join(ORDERS)}.")
    if not 0 <= (sample_share or 0) <= LARGEST_SAMPLE_SHARE:
        raise Refused(f"The sample may be from 0 to {LARGEST_SAMPLE_SHARE:.0%} of the judgments.")
    ordering = Ordering.objects.filter(pk=actor.campaign_id)
    if order == "fixed" and ordering.filter(trained_on="").exists():
        raise Refused("Train the fixed model on another campaign first.")
    ordering.update(order=order, sample_share=sample_share)
    rank_all_again(actor.campaign)
    actor.log("order.chosen", order=order, sample_share=ordering.get().plan.sample_share)


@transaction.atomic
def set_budget(budget: int | None, *, actor: Member) -> None:
    """The queue closes once this many items are judged. None opens it to the whole pool."""
    actor.require(Role.COORDINATOR)
    hold_pool(actor.campaign)
    Pool.objects.filter(pk=actor.campaign_id).update(budget=budget)
    actor.log("budget.lifted" if budget is None else "budget.set", budget=budget)


def cut_off(*, actor: Member) -> None:
    """Stop at the judgments made so far."""
    set_budget(judged_count(actor.campaign_id), actor=actor)


def start_training(source: str, *, actor: Member) -> JobRow:
    """Learning from a campaign's key is for those who coordinate that campaign too."""
    actor.require(Role.COORDINATOR)
    if actor.person:
        member_of(source, actor.person).require(Role.COORDINATOR)
    teacher = campaign_named(source)
    if teacher.pk == actor.campaign_id:
        raise Refused("The fixed model learns from another campaign. For this one, use 'model'.")
    title = f"Train the fixed model on {source}"
    return start_campaign_job(title, train_fixed_job, actor=actor, source=teacher.pk)


@transaction.atomic
def keep_fixed_model(source: str, weights: dict[str, float], *, actor: Member) -> None:
    actor.require(Role.COORDINATOR)
    Ordering.objects.filter(pk=actor.campaign_id).update(trained_on=source, weights=weights)
    rank_all_again(actor.campaign)
    actor.log("order.trained", source=source)


def start_analysis(*, actor: Member) -> JobRow:
    return start_campaign_job("Estimates", estimates_job, actor=actor)
