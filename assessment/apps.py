from django.apps import AppConfig

from core.capabilities import capability_modules


class AssessmentConfig(AppConfig):
    name = "assessment"

    def ready(self) -> None:
        capability_modules(self.name, "receivers")
