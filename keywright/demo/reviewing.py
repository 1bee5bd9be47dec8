"""The simulated coordinator's care for quality: a test, decisions and a guideline."""

from annotator.campaigns.models import Member
from annotator.kbp.records import CORRECT, INEXACT, REDUNDANT, WRONG
from annotator.slots.actions import edit_guideline
from annotator.slots.guidelines import Wording, guide_for
from assessment.pool.items import find_item
from assessment.qualification import actions as qualification
from assessment.qualification.models import Attempt
from assessment.review.decisions import decide
from assessment.review.docket import docket_of
from keywright.demo.cast import Player
from keywright.demo.judging import Judging

TEST_SIZE = 12
# For each right verdict, the reasons to give and the category of the error behind the case.
RULINGS = {
    CORRECT: (
        ("The sentence says so directly.", "overlooked"),
        ("Stated plainly; the other verdict looks like a slip.", "slip"),
    ),
    WRONG: (
        ("The document does not say this of the entity.", "unstated"),
        ("One could guess it, but the text does not state it.", "inference"),
        ("The sentence is about another relation.", "slot"),
    ),
    INEXACT: (("The filler takes in a word too many.", "extent"),),
    REDUNDANT: (("The knowledge base has this answer.", "known"),),
}


def hold_test(judging: Judging, players: list[Player], coordinator: Member) -> None:
    """The first player made the judgments that it rests on. Whoever fails is let in anyway."""
    expert, *others = players
    qualification.set_test(TEST_SIZE, actor=coordinator)
    qualification.set_gold(0.1, 20, actor=coordinator)
    qualification.waive_test(expert.member.user.username, actor=coordinator)
    for player in others:
        member = player.member
        qualification.start_test(actor=member)
        judging.sit(player._replace(care=1) if player.care > 0.9 else player, TEST_SIZE)
        qualification.hand_in_test(actor=member, now=judging.calendar.wait(60))
        if qualification.attempts_of(member).filter(state=Attempt.State.FAILED).exists():
            qualification.waive_test(member.user.username, actor=coordinator)


def decide_cases(judging: Judging, most: int, coordinator: Member) -> None:
    waiting = docket_of(coordinator.campaign).waiting()
    for digest in [key for key, cause in waiting.items() if cause == "dispute"][:most]:
        verdict, _ = judging.truth.of(find_item(coordinator.campaign, digest))
        reason, category = judging.chance.choice(RULINGS[verdict])
        now = judging.calendar.wait(90)
        decide(digest, {"verdict": verdict}, reason, category=category, actor=coordinator, now=now)
    judging.calendar.date_events()


def sharpen_guideline(coordinator: Member) -> None:
    slot = "org:top_members_employees"
    guide = guide_for(coordinator.campaign, slot)
    text = f"{guide.text} Speaking for it is not leading it."
    wording = Wording(text, guide.examples, guide.counterexamples, guide.cues)
    edit_guideline(slot, wording, note="Spokespeople were being accepted.", actor=coordinator)
