"""Django finds an app's models here; each capability keeps its own."""

import search.corpus.models
import search.kb.models  # noqa: F401
