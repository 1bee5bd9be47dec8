"""The slot inventories, and each year's spelling of them."""

from dataclasses import dataclass, replace
from typing import Literal

Content = Literal["name", "value", "string"]

ENTITY_TYPES = ("PER", "ORG")

_SPELLINGS_2010 = {
    "org:date_founded": "org:founded",
    "org:date_dissolved": "org:dissolved",
    "org:top_members_employees": "org:top_members/employees",
    "org:number_of_employees_members": "org:number_of_employees/members",
    "org:political_religious_affiliation": "org:political/religious_affiliation",
    "per:statesorprovinces_of_residence": "per:stateorprovinces_of_residence",
}
_SPELLINGS_2009 = _SPELLINGS_2010 | {
    "per:countries_of_residence": "per:countries_of_residences",
    "per:statesorprovinces_of_residence": "per:stateorprovinces_of_residences",
    "per:cities_of_residence": "per:cities_of_residences",
}
_MERGED_IN_2013 = "per:employee_or_member_of"
_APART_UNTIL_2012 = ("per:employee_of", "per:member_of")
_CANONICAL_NAMES = {
    **dict.fromkeys(_APART_UNTIL_2012, _MERGED_IN_2013),
    **{old: new for new, old in (*_SPELLINGS_2010.items(), *_SPELLINGS_2009.items())},
}
_READABLE = {
    "stateorprovince": "state or province",
    "statesorprovinces": "states or provinces",
    "members_employees": "members or employees",
    "employees_members": "employees or members",
    "political_religious": "political or religious",
    "_": " ",
}


@dataclass(frozen=True)
class Slot:
    name: str
    entity_type: str
    single: bool
    content: Content = "name"
    is_date: bool = False

    @property
    def label(self) -> str:
        return slot_label(self.name)


def slot_label(name: str) -> str:
    """'City of birth' for per:city_of_birth."""
    words = (name if name in _APART_UNTIL_2012 else canonical_name(name)).split(":", 1)[-1]
    for spelled, readable in _READABLE.items():
        words = words.replace(spelled, readable)
    return words[:1].upper() + words[1:]


def canonical_name(name: str) -> str:
    """The 2014 name of any year's slot. A campaign's own slots keep their names."""
    return _CANONICAL_NAMES.get(name, name)


def _one(name: str, content: Content = "name") -> Slot:
    return Slot(name, name[:3].upper(), True, content, is_date=":date_" in name)


def _list(name: str, content: Content = "name") -> Slot:
    return Slot(name, name[:3].upper(), False, content)


SLOTS_2013 = (
    _list("per:alternate_names"),
    _one("per:date_of_birth", "value"),
    _one("per:age", "value"),
    _one("per:country_of_birth"),
    _one("per:stateorprovince_of_birth"),
    _one("per:city_of_birth"),
    _list("per:origin"),
    _one("per:date_of_death", "value"),
    _one("per:country_of_death"),
    _one("per:stateorprovince_of_death"),
    _one("per:city_of_death"),
    _one("per:cause_of_death", "string"),
    _list("per:countries_of_residence"),
    _list("per:statesorprovinces_of_residence"),
    _list("per:cities_of_residence"),
    _list("per:schools_attended"),
    _list("per:title", "string"),
    _list(_MERGED_IN_2013),
    # The 2014 paper makes this a list. The official scorers take one answer.
    _one("per:religion", "string"),
    _list("per:spouse"),
    _list("per:children"),
    _list("per:parents"),
    _list("per:siblings"),
    _list("per:other_family"),
    _list("per:charges", "string"),
    _list("org:alternate_names"),
    _list("org:political_religious_affiliation"),
    _list("org:top_members_employees"),
    _one("org:number_of_employees_members", "value"),
    _list("org:members"),
    _list("org:member_of"),
    _list("org:subsidiaries"),
    _list("org:parents"),
    _list("org:founded_by"),
    _one("org:date_founded", "value"),
    _one("org:date_dissolved", "value"),
    _one("org:country_of_headquarters"),
    _one("org:stateorprovince_of_headquarters"),
    _one("org:city_of_headquarters"),
    _list("org:shareholders"),
    _one("org:website", "string"),
)
SLOTS_2012 = tuple(
    replace(slot, name=name)
    for slot in SLOTS_2013
    for name in (_APART_UNTIL_2012 if slot.name == _MERGED_IN_2013 else (slot.name,))
)


def _respelled(spellings: dict[str, str]) -> tuple[Slot, ...]:
    return tuple(replace(slot, name=spellings.get(slot.name, slot.name)) for slot in SLOTS_2012)


SLOTS_2010 = _respelled(_SPELLINGS_2010)
SLOTS_2009 = _respelled(_SPELLINGS_2009)
