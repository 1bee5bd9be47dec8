import os
import tempfile

os.environ["KEYWRIGHT_HOME"] = tempfile.mkdtemp(prefix="keywright-tests-")

from keywright.settings import *  # noqa: F403
