"""How the layers above learn of changes here. Each is sent inside the action's transaction."""

from django.dispatch import Signal

queries_added = Signal()  # actor, queries
