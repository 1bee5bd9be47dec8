"""How the layers above learn of changes here. Each is sent inside the action's transaction."""

from django.dispatch import Signal

slots_changed = Signal()  # actor, slot, removed; a receiver with work in the slot refuses removal
