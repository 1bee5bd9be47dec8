"""How the layers above learn of changes here. It is sent inside the action's transaction."""

from django.dispatch import Signal

kit_finished = Signal()  # actor, kit; practice kits too, and again after each reopening
