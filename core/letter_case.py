"""Comparing names in any letter case. SQLite's own LOWER and LIKE know only A to Z."""

from typing import Any

from django.db.backends.signals import connection_created
from django.db.models import Value
from django.db.models.functions import Lower
from django.db.models.lookups import Exact
from django.dispatch import receiver


class Lowered(Lower):
    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, function="unicode_lower", **context)


def in_any_case(field: str, text: str) -> Exact:
    """A filter, in place of `iexact`."""
    return Exact(Lowered(field), Lowered(Value(text)))


@receiver(connection_created)
def teach_sqlite(connection: Any, **_: Any) -> None:
    if connection.vendor == "sqlite":
        connection.connection.create_function("unicode_lower", 1, str.lower, deterministic=True)
