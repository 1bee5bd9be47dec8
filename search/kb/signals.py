from django.dispatch import Signal

kb_imported = Signal()  # kb
