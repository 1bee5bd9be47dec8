"""The OpenAPI schema's types, from the annotations that also validate requests."""

from typing import Any

from drf_spectacular.authentication import SessionScheme, TokenScheme
from drf_spectacular.openapi import AutoSchema
from pydantic import TypeAdapter

from core.capabilities import named_views
from core.downloads import Download
from core.web.errors import Error
from core.web.inputs import annotations_of

Json = dict[str, Any]
REFERENCE = "#/components/schemas/{model}"


class TokenSignInScheme(TokenScheme):
    target_class = "core.people.authentication.TokenSignIn"
    priority = 1


class SessionSignInScheme(SessionScheme):
    target_class = "core.people.authentication.SessionSignIn"


class AnnotatedSchema(AutoSchema):
    """Leaves each handler's types on its operation, for `describe_types` to write out."""

    def get_request_serializer(self) -> None:
        return None

    def get_response_serializers(self) -> Any:
        return {200: None}

    def get_operation_id(self) -> str:
        route = next(name for name, view in named_views() if view is type(self.view))
        return route.replace("api", self.method.lower(), 1).replace("-", "_")

    def _get_serializer(self) -> None:
        return None

    def get_operation(self, *args: Any, **kwargs: Any) -> Json | None:
        operation = super().get_operation(*args, **kwargs)
        handler = getattr(type(self.view), self.method.lower())
        return operation and operation | {"types": annotations_of(handler.__wrapped__)}


def describe_types(result: Json, **_: object) -> Json:
    operations = [operation for path in result["paths"].values() for operation in path.values()]
    used = {Error} | {
        kind
        for operation in operations
        for name, kind in operation["types"].items()
        if name in ("body", "return") and kind not in (Download, type(None))
    }
    # All at once, so that two types of one name are told apart.
    described, shared = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in sorted(used, key=repr)],
        ref_template=REFERENCE,
    )
    schemas = {kind: schema for (kind, _), schema in described.items()}
    result["components"]["schemas"] = shared["$defs"]
    for operation in operations:
        types = operation.pop("types")
        operation["responses"] = responses(types["return"], schemas)
        if params := types.get("params"):
            operation.setdefault("parameters", []).extend(query_parameters(params, shared["$defs"]))
        if body := types.get("body"):
            has_files = "'binary'" in str(body.model_json_schema())
            media = "multipart/form-data" if has_files else "application/json"
            operation["requestBody"] = {
                "required": True,
                "content": {media: {"schema": schemas[body]}},
            }
    return result


def responses(returned: Any, schemas: dict[Any, Json]) -> Json:
    def json(description: str, kind: Any) -> Json:
        content = {"application/json": {"schema": schemas[kind]}}
        return {"description": description, "content": content}

    refused = {"4XX": json("Refused, with the reason. Nothing was changed.", Error)}
    if returned is type(None):
        return {"204": {"description": "Done."}} | refused
    if returned is Download:
        return {"200": {"description": "A file.", "content": {"*/*": {}}}} | refused
    return {"200": json("Done.", returned)} | refused


def query_parameters(params: Any, components: Json) -> list[Json]:
    schema = params.model_json_schema(ref_template=REFERENCE)
    components.update(schema.get("$defs", {}))
    required = schema.get("required", [])
    return [
        {"in": "query", "name": name, "required": name in required, "schema": field}
        for name, field in schema["properties"].items()
    ]
