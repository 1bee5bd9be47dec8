"""Each is sent with `campaign`, inside the transaction that made the change."""

from django.dispatch import Signal

# A run came, changed or was withdrawn. `changed`, if given, holds the ids of the items concerned.
runs_changed = Signal()
key_changed = Signal()  # judgments or classes were added
