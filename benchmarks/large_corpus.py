"""Import a generated corpus of two million documents, then time pages of results through HTTP."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.generated_corpus import write_corpus


def timed_import(real: Path, home: Path, count: int) -> None:
    with tempfile.TemporaryDirectory(dir=home) as folder:
        write_corpus(real, Path(folder), count)
        started = time.perf_counter()
        child = subprocess.Popen([sys.executable, "manage.py", "import_corpus", folder])
        _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit("The import failed.")
    print(
        f"import: {time.perf_counter() - started:.0f} s, "
        f"{usage.ru_utime + usage.ru_stime:.0f} s of CPU, peak {usage.ru_maxrss / 1024:.0f} MB"
    )
