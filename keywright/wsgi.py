import gc
import os
import sys
from importlib import import_module

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "keywright.settings")
application = get_wsgi_application()

# The REST framework loads these only to see whether they are installed, at a cost of 14 MB.
unwanted = {"django.contrib.postgres", "requests"} - set(sys.modules)
sys.modules.update(dict.fromkeys(unwanted))  # type: ignore[arg-type]
import_module("rest_framework.compat")
for name in unwanted:
    del sys.modules[name]

# Import the pages now, so that the first visitor does not wait for them.
reverse("campaigns")

# At the jobs' threshold, the garbage of thousands of requests would pile up before a collection.
gc.collect()
gc.freeze()
gc.set_threshold(10_000)
