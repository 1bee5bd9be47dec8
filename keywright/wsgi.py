import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "keywright.settings")
application = get_wsgi_application()
# Import the pages now, so that the first visitor does not wait for them.
reverse("campaigns")
