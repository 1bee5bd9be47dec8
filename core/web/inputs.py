"""What requests may carry, and how a handler's annotations turn a request into arguments."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Annotated, Any, TypeVar, get_origin, get_type_hints

from django.core.files.uploadedfile import UploadedFile
from django.utils.datastructures import MultiValueDict
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    InstanceOf,
    StringConstraints,
    ValidationError,
    WithJsonSchema,
)

from core.faults import Refused

Name = Annotated[str, Field(min_length=1, max_length=100)]
Id = Annotated[int, Field(ge=0, lt=2**63)]
Count = Annotated[int, Field(ge=0, lt=2**31)]
Minutes = Annotated[int, Field(ge=1, le=100_000)]
PageNumber = Annotated[int, Field(ge=1, le=1_000_000)]
IdempotencyKey = Annotated[str, Field(min_length=8, max_length=64)]
Password = Annotated[str, StringConstraints(strip_whitespace=False, max_length=1000)]
Upload = Annotated[InstanceOf[UploadedFile], WithJsonSchema({"type": "string", "format": "binary"})]


class Input(BaseModel):
    """A request's body or query string."""

    model_config = ConfigDict(
        extra="forbid",
        str_max_length=10_000,
        str_strip_whitespace=True,
        allow_inf_nan=False,
        defer_build=True,
    )


class Paging(Input):
    page: PageNumber = 1


class Uploads(Input):
    files: Annotated[list[Upload], Field(min_length=1)]


InputT = TypeVar("InputT", bound=Input)


def validated(model: type[InputT], data: Any) -> InputT:
    if isinstance(data, MultiValueDict):
        data = form_values(model, data)
    try:
        return model.model_validate(data)
    except ValidationError as error:
        causes = (
            f"{'.'.join(map(str, fault['loc'])) or 'request'}: {fault['msg']}."
            for fault in error.errors()[:10]
        )
        raise Refused(" ".join(causes)) from error


def form_values(model: type[Input], form: MultiValueDict[str, Any]) -> dict[str, Any]:
    """Forms send every field, the empty ones too, and links gather parameters that are not ours."""
    values = {}
    for name, field in model.model_fields.items():
        if given := [value for value in form.getlist(name) if value != ""]:
            refuse_nul(*(value for value in given if isinstance(value, str)))
            values[name] = given if get_origin(field.annotation) is list else given[-1]
    return values


def refuse_nul(*texts: str) -> None:
    if any("\0" in text for text in texts):
        raise Refused("Text may not contain the NUL character.")


@cache
def annotations_of(handler: Callable[..., Any]) -> dict[str, Any]:
    return get_type_hints(handler)


def arguments_for(
    handler: Callable[..., Any],
    from_path: Mapping[str, Any],
    query_string: Any,
    read_body: Callable[[], Any] = dict,
) -> dict[str, Any]:
    """`params` is the query string, `body` the body, and other names are parts of the path."""
    wanted = annotations_of(handler)
    arguments = {name: value for name, value in from_path.items() if name in wanted}
    if "params" in wanted:
        arguments["params"] = validated(wanted["params"], query_string)
    if "body" in wanted:
        arguments["body"] = validated(wanted["body"], read_body())
    return arguments
