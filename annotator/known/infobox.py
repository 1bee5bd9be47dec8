"""From an entry's infobox facts to slot fillers."""

import re
from collections.abc import Iterable, Mapping, Sequence

from annotator.kbp.slots import Slot, canonical_name
from search.kb.records import Fact, field_key
from search.text import collapse

_BIRTH_PLACE = "birth_place place_of_birth"
_DEATH_PLACE = "death_place place_of_death"
_SEAT = "headquarters location"
_BUILT_IN = {
    "per:alternate_names": "birth_name full_name real_name other_names alias nickname",
    "per:date_of_birth": "birth_date date_of_birth",
    "per:country_of_birth": f"country_of_birth {_BIRTH_PLACE}",
    "per:stateorprovince_of_birth": _BIRTH_PLACE,
    "per:city_of_birth": f"city_of_birth {_BIRTH_PLACE}",
    "per:origin": "nationality citizenship ethnicity",
    "per:date_of_death": "death_date date_of_death",
    "per:country_of_death": f"country_of_death {_DEATH_PLACE}",
    "per:stateorprovince_of_death": _DEATH_PLACE,
    "per:city_of_death": f"city_of_death {_DEATH_PLACE}",
    "per:cause_of_death": "death_cause cause_of_death",
    "per:countries_of_residence": "residence",
    "per:statesorprovinces_of_residence": "residence",
    "per:cities_of_residence": "residence",
    "per:schools_attended": "alma_mater education college high_school",
    "per:title": "occupation profession title office rank position",
    "per:employee_of": "employer work_institutions",
    "per:member_of": "party clubs current_club team teams branch",
    "per:religion": "religion",
    "per:spouse": "spouse spouses",
    "per:children": "children",
    "per:parents": "parents father mother",
    "per:siblings": "siblings",
    "per:other_family": "relatives relations",
    "per:charges": "charge conviction criminal_charge",
    "org:alternate_names": "abbreviation native_name former_names nickname full_name",
    "org:political_religious_affiliation": "ideology religious_affiliation denomination",
    "org:top_members_employees": "key_people president chairman ceo leader leader_name principal",
    "org:number_of_employees_members": "num_employees employees num_members staff",
    "org:member_of": "league affiliations",
    "org:subsidiaries": "subsid subsidiaries divisions",
    "org:parents": "parent parent_organization parent_agency",
    "org:founded_by": "founder founders",
    "org:date_founded": "foundation founded established formation formed",
    "org:date_dissolved": "defunct dissolved",
    "org:country_of_headquarters": f"location_country country {_SEAT}",
    "org:stateorprovince_of_headquarters": f"state province {_SEAT}",
    "org:city_of_headquarters": f"location_city city {_SEAT}",
    "org:shareholders": "owner owners",
    "org:website": "website homepage url",
}
_BUILT_IN["per:employee_or_member_of"] = " ".join(
    _BUILT_IN[name] for name in ("per:employee_of", "per:member_of")
)
PLACE_SLOT = re.compile(r":(cit|state|countr)\w+_of_")
_NOTES = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_SHARE_IN_LINKS = 0.6


def built_in_fields(slot: Slot) -> list[str]:
    return (_BUILT_IN.get(slot.name) or _BUILT_IN.get(canonical_name(slot.name), "")).split()


def fillers_from(
    facts: Iterable[Fact], fields: Mapping[Slot, Sequence[str]], infoboxes: Mapping[str, str]
) -> list[tuple[str, str]]:
    """Slot and filler. `infoboxes` gives the infobox class of each entry that a fact links to."""
    slots_of: dict[str, list[Slot]] = {}
    for slot, names in fields.items():
        for key in {field_key(name) for name in names}:
            slots_of.setdefault(key, []).append(slot)
    found: dict[tuple[str, str], None] = {}
    for fact in facts:
        slots = slots_of.get(field_key(fact.field), [])
        levels = {slot: match[1] for slot in slots if (match := PLACE_SLOT.search(slot.name))}
        for slot in slots:
            if slot in levels and len(set(levels.values())) > 1:
                texts = _places(fact, levels[slot], infoboxes)
            else:
                texts = _values(fact, slot)
            found |= {(slot.name, text): None for text in map(_tidy, texts) if text}
    return list(found)


def _tidy(text: str) -> str:
    return collapse(text).strip(" ,;")


def _values(fact: Fact, slot: Slot) -> list[str]:
    text = _NOTES.sub("", fact.text)
    if slot.single:
        return [text]
    linked = [name for name, _ in fact.links if name in text]
    if sum(map(len, linked)) >= _SHARE_IN_LINKS * len(text):
        return linked
    return re.split(r"[\n;,]" if slot.content == "string" else r"[\n;]", text)


def _places(fact: Fact, level: str, infoboxes: Mapping[str, str]) -> list[str]:
    """The parts of `Town, Region, Country` at one level.

    The second of two parts may be a state or a country. Unless its own entry says which, it stays
    with the town.
    """
    known = {name: _level_of(infoboxes[to]) for name, to in fact.links if to in infoboxes}
    found = []
    for line in re.split(r"(?<!,)\n|;", _NOTES.sub("", fact.text)):
        parts = [part for part in map(_tidy, line.split(",")) if part]
        by_position = ["cit"] * len(parts)
        if len(parts) > 2:
            by_position[-2:] = ["state", "countr"]
        levels = [known.get(part) or guess for part, guess in zip(parts, by_position, strict=True)]
        found.append(", ".join(p for p, own in zip(parts, levels, strict=True) if own == level))
    return found


def _level_of(infobox: str) -> str:
    if "country" in infobox.lower():
        return "countr"
    return "state" if re.search(r"(?i)(?<![a-z])(state|province)(?![a-z])", infobox) else ""
