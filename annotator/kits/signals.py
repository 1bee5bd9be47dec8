"""How the layers above learn of changes here. Each is sent inside the action's transaction."""

from django.dispatch import Signal

kits_assigned = Signal()  # actor, kits
kit_finished = Signal()  # actor, kit; practice kits too, and again after each reopening
