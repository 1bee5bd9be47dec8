"""Django looks for an app's models here; each capability keeps its own."""

from core.capabilities import capability_modules

capability_modules("annotator", "models")
