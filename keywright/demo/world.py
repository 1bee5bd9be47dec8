"""An invented world: its people, its organisations and what is true of them."""

from typing import NamedTuple


class Subject(NamedTuple):
    """`facts` has each slot's answers, split by ";". "|" splits the ways to write one answer."""

    name: str
    short: str
    pronoun: str
    facts: str
    known: tuple[str, ...] = ()  # the slots that the knowledge base has an answer for

    @property
    def entity_type(self) -> str:
        return "ORG" if self.pronoun == "it" else "PER"

    def answers(self) -> list[tuple[str, list[str]]]:
        """Each true answer's slot and spellings. The first spelling names it."""
        lines = (line.strip().split(": ") for line in self.facts.strip().splitlines())
        return [
            (f"{self.entity_type.lower()}:{slot}", answer.split("|"))
            for slot, answers in lines
            for answer in answers.split("; ")
        ]

    def known_answers(self) -> list[tuple[str, str]]:
        """The knowledge base has the first answer of each `known` slot."""
        firsts = {slot: spellings[0] for slot, spellings in reversed(self.answers())}
        return [(slot, firsts[slot]) for slot in self.known]


SUBJECTS = (
    Subject(
        "Maren Oskavel",
        "Oskavel",
        "she",
        """
        age: 58
        date_of_birth: March 14, 1954
        city_of_birth: Tarnwick
        origin: Veldran
        cities_of_residence: Port Selwick|Selwick; Ambermouth
        schools_attended: University of Corrowmere|Corrowmere University
        title: chief executive|CEO; naval architect
        employee_or_member_of: Halcyon Tidal Works|Halcyon Tidal; Veldran Engineering Council
        spouse: Teodor Blaskett
        children: Linnea Oskavel|Linnea; Joss Oskavel|Joss
        siblings: Pieter Oskavel
        """,
        known=("per:city_of_birth", "per:schools_attended"),
    ),
    Subject(
        "Halcyon Tidal Works",
        "Halcyon",
        "it",
        """
        alternate_names: HTW
        top_members_employees: Maren Oskavel; Davor Quennell; Sunniva Adeyrin
        number_of_employees_members: 4,200
        subsidiaries: Brinewheel Turbines|Brinewheel; Low Water Cable
        founded_by: Edda Thorncastle
        date_founded: June 2, 1987
        city_of_headquarters: Port Selwick|Selwick
        country_of_headquarters: Veldra
        shareholders: Northmoor Pension Fund
        website: www.halcyontidal.example
        """,
        known=("org:country_of_headquarters",),
    ),
    Subject(
        "Ibrem Castellow",
        "Castellow",
        "he",
        """
        age: 47
        alternate_names: Brem Castellow
        city_of_birth: Dunmarrow
        origin: Ostrean
        cities_of_residence: Kessary
        schools_attended: Kessary School of Law
        title: transport minister|minister of transport; mayor
        employee_or_member_of: Harbour Reform Party|Reform Party
        spouse: Yolande Ferrick
        parents: Anselm Castellow; Ruta Castellow
        charges: bribery; perjury
        """,
        known=("per:title",),
    ),
    Subject(
        "Odile Branthwick",
        "Branthwick",
        "she",
        """
        date_of_birth: October 9, 1928
        city_of_birth: Ambermouth
        date_of_death: January 21, 2012
        city_of_death: Lindenfall
        cause_of_death: pneumonia
        title: cellist; composer; conductor
        schools_attended: Ambermouth Conservatory
        employee_or_member_of: Lindenfall Philharmonic|Philharmonic
        spouse: Casimir Holt
        children: Wren Holt; Tobiah Holt|Toby Holt
        """,
        known=("per:date_of_birth", "per:spouse"),
    ),
    Subject(
        "Lindenfall Philharmonic",
        "the Philharmonic",
        "it",
        """
        alternate_names: Lindenfall Phil
        top_members_employees: Corin Vashti; Annike Droste
        number_of_employees_members: 96
        member_of: League of Coastal Orchestras
        subsidiaries: Lindenfall Youth Strings
        founded_by: Gregor Amsalt
        date_founded: September 30, 1911
        city_of_headquarters: Lindenfall
        """,
    ),
    Subject(
        "Tamsin Okoreve",
        "Okoreve",
        "she",
        """
        age: 26
        alternate_names: Tam Okoreve
        city_of_birth: Saltreach
        origin: Ilmarish
        cities_of_residence: Dunmarrow; Saltreach
        schools_attended: Saltreach Polytechnic
        title: goalkeeper; captain
        employee_or_member_of: Dunmarrow Rovers|Rovers; Saltreach Athletic
        parents: Benedek Okoreve
        siblings: Nia Okoreve|Nia; Calder Okoreve
        """,
    ),
    Subject(
        "Greywater Rail",
        "Greywater",
        "it",
        """
        alternate_names: GWR Ostrea; Greywater Railway Company
        top_members_employees: Fenwick Adair; Liesl Marchetto
        number_of_employees_members: 11,500
        parents: Tollan Holdings|Tollan
        subsidiaries: Greywater Freight; Nightjar Sleepers|Nightjar
        date_founded: April 17, 1962
        city_of_headquarters: Kessary
        country_of_headquarters: Ostrea
        website: www.greywater.example
        """,
        known=("org:parents", "org:city_of_headquarters"),
    ),
    Subject(
        "Ruben Szalaine",
        "Szalaine",
        "he",
        """
        age: 63
        date_of_birth: July 5, 1949
        city_of_birth: Kessary
        cities_of_residence: Corrowmere
        schools_attended: University of Corrowmere|Corrowmere University; Tarnwick Medical School
        title: virologist; professor
        employee_or_member_of: Wrenfield Institute; Veldran Academy of Sciences
        spouse: Ingrith Szalaine|Ingrith
        children: Mateo Szalaine
        """,
    ),
    Subject(
        "Wrenfield Institute",
        "Wrenfield",
        "it",
        """
        alternate_names: Wrenfield Laboratories
        top_members_employees: Ruben Szalaine; Halima Voskuil
        number_of_employees_members: 640
        parents: University of Corrowmere|Corrowmere University
        member_of: Open Vaccine Alliance
        founded_by: Agathe Wrenfield; Lucan Wrenfield
        date_founded: February 11, 1948
        city_of_headquarters: Corrowmere
        """,
        known=("org:founded_by",),
    ),
    Subject(
        "Zoë Marrable",
        "Marrable",
        "she",
        """
        age: 41
        alternate_names: Z. K. Marrable
        city_of_birth: Lindenfall
        cities_of_residence: Tarnwick; Port Selwick|Selwick
        schools_attended: Ambermouth College
        title: novelist; columnist
        employee_or_member_of: Selwick Courier|Courier
        spouse: Anouk Delacourt
        siblings: Émile Marrable
        """,
    ),
    Subject(
        "Orchard Growers Union",
        "the union",
        "it",
        """
        alternate_names: OGU
        top_members_employees: Bastian Ferrow; Noor Halvane
        number_of_employees_members: 18,000
        members: Tarnwick Cider Cooperative; Upland Pear Society
        member_of: Ilmar Farm Federation
        founded_by: Hester Coyle
        city_of_headquarters: Saltreach
        country_of_headquarters: Ilmar
        """,
    ),
    Subject(
        "Davor Quennell",
        "Quennell",
        "he",
        """
        age: 52
        city_of_birth: Ambermouth
        origin: Veldran
        cities_of_residence: Port Selwick|Selwick
        schools_attended: Kessary Business School
        title: finance director; accountant
        employee_or_member_of: Halcyon Tidal Works|Halcyon Tidal; Tollan Holdings|Tollan
        children: Isaude Quennell
        charges: insider trading
        """,
    ),
)

CITIES = (
    *("Port Selwick", "Tarnwick", "Ambermouth", "Corrowmere"),
    *("Kessary", "Dunmarrow", "Lindenfall", "Saltreach"),
)
COUNTRIES = ("Veldra", "Ostrea", "Ilmar")
BYSTANDERS = (
    *("Alba Renshawe", "Piet Lomarch", "Greta Sollander", "Osric Vane", "Mirela Tasker"),
    *("Hollis Penhallow", "Juno Abernay", "Stellan Crewe", "Ottilie Varga", "Emeric Dunlow"),
)
OTHER_BODIES = (
    *("Marlin Bank", "Copperline Mutual", "Estuary Trust", "Foxglove Press"),
    *("Upland Water Board", "Bellwether Shipping", "Three Rivers Chamber of Trade"),
)
