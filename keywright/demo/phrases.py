"""The sentences that the demo's documents are made of.

{name} is the subject, {they} and {their} its pronouns, and {x} the filler.
"""

FACTS = {
    "per:age": (
        "{name}, {x}, has shown no sign of slowing down.",
        "At {x}, {name} says {they} has no plans to step back.",
    ),
    "per:alternate_names": (
        "{name} is better known to many as {x}.",
        "Old programmes list {name} as {x}.",
    ),
    "per:date_of_birth": ("{name} was born on {x}.", "Born on {x}, {name} grew up by the water."),
    "per:city_of_birth": (
        "{name} was born in {x} and left at eighteen.",
        "A native of {x}, {name} still returns most summers.",
    ),
    "per:origin": ("{name} is {x} by birth.", "{name} has often spoken of being {x}."),
    "per:date_of_death": (
        "{name} died on {x}.",
        "The death of {name} on {x} was announced by the family.",
    ),
    "per:city_of_death": (
        "{name} died at a hospital in {x}.",
        "{name} passed away in {x}, with {their} family present.",
    ),
    "per:cause_of_death": (
        "{name} died of {x} after a short illness.",
        "Doctors said that {x} caused the death of {name}.",
    ),
    "per:cities_of_residence": (
        "{name} has lived in {x} for several years.",
        "{name} spoke from {their} home in {x}.",
        "Neighbours of {name} in {x} describe a quiet household.",
    ),
    "per:schools_attended": (
        "{name} studied at {x}.",
        "A graduate of {x}, {name} later funded a scholarship there.",
    ),
    "per:title": (
        "{name} made {their} name as {x}.",
        "As {x}, {name} was known for long hours.",
        "Few expected {name} to last as {x}.",
    ),
    "per:employee_or_member_of": (
        "{name} joined {x} more than a decade ago.",
        "Colleagues of {name} at {x} were not surprised.",
        "{name} spent {their} busiest years with {x}.",
    ),
    "per:spouse": (
        "{name} married {x} in a small ceremony.",
        "{name} and {x} were married for many years before either spoke of it.",
    ),
    "per:children": (
        "{name} raised {their} child {x} largely out of the public eye.",
        "{x}, a child of {name}, declined to comment.",
    ),
    "per:parents": (
        "{name} credits {their} parent {x} with an early love of argument.",
        "{name} was born to {x}, a schoolteacher.",
    ),
    "per:siblings": (
        "{name} grew up sharing a bicycle with {their} sibling {x}.",
        "{x}, a younger sibling of {name}, runs a bakery.",
    ),
    "per:charges": (
        "Prosecutors have charged {name} with {x}.",
        "{name} denies the charge of {x}.",
    ),
    "org:alternate_names": (
        "{name}, also known as {x}, published its accounts.",
        "Most locals simply call {name} {x}.",
    ),
    "org:top_members_employees": (
        "{x}, a director of {name}, welcomed the news.",
        "{name} named {x} to its executive board.",
        "“We are ready,” said {x}, who helps to lead {name}.",
    ),
    "org:number_of_employees_members": (
        "{name} has {x} people on its books.",
        "Some {x} people belong to {name}.",
    ),
    "org:members": (
        "{x} has been a member of {name} from the start.",
        "{name} admitted {x} as a member.",
    ),
    "org:member_of": ("{name} is a member of the {x}.", "{name} pays its dues to the {x}."),
    "org:subsidiaries": ("{name} owns {x} outright.", "{x}, a unit of {name}, had a better year."),
    "org:parents": ("{name} is part of {x}.", "{x}, which controls {name}, would not comment."),
    "org:founded_by": ("{name} was founded by {x}.", "{x} started {name} in a borrowed office."),
    "org:date_founded": (
        "{name} was established on {x}.",
        "The charter of {name} was signed on {x}.",
    ),
    "org:city_of_headquarters": (
        "{name} is based in {x}.",
        "Staff gathered at the {x} head office of {name}.",
    ),
    "org:country_of_headquarters": (
        "{name} has its headquarters in {x}.",
        "{name} is run from {x}.",
    ),
    "org:shareholders": ("{x} holds a ninth of the shares in {name}.",),
    "org:website": ("{name} has posted the details at {x}.",),
}

# What a careless reader takes for a fact: slot, the kind of {x}, sentence.
NEAR_MISSES = {
    "PER": (
        ("per:cities_of_residence", "city", "{name} visited {x} for two days last spring."),
        ("per:city_of_birth", "city", "The idea was born in {x}, {name} said."),
        (
            "per:countries_of_residence",
            "country",
            "{name} has never lived in {x}, despite the rumours.",
        ),
        ("per:spouse", "person", "{name} was a guest at the wedding of {x}."),
        ("per:children", "person", "{name} thanked {x}, the child of an old friend."),
        ("per:employee_or_member_of", "body", "{name} turned down an offer from {x}."),
        ("per:schools_attended", "body", "{name} gave a lecture to students hosted by {x}."),
    ),
    "ORG": (
        ("org:city_of_headquarters", "city", "{name} held its annual meeting in {x}."),
        ("org:country_of_headquarters", "country", "{name} hopes to open an office in {x}."),
        ("org:top_members_employees", "person", "{x}, a spokesperson for {name}, gave no figures."),
        ("org:founded_by", "person", "{x} found the {name} archive in a cellar."),
        ("org:subsidiaries", "body", "{name} dropped its plan to buy {x}."),
        ("org:parents", "body", "{name} borrowed heavily from {x}."),
    ),
}

