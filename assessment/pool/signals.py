"""Each is sent with `campaign`, inside the transaction that made the change."""

from django.dispatch import Signal

runs_changed = Signal()  # a run came, changed or was withdrawn
key_changed = Signal()  # judgments or classes were added
