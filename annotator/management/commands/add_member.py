from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from annotator.campaigns.access import campaign_named, operator
from annotator.campaigns.actions import set_roles
from annotator.campaigns.models import Member, Role
from core.commands import DatabaseCommand
from core.faults import Refused
from core.people.actions import create_user, find_user, random_password


class Command(DatabaseCommand):
    help = "Give someone roles in a campaign. A new user name gets an account and a password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("campaign")
        parser.add_argument("username")
        parser.add_argument(
            "--role",
            action="append",
            required=True,
            choices=[role.value for role in Role],
            help="repeat it for several; roles that the person has are kept",
        )
        parser.add_argument("--site", help="their team or site")
        parser.add_argument("--name", default="", help="the full name, for a new account")

    @transaction.atomic
    def handle(self, *args: Any, campaign: str, username: str, **options: Any) -> None:
        actor = operator(campaign_named(campaign))
        if len(options["site"] or "") > 100:
            raise Refused("The site is longer than 100 characters.")
        user, password = find_user(username), None
        if not user:
            password = random_password()
            user = create_user(username, password=password, name=options["name"], actor=None)
        elif not user.is_active:
            raise Refused(f"{user.username} is turned off, or only names imported judgments.")
        before = actor.campaign.members.filter(user=user).first() or Member()
        site = before.site if options["site"] is None else options["site"]
        member = set_roles(user, {*before.roles, *options["role"]}, site=site, actor=actor)
        self.stdout.write(f"{user.username} is {' and '.join(member.roles)} in {campaign}.")
        if password:
            self.stdout.write(f"Password: {password}")
