"""JSON in and out, through orjson, which also writes dataclasses."""

import re
from collections.abc import Mapping
from typing import IO, Any

import orjson
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer

from core.faults import Refused
from core.web.inputs import refuse_nul

MAX_JSON_BYTES = 2 * 1024 * 1024
ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
OPTIONS = orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_NON_STR_KEYS | orjson.OPT_UTC_Z


def named_tuple_as_list(value: object) -> list[Any]:
    if isinstance(value, tuple):
        return list(value)
    raise TypeError


def to_json(data: object) -> bytes:
    return orjson.dumps(data, default=named_tuple_as_list, option=OPTIONS)


class JsonRenderer(BaseRenderer):
    media_type = "application/json"
    format = "json"
    charset = None

    def render(
        self,
        data: Any,
        accepted_media_type: str | None = None,
        renderer_context: Mapping[str, Any] | None = None,
    ) -> bytes:
        return to_json(data)


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        body = stream.read(MAX_JSON_BYTES + 1)
        if len(body) > MAX_JSON_BYTES:
            raise Refused(f"The request is larger than the limit of {MAX_JSON_BYTES >> 20} MB.")
        if ESCAPED_NUL.search(body):
            refuse_nul("\0")
        try:
            return orjson.loads(body)
        except orjson.JSONDecodeError as error:
            raise Refused(f"The request is not JSON: {error}") from error