# A headline, and the opening that goes with it.
STORIES = {
    "PER": (
        (
            "{name} to speak in {city}",
            "{name} will open the {season} forum in {city}, organisers said on {day}.",
        ),
        (
            "{city} honours {name}",
            "The council of {city} voted on {day} to name a footbridge after {name}.",
        ),
        (
            "New biography of {name} divides readers",
            "A book about {name} went on sale on {day} and at once drew complaints from {other}.",
        ),
        (
            "Letters of {name} go on show",
            "A library in {city} put forty letters by {name} on display on {day}.",
        ),
        (
            "Film about {name} finds a backer",
            "{body} agreed on {day} to pay for a documentary about {name}.",
        ),
        (
            "Portrait of {name} sold",
            "A portrait of {name} fetched twice its estimate at an auction in {city} on {day}.",
        ),
    ),
    "ORG": (
        (
            "{name} reports a steady {season}",
            "{name} said on {day} that its income had held up through the {season}.",
        ),
        (
            "{name} signs deal with {body}",
            "{name} and {body} agreed on {day} to share a training centre in {city}.",
        ),
        (
            "Pay talks resume at {name}",
            "Talks over pay at {name} began again on {day} after a week's pause.",
        ),
        (
            "Auditors question {name}",
            "Auditors asked {name} on {day} to explain a late change to its accounts.",
        ),
        ("{name} opens its doors", "Hundreds queued on {day} for a rare open day at {name}."),
        (
            "Storm disrupts {name}",
            "High winds around {city} forced {name} to cancel its plans on {day}.",
        ),
    ),
}
LOCAL_NEWS = (
    (
        "Ferry fares rise in {city}",
        "Ferry fares in {city} will rise in the {season}, the harbour office said on {day}.",
    ),
    (
        "{body} moves to {city}",
        "{body} said on {day} that it would move two hundred jobs to {city}.",
    ),
    (
        "Floods close roads near {city}",
        "Rain closed the coast road north of {city} on {day}, and {other} urged drivers to wait.",
    ),
    ("{other} wins {city} seat", "{other} won a council seat in {city} on {day} by eleven votes."),
    (
        "Market hall reopens in {city}",
        "The market hall of {city} reopened on {day} with a new glass roof.",
    ),
)
BLOG_TITLES = (
    "Notes on {name}",
    "What I learned about {name}",
    "{name}, revisited",
    "A {season} with {name}",
)
THREAD_TITLES = (
    "Anyone know about {name}?",
    "{name}: facts only, please",
    "Quiz night question on {name}",
)

OPENINGS = {
    "web": (
        "I spent a wet {day} in the {city} library reading about {name}, and took notes.",
        "Several of you have asked me to write about {name}, so here goes.",
        "My neighbour {other} will not stop talking about {name}, and now I see why.",
    ),
    "forum": (
        "We got into an argument about {name} on {day}. Who has the facts?",
        "I am writing a piece on {name} for our {city} newsletter and could use some help.",
        "Saw something on {name} in the paper and I am curious.",
    ),
}
ASIDES = {
    "newswire": (
        "“It has been a long {season},” said {other}, who follows the matter for {body}.",
        "Officials in {city} said that a decision was expected within weeks.",
        "{body} put the cost at about three million crowns.",
        "A similar plan in {city} was dropped two years ago for lack of money.",
        "“Nobody should be surprised,” {other} told reporters.",
        "Opinion in {city} is divided, a survey for {body} found.",
        "Further details are due on {day}.",
    ),
    "web": (
        "None of this was in the papers at the time, as far as I can tell.",
        "I may have a date or two wrong, so do write in.",
        "The café across the road in {city} does a fine plum cake, by the way.",
        "Next week: the strange history of {body}.",
        "Thanks to {other} for the loan of a box of cuttings.",
    ),
    "forum": (
        "Source? That is not what I heard in {city}.",
        "Thanks, that settles it. I owe {other} a drink 🍺",
        "Off topic, but is the {city} road open again?",
        "lol, I had no idea. Bookmarking this.",
        "My aunt worked at {body} & says the same.",
    ),
}
HANDLES = ("tidewatcher", "old_signalman", "plumcake", "kessary_kid", "marginalia", "seventh_oar")
SEASONS = ("spring", "summer", "autumn", "winter")
