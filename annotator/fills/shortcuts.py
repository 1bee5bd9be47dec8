"""The key that fills each slot. It is the same in every kit and year, so that hands learn it."""

from collections.abc import Sequence

from annotator.kbp.slots import canonical_name

# The desk keeps j, k and n for moving about.
LETTERS = "abcdefghilmopqrstuvwxyz"
SHORTCUTS = {
    "per:alternate_names": "a",
    "per:date_of_birth": "b",
    "per:age": "g",
    "per:country_of_birth": "1",
    "per:stateorprovince_of_birth": "2",
    "per:city_of_birth": "3",
    "per:origin": "o",
    "per:date_of_death": "d",
    "per:country_of_death": "4",
    "per:stateorprovince_of_death": "5",
    "per:city_of_death": "6",
    "per:cause_of_death": "x",
    "per:countries_of_residence": "7",
    "per:statesorprovinces_of_residence": "8",
    "per:cities_of_residence": "9",
    "per:schools_attended": "u",
    "per:title": "t",
    "per:employee_or_member_of": "e",
    "per:member_of": "m",
    "per:religion": "r",
    "per:spouse": "s",
    "per:children": "c",
    "per:parents": "p",
    "per:siblings": "i",
    "per:other_family": "f",
    "per:charges": "h",
    "org:alternate_names": "a",
    "org:political_religious_affiliation": "r",
    "org:top_members_employees": "t",
    "org:number_of_employees_members": "e",
    "org:members": "i",
    "org:member_of": "m",
    "org:subsidiaries": "s",
    "org:parents": "p",
    "org:founded_by": "f",
    "org:date_founded": "b",
    "org:date_dissolved": "d",
    "org:country_of_headquarters": "1",
    "org:stateorprovince_of_headquarters": "2",
    "org:city_of_headquarters": "3",
    "org:shareholders": "h",
    "org:website": "w",
}
SPARE = [*"vwyzqcguxml", *(f"Shift+{letter}" for letter in LETTERS)]


def shortcuts_for(slots: Sequence[str]) -> dict[str, str]:
    """Surprise slots get the keys that are left, for as long as there are any."""
    keys = {slot: SHORTCUTS.get(slot) or SHORTCUTS.get(canonical_name(slot), "") for slot in slots}
    spare = (key for key in SPARE if key not in keys.values())
    return {slot: key or next(spare, "") for slot, key in keys.items()}
