"""Loading the program ahead of its first request, without what it does not use."""

import gc
import os
import sys
from importlib import import_module

import django
from django.urls import reverse


def load_program(*more_modules: str) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "keywright.settings")
    django.setup()
    # The REST framework loads these only to see whether they are installed, at a cost of 14 MB.
    import_without("rest_framework.compat", "django.contrib.postgres", "requests")
    # This imports every page.
    reverse("campaigns")
    for module in more_modules:
        import_module(module)
    # The collector need never visit all this, nor make each process copy it by doing so.
    gc.collect()
    gc.freeze()


def import_without(module: str, *optional: str) -> None:
    unwanted = set(optional) - set(sys.modules)
    sys.modules.update(dict.fromkeys(unwanted))  # type: ignore[arg-type]
    import_module(module)
    for name in unwanted:
        del sys.modules[name]
