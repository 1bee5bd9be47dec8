"""Reading a table of people, as a spreadsheet saves it or as someone pastes it."""

import csv
import io
import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.core.validators import validate_email

from annotator.campaigns.models import Role
from core.faults import BadInput, Fault, Refused

MAX_BYTES = 1024 * 1024
MAX_PEOPLE = 1000
SEPARATORS = "\t;,|"
HEADINGS = {
    "name": ("name", "fullname", "person", "displayname"),
    "first": ("first", "firstname", "givenname", "forename"),
    "last": ("last", "lastname", "surname", "familyname"),
    "email": ("email", "mail", "emailaddress"),
    "roles": ("role", "roles"),
    "site": ("site", "team", "organisation", "organization", "affiliation", "institution"),
    **{str(role): (role,) for role in Role},
}
COLUMNS = {spelling: column for column, spellings in HEADINGS.items() for spelling in spellings}
UNHEADED = re.compile(r"((?P<name>[^\t@]+)\t)?(?P<email>[^\t@]+@[^\t@]+)(\t(?P<site>[^\t@]+))?")
TICKED = ("x", "y", "yes", "true", "1", "✓", "✔")
UNTICKED = ("", "-", "n", "no", "false", "0")


class Invitee(NamedTuple):
    name: str
    email: str
    roles: Collection[Role]
    site: str = ""

    def check(self) -> None:
        if not self.name and not self.email:
            raise Refused("Give a name or an email address.")
        if not self.roles:
            raise Refused("Give at least one role: annotator, assessor or coordinator.")
        for field, most in (("name", 150), ("email", 254), ("site", 100)):
            if len(getattr(self, field)) > most:
                raise Refused(f"The {field} is longer than {most} characters.")
        try:
            if self.email:
                validate_email(self.email)
        except ValidationError:
            raise Refused(f"“{self.email}” is not an email address.") from None


Line = tuple[int, list[str]]


def refusal(file: str, cause: str, line: int | None = None) -> BadInput:
    return BadInput([Fault(file, line, cause)])


def table_text(content: bytes, file: str) -> str:
    if len(content) > MAX_BYTES:
        raise refusal(file, "is larger than the limit of 1 MB")
    advice = "Save it as CSV UTF-8, or paste its cells"
    if b"\0" in content:
        raise refusal(file, f"is a workbook or UTF-16, not plain text. {advice}")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise refusal(file, f"is not UTF-8. {advice}", line) from error


def read_people(text: str, file: str, roles: Collection[Role] = ()) -> list[Invitee]:
    """`roles` are for the rows that name none."""
    header, lines = split_table(text, file)
    if not lines:
        raise refusal(file, "lists nobody")
    if len(lines) > MAX_PEOPLE:
        raise refusal(file, f"lists more than the limit of {MAX_PEOPLE:,} people")
    people, faults, first_lines = [], [], dict[str, int]()
    for number, cells in lines:
        try:
            person = invitee_of(under(header, cells) if header else by_content(cells), roles)
            who = (person.email or person.name).casefold()
            if first_lines.setdefault(who, number) != number:
                raise Refused(f"{person.email or person.name} is also on line {first_lines[who]}.")
            people.append(person)
        except Refused as cause:
            faults.append(Fault(file, number, str(cause)))
    if faults:
        raise BadInput(faults)
    return people


def split_table(text: str, file: str) -> tuple[list[str], list[Line]]:
    """The columns that the header names, if there is one, and the lines below it."""
    readings = [filled_lines(text, separator, file) for separator in SEPARATORS]
    headers = [
        (columns, lines[place + 1 :])
        for lines in readings
        for place, (_, cells) in enumerate(lines[:20])
        if {"name", "first", "email"} & set(columns := columns_of(cells))
    ]
    if headers:
        header, lines = max(headers, key=lambda found: sum(map(bool, found[0])))
        return header, [line for line in lines if columns_of(line[1]) != header]
    return [], max(readings, key=lambda lines: sum(len(cells) > 1 for _, cells in lines))


def filled_lines(text: str, separator: str, file: str) -> list[Line]:
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
    try:
        lines = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
    except csv.Error as error:
        raise refusal(file, f"cannot be read as a table: {error}", reader.line_num) from error
    # A comment has one cell. A header may begin with a column named #.
    return [
        (number, cells)
        for number, cells in lines
        if any(cells[1:]) or (any(cells) and not cells[0].startswith("#"))
    ]


def columns_of(cells: Sequence[str]) -> list[str]:
    return [COLUMNS.get(re.sub("[^a-z]", "", cell.lower()), "") for cell in cells]


def under(header: Sequence[str], cells: Sequence[str]) -> dict[str, str]:
    if any(cells[len(header) :]):
        raise Refused("There are more cells than headings. Quote a cell that holds the separator.")
    return dict(zip(header, cells, strict=False))


def by_content(cells: Sequence[str]) -> dict[str, str]:
    """With no header, the name comes before the address and the site after it."""
    roles = [cell for cell in cells if cell and set(role_words(cell)) <= set(Role)]
    others = "\t".join(cell for cell in cells if cell and cell not in roles)
    found = UNHEADED.fullmatch(others)
    if not found:
        raise Refused(
            "Give each person a line with one email address, "
            "or add a header row: name, email, roles, site."
        )
    return found.groupdict("") | {"roles": " ".join(roles)}


def role_words(cell: str) -> list[str]:
    return [word.removesuffix("s") for word in re.findall(r"\w+", cell.lower()) if word != "and"]


def invitee_of(cells: dict[str, str], default_roles: Collection[Role]) -> Invitee:
    words = role_words(cells.get("roles", ""))
    if unknown := [word for word in words if word not in set(Role)]:
        raise Refused(f"“{unknown[0]}” is not a role. Use annotator, assessor or coordinator.")
    for role in Role:
        mark = cells.get(role, "").lower()
        if mark in TICKED:
            words.append(role)
        elif mark not in UNTICKED:
            raise Refused(f"Write yes or no under {role}, not “{mark}”.")
    name, email = "", cells.get("email", "").removeprefix("mailto:")
    if email.endswith(">"):
        name, _, email = (part.strip(' "') for part in email[:-1].rpartition("<"))
    parts = filter(None, (cells.get("first"), cells.get("name"), cells.get("last")))
    roles = [role for role in Role if role in (words or default_roles)]
    person = Invitee(" ".join(parts) or name, email, roles, cells.get("site", ""))
    person.check()
    return person
