import atexit
import os
import shutil
import tempfile

os.environ["KEYWRIGHT_HOME"] = scratch = tempfile.mkdtemp(prefix="keywright-tests-")
atexit.register(shutil.rmtree, scratch, ignore_errors=True)
# Playwright keeps an event loop in the test's thread, which Django takes for async code.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"

from keywright.settings import *  # noqa: E402, F403
from keywright.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, so that threads have connections and locks of their own, as in production.
    DATABASES["default"]["TEST"] = {"NAME": f"{scratch}/tests.sqlite3"}
DATABASES["default"]["CONN_MAX_AGE"] = 0
