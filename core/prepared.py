"""Queries on hot paths. Building and compiling a queryset costs ten times what running it does."""

from collections.abc import Callable
from datetime import datetime
from functools import cached_property
from typing import Any, TypeVar

from django.db import connection
from django.db.models import BooleanField, Expression, ExpressionWrapper, Field, Model, Q, QuerySet

Row = TypeVar("Row", bound=Model)


class Given(Expression):
    """In a `Prepared` filter, a value that each call gives by name. For `in`, a list or set."""

    def __init__(self, name: str) -> None:
        super().__init__(output_field=Field())
        self.name = name

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, tuple[Any, ...]]:
        return "%s", (self,)


class Prepared:
    """Decorates a function that returns a `values_list`, which is then compiled only once.

    Rows are as the driver gives them: on SQLite a boolean is 0 or 1, and JSON and times are raw.
    """

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self.build = build

    @cached_property
    def compiled(self) -> tuple[str, tuple[Any, ...]]:
        return self.build().query.sql_with_params()

    def statement(self, given: dict[str, Any]) -> tuple[str, list[Any]]:
        sql, parameters = self.compiled
        marks, values = [], []
        for parameter in parameters:
            value = given[parameter.name] if isinstance(parameter, Given) else parameter
            several = list(value) if isinstance(value, list | set) else [stored(value)]
            marks.append(", ".join(["%s"] * len(several)) or "NULL")
            values += several
        return sql.replace("%%", "%%%%") % tuple(marks), values

    def __call__(self, **given: Any) -> list[tuple[Any, ...]]:
        with connection.cursor() as cursor:
            cursor.execute(*self.statement(given))
            return cursor.fetchall()

    def first(self, model: type[Row], **given: Any) -> Row | None:
        """For a query of whole rows of `model`, in place of a `values_list`."""
        return next(iter(model._default_manager.raw(*self.statement(given))), None)


def holds(condition: Q) -> Expression:
    """A condition as a column."""
    return ExpressionWrapper(condition, BooleanField())


def stored(value: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
