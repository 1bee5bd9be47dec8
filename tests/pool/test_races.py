"""Assessors go on judging while a coordinator changes the pool under them."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from django.db import connection

from annotator.kbp.records import KeyRow
from assessment.agreement.overlap import set_overlap
from assessment.ordering.ranking import rank_pool
from assessment.releases.actions import create_release
from assessment.runs.actions import set_withdrawn
from assessment.runs.keys import add_key_rows
from tests.agreement.panels import assessors, numbered_items
from tests.campaigns import new_campaign
from tests.pools import item_of, judge_queue


def test_no_judgment_is_lost_or_doubled(transactional_db):
    coordinator = new_campaign()
    campaign = coordinator.campaign
    digests = numbered_items(campaign, 40)
    people = assessors(coordinator, "a", "b", "c")
    rows = [KeyRow(item_of(digest).answer, "C", 1) for digest in digests[::4]]

    def judge_all(member):
        return len(judge_queue(member, lambda item: "C"))

    def meddle(actor):
        add_key_rows(rows, actor.user, actor=actor)
        set_overlap(1, actor=actor)
        for withdrawn in (True, False):
            set_withdrawn(campaign.runs.get().pk, withdrawn, actor=actor)
        rank_pool(campaign)
        create_release("early", accept_gaps=True, actor=actor)
        return len(rows)

    def in_thread(work, member):
        try:
            return work(member)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        made = sum(threads.map(in_thread, [meddle, *[judge_all] * 3], [coordinator, *people]))
    made += sum(map(judge_all, people))
    said = list(campaign.judgments.values_list("item", "assessor"))
    assert len(said) == len(set(said)) == made
    assert min(Counter(item for item, _ in said).values()) >= 2
    assert campaign.items.filter(verdict="C", answer_class__isnull=False).count() == 40
    assert not campaign.seats.filter(done=False).exists()
