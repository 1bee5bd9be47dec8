"""Events in words. Each phrase follows the name of whoever did it."""

import re
from collections.abc import Mapping
from typing import Any

from annotator.kits.models import Ending
from assessment.pool.models import VERDICT_NAMES
from core.templatetags.figures import duration

PHRASES = {
    "budget.lifted": "lifted the judging budget",
    "budget.set": "set a budget of {budget:,} judged items",
    "campaign.changed": "changed the settings",
    "campaign.created": "created the campaign {name}",
    "case.decided": "decided “{title}” as {outcome}",
    "case.tagged": "tagged the error in “{title}”",
    "classes.confirmed": "confirmed the classes of {slot}",
    "class.renamed": "renamed the class “{before}” to “{label}”",
    "corpus.imported": "added {added:,} documents",
    "fact.added": "entered “{text}” as a known {slot} of {query}",
    "fact.removed": "removed “{text}” as a known {slot} of {query}",
    "fill.added": "marked “{filler}” as {slot} in {kit}",
    "fill.changed": "changed a fill to “{filler}” as {slot} in {kit}",
    "fill.removed": "removed “{filler}” as {slot} from {kit}",
    "fill.restored": "restored “{filler}” as {slot} in {kit}",
    "gold.set": "mixed {size:,} gold items into {share:.0%} of the work",
    "guideline.changed": "wrote version {version} of the guideline for {slot}",
    "invitation.accepted": "joined by the invitation for {invited}",
    "invitation.renewed": "made a new invitation link for {person}",
    "invitation.withdrawn": "withdrew the invitation for {person}",
    "item.skipped": "skipped “{filler}” as {slot}",
    "judgment.recorded": "judged “{filler}” {verdict} as {slot}",
    "judgment.revised": "revised “{filler}” to {verdict} as {slot}",
    "judgment.undone": "took back the judgment of “{filler}” as {slot}",
    "judgments.sent_back": "sent {judgments:,} judgments of {slot} back to the queue",
    "kb.imported": "added {added:,} knowledge base entries",
    "key.imported": "imported {added:,} judgments as those of {assessor}",
    "kit.extended": "added {seconds} to {kit}",
    "kit.finished": "finished {kit} after {seconds}",
    "kit.paused": "paused {kit} after {seconds}",
    "kit.reassigned": "handed {kit} on to {person}",
    "kit.reopened": "reopened {kit}",
    "kit.started": "started {kit}",
    "kit.withdrawn": "withdrew the kit of {person} for {query}",
    "kits.assigned": "handed out {kits:,} kits to {people}",
    "link.saved": "linked {query} to {link} in {kit}",
    "member.changed": "set the roles of {person} to {roles}",
    "order.chosen": "chose the order “{order}”",
    "overlap.changed": "set {share:.0%} of the pool to be judged by {assessors} people",
    "people.invited": "invited {people}",
    "queries.added": "added {count:,} queries",
    "release.created": "released {name}, with {rows:,} rows",
    "run.pooled": "pooled version {version} of the run {run}, with {responses:,} responses",
    "run.restored": "restored the run {run}",
    "run.withdrawn": "withdrew the run {run}",
    "sample.drawn": "drew {items:,} items for review",
    "slot.no_answer": "changed the no-answer mark of {slot} in {kit}",
    "test.failed": "failed the qualification test with {right} of {total}",
    "test.passed": "passed the qualification test with {right} of {total}",
    "test.retry_allowed": "let {person} take the test again",
    "test.set": "set a test of {size} items with a pass mark of {pass_mark:.0%}",
    "test.started": "started the qualification test",
    "test.waived": "waived the test for {person}",
}
# Row numbers and offsets, which the API still gives.
UNSHOWN = {"judgment", "fill", "span", "justification", "case", "to"}
USUAL = {("purpose", "production"), ("practice", "no"), ("ending", "Finished")}
ONE_IN_PLURAL = re.compile(r"(?<= )1 (kit|document|judgment|item|row|response)s\b")
MOST_LISTED = 8


class Fields(dict[str, Any]):
    """Remembers which fields a phrase has used, so that the details can give the rest."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        super().__init__(fields)
        self.used: set[str] = set()

    def __getitem__(self, name: str) -> Any:
        self.used.add(name)
        return super().__getitem__(name)


def readable(name: str, value: Any, kits: Mapping[int, str]) -> Any:
    if name == "kit":
        return kits.get(value, "a kit that was later withdrawn")
    if name.endswith("seconds"):
        return duration(value)
    if name == "ending":
        return dict(Ending.choices).get(value, value)
    if name == "verdict":
        return VERDICT_NAMES.get(value, value)
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        more = f" and {len(value) - MOST_LISTED:,} more" if len(value) > MOST_LISTED else ""
        return (", ".join(map(str, value[:MOST_LISTED])) or "none") + more
    return value


def worded(kind: str, data: Mapping[str, Any], kits: Mapping[int, str]) -> tuple[str, str]:
    """The phrase, and the details that it leaves out. `kits` describes kits by id."""
    fields = Fields({name: readable(name, value, kits) for name, value in data.items()})
    try:
        phrase = ONE_IN_PLURAL.sub(r"1 \1", PHRASES[kind].format_map(fields))
    except (KeyError, ValueError, TypeError):
        # Events outlive the code that wrote them, so their fields may not fit the phrase.
        # A kind is named noun.verb, which reads well enough the other way round.
        fields.used.clear()
        noun, _, verb = kind.replace("_", " ").partition(".")
        phrase = f"{verb} {noun if noun.endswith('s') else f'the {noun}'}"
    details = [
        f"{name.removesuffix('_seconds').replace('_', ' ')}: {value}"
        for name, value in fields.items()
        if name not in fields.used | UNSHOWN
        and value not in ("", None)
        and (name, str(value)) not in USUAL
    ]
    return phrase, "; ".join(details)
