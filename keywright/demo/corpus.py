"""Writing the demo's documents, and noting where each claim in them stands."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from html import escape
from random import Random
from typing import NamedTuple

from annotator.kbp.records import Span
from keywright.demo import phrases
from keywright.demo.world import BYSTANDERS, CITIES, COUNTRIES, OTHER_BODIES, SUBJECTS, Subject

GENRES = {"newswire": 12, "web": 6, "forum": 4}  # documents about each subject
LOCAL_STORIES = 60
FIRST_DAY = date(2012, 2, 1)
DECOYS = {"city": CITIES, "country": COUNTRIES, "person": BYSTANDERS, "body": OTHER_BODIES}
POSSESSIVES = {"she": "her", "he": "his", "it": "its"}
# As in real text, family matters turn up more on the web than in the news.
PERSONAL = ("per:spouse", "per:children", "per:parents", "per:siblings", "per:alternate_names")


class Claim(NamedTuple):
    """A sentence that offers a filler. `answer` names the true answer; a near miss has none."""

    subject: Subject
    slot: str
    text: str
    answer: str | None
    sentence: str


class Mention(NamedTuple):
    claim: Claim
    span: Span
    entity: Span
    sentence: Span

    @property
    def filler(self) -> str:
        if ":date_" in self.claim.slot:
            return datetime.strptime(f"{self.claim.text} Z", "%B %d, %Y %z").date().isoformat()
        return self.claim.text


@dataclass
class Library:
    documents: dict[str, str] = field(default_factory=dict)
    mentions: list[Mention] = field(default_factory=list)

    def about(self, name: str) -> list[Mention]:
        return [mention for mention in self.mentions if mention.claim.subject.name == name]

    def add(self, docid: str, raw: str, claims: list[Claim]) -> None:
        self.documents[docid] = raw
        for claim in claims:
            start = raw.index(claim.sentence)
            name = claim.subject.name
            # The filler may also be a part of the subject's name.
            without_name = claim.sentence.replace(name, " " * len(name), 1)
            self.mentions.append(
                Mention(
                    claim,
                    span_of(docid, start + without_name.index(claim.text), claim.text),
                    span_of(docid, start + claim.sentence.index(name), name),
                    span_of(docid, start, claim.sentence),
                )
            )


def span_of(docid: str, start: int, text: str) -> Span:
    return Span(docid, start, start + len(text) - 1)


def write_library(chance: Random) -> Library:
    library = Library()
    for subject in SUBJECTS:
        for genre, count in GENRES.items():
            for _ in range(count):
                write_document(library, subject, genre, chance)
    for _ in range(LOCAL_STORIES):
        write_document(library, None, "newswire", chance)
    return library


def claims_about(subject: Subject, genre: str, chance: Random) -> list[Claim]:
    def claim(slot: str, text: str, answer: str | None, pattern: str) -> Claim:
        pronouns = {"they": subject.pronoun, "their": POSSESSIVES[subject.pronoun]}
        sentence = pattern.format(name=subject.name, x=text, **pronouns)
        return Claim(subject, slot, text, answer, sentence)

    answers = subject.answers()
    weights = [0.3 if slot in PERSONAL and genre == "newswire" else 1 for slot, _ in answers]
    chosen = sorted(set(chance.choices(range(len(answers)), weights, k=chance.randint(1, 3))))
    claims = [
        claim(slot, chance.choice(spellings), spellings[0], chance.choice(phrases.FACTS[slot]))
        for slot, spellings in (answers[place] for place in chosen)
    ]
    slot, kind, pattern = chance.choice(phrases.NEAR_MISSES[subject.entity_type])
    decoy = chance.choice(DECOYS[kind])
    if chance.random() < 0.6 and decoy not in subject.facts and decoy not in subject.name:
        claims.append(claim(slot, decoy, None, pattern))
    return claims


def write_document(library: Library, subject: Subject | None, genre: str, chance: Random) -> None:
    day = FIRST_DAY + timedelta(days=chance.randrange(330))
    number = len(library.documents) + 1
    words = {
        "name": subject.name if subject else "",
        "city": chance.choice(CITIES),
        "other": chance.choice(BYSTANDERS),
        "body": chance.choice(OTHER_BODIES),
        "season": chance.choice(phrases.SEASONS),
        "day": f"{day:%A}",
    }
    stories = phrases.STORIES[subject.entity_type] if subject else phrases.LOCAL_NEWS
    title, opening = chance.choice(stories)
    if genre != "newswire":
        title = chance.choice(phrases.BLOG_TITLES if genre == "web" else phrases.THREAD_TITLES)
        opening = chance.choice(phrases.OPENINGS[genre])
    claims = claims_about(subject, genre, chance) if subject else []
    asides = [escape(one.format(**words), False) for one in chance.sample(phrases.ASIDES[genre], 3)]
    middle = [*(claim.sentence for claim in claims), *asides[1:]]
    chance.shuffle(middle)
    title, paragraphs = title.format(**words), [opening.format(**words), *middle, asides[0]]

    if genre == "newswire":
        docid = f"VNS_ENG_{day:%Y%m%d}.{number:04}"
        raw = newswire(docid, title, f"{words['city']}, {day:%B} {day.day}", paragraphs)
    elif genre == "web":
        docid = f"eng-WL-12-{number:06}"
        raw = blog(docid, title, day, chance.choice(phrases.HANDLES), paragraphs)
    else:
        docid = f"demo-eng-DF-12-{number:06}"
        raw = thread(docid, title, day, chance.sample(phrases.HANDLES, 3), paragraphs)
    library.add(docid, raw, claims)


def newswire(docid: str, title: str, dateline: str, paragraphs: list[str]) -> str:
    body = "".join(f"<P>\n{paragraph}\n</P>\n" for paragraph in paragraphs)
    return (
        f'<DOC id="{docid}" type="story">\n<HEADLINE>\n{title}\n</HEADLINE>\n'
        f"<DATELINE>\n{dateline}\n</DATELINE>\n<TEXT>\n{body}</TEXT>\n</DOC>"
    )


def blog(docid: str, title: str, day: date, author: str, paragraphs: list[str]) -> str:
    body = "\n\n".join(paragraphs)
    return (
        f"<DOC>\n<DOCID> {docid} </DOCID>\n<DATETIME> {day}T09:30:00 </DATETIME>\n<BODY>\n"
        f"<HEADLINE>\n{title}\n</HEADLINE>\n<TEXT>\n<POST>\n<POSTER> {author} </POSTER>\n"
        f"{body}\n</POST>\n</TEXT>\n</BODY>\n</DOC>"
    )


def thread(docid: str, title: str, day: date, authors: list[str], paragraphs: list[str]) -> str:
    posts = "".join(
        f'<post author="{authors[place % len(authors)]}" datetime="{day}T{10 + place}:05:00" '
        f'id="p{place + 1}">\n{paragraph}\n</post>\n'
        for place, paragraph in enumerate(paragraphs)
    )
    return f'<doc id="{docid}">\n<headline>\n{title}\n</headline>\n{posts}</doc>'
