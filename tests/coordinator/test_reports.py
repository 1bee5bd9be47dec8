from collections import Counter
from dataclasses import astuple

from annotator.campaigns.queries import import_queries
from assessment.reports.genres import genre_row, genre_table
from assessment.reports.slots import key_fills, slot_tables
from assessment.runs.keys import import_key
from tests.campaigns import FIRST, SECOND, ApiClient, new_campaign
from tests.pools import add_run, answer, judge


def test_strings_count_once_for_an_entity_whatever_their_case(coordinator, assessor):
    campaign = coordinator.campaign
    given = [("Pim", FIRST), ("PIM", SECOND), ("Odo", FIRST), ("sons, Pim", FIRST)]
    digests = add_run(campaign, "a_1", [answer(campaign, "per:children", *one) for one in given])
    for digest, verdict in zip(digests, "CCCX", strict=True):
        judge(assessor, digest, verdict)

    lines = ApiClient(coordinator).get("reports/slots.csv").content.decode().splitlines()
    assert "PER,per:children,1,2,2,1,0" in lines


def test_a_small_genre_weighs_more():
    row = genre_row("per:spouse", Counter(newswire=10, web=3), {"newswire": 1000, "web": 300})
    assert [(one.share, one.weighted) for one in row.genres] == [(10 / 13, 0.5), (3 / 13, 0.5)]


def test_shares_are_not_weighted_by_a_corpus_that_lacks_the_documents(
    campaign, documents, assessor
):
    answers = [answer(campaign, "per:children", "Pim", docid) for docid in (FIRST, "eng-WL-1-2")]
    here, missing = add_run(campaign, "a_1", answers)
    judge(assessor, here, "C")
    assert genre_table(campaign, key_fills(campaign)).documents == {"newswire": 2}

    judge(assessor, missing, "C")
    shares = genre_table(campaign, key_fills(campaign)).total.genres
    assert [(one.genre, one.share, one.weighted) for one in shares] == [
        ("newswire", 0.5, None),
        ("web", 0.5, None),
    ]


def test_the_2010_key_gives_the_published_slot_statistics(db, shared):
    actor = new_campaign(year=2010, queries=[])
    import_queries([shared / "kbp/sf2010/queries.xml"], actor=actor)
    import_key(shared / "kbp/sf2010/key.tsv.gz", actor=actor)
    tables = slot_tables(actor.campaign, key_fills(actor.campaign))
    rows = {row.slot: astuple(row)[2:6] for table in tables for row in table.rows}
    # Tables 13 and 14 of the 2010 overview.
    assert rows["per:title"] == (45, 149, 191, 102)
    assert rows["org:top_members/employees"] == (44, 124, 148, 30)
