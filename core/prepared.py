"""Queries on hot paths. Building and compiling a queryset costs ten times what running it does."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import cache, cached_property, partial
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
        sql, parameters = self.build().query.sql_with_params()
        return sql.replace("%%", "%%%%"), parameters

    def fetch(self, given: dict[str, Any], ending: str = "") -> list[tuple[Any, ...]]:
        sql, parameters = self.compiled
        marks: list[str] = []
        values: list[Any] = []
        for parameter in parameters:
            value = given[parameter.name] if isinstance(parameter, Given) else parameter
            if isinstance(value, (list, set)):
                marks.append(", ".join(["%s"] * len(value)) or "NULL")
                values += value
            else:
                marks.append("%s")
                values.append(stored(value))
        with connection.cursor() as cursor:
            cursor.execute(sql % tuple(marks) + ending, values)
            return cursor.fetchall()

    def __call__(self, **given: Any) -> list[tuple[Any, ...]]:
        return self.fetch(given)

    def top(self, count: int, model: type[Row], **given: Any) -> list[Row]:
        """For a query of whole rows of `model`, in place of a `values_list`."""
        names, convert = _reading(model)
        rows = convert(self.fetch(given, f" LIMIT {count:d}"))
        return [model.from_db(connection.alias, names, row) for row in rows]

    def first(self, model: type[Row], **given: Any) -> Row | None:
        return next(iter(self.top(1, model, **given)), None)


@cache
def _reading(model: type[Model]) -> tuple[list[str], Callable[[Any], Iterable[Any]]]:
    """A model's attributes, and what turns the driver's rows into their values."""
    fields = model._meta.concrete_fields
    compiler = model._default_manager.all().query.get_compiler(connection.alias)
    converters = compiler.get_converters([field.cached_col for field in fields])
    convert = partial(compiler.apply_converters, converters=converters)
    return [field.attname for field in fields], convert


def holds(condition: Q) -> Expression:
    """A condition as a column."""
    return ExpressionWrapper(condition, BooleanField())


def stored(value: Any) -> Any:
    return connection.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value
