from django.apps import AppConfig

from core.capabilities import capability_modules


class AnnotatorConfig(AppConfig):
    name = "annotator"

    def ready(self) -> None:
        capability_modules(self.name, "receivers")
