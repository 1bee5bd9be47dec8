from django.urls import path

from core.web.service import SchemaApi, health

site_pages = [path("healthz", health, name="health")]
site_api = [path("schema/", SchemaApi.as_view(), name="api-schema")]
