"""Doing the work in one tool, with a clock on it."""

import random
import shutil
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

import psutil
from playwright.sync_api import sync_playwright

from benchmarks.peers.work import MARKER, Task, Tool

# Resolves with the seconds from the last key going down to the frame that draws another task.
NEXT_TASK_DRAWN = """([selector, marker]) => {
  const shown = () => document.querySelector(selector)?.textContent.match(marker)?.[0];
  const before = shown();
  let pressed;
  addEventListener("keydown", (event) => (pressed = event.timeStamp), true);
  window.nextTaskDrawn = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!shown() || shown() === before) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve((performance.now() - pressed) / 1000)));
    });
    observer.observe(document.body, { childList: true, characterData: true, subtree: true });
  });
}"""
SCRIPTS_LOADED = """[...new Set(performance.getEntriesByType("resource").map(({ name }) => name))]
  .filter((name) => new URL(name).pathname.endsWith(".js") && name.startsWith(origin))"""
READING_SECONDS = 0.7
# For any indexing or ranking that follows an import.
SETTLING_SECONDS = 5
LOOPBACK_ONLY = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@dataclass
class Measured:
    """Seconds of each repetition, by operation."""

    seconds: dict[str, list[float]] = field(default_factory=dict)
    peak_bytes: int = 0
    script_bytes: int = 0
    keys: int = 0

    def time(self, operation: str, work: Callable[[], object]) -> object:
        started = time.perf_counter()
        result = work()
        self.seconds.setdefault(operation, []).append(time.perf_counter() - started)
        return result


def measure(tool: Tool, tasks: list[Task], repeats: int) -> Measured:
    measured = Measured()
    with tool.installation, watching_memory(tool, measured):
        tool.start()
        # The first use of anything loads code, in every tool.
        tool.load_judged("warm-up", tasks[:100])
        tool.export()

        tool.prepare("unjudged", tasks)
        time.sleep(SETTLING_SECONDS)
        measured.time("import text", tool.import_text)
        measured.time("import", tool.import_rows)
        time.sleep(SETTLING_SECONDS)
        tool.judge_and_get_next(tasks[0].verdict)
        for task in tasks[:repeats]:
            measured.time("judge", partial(tool.judge_and_get_next, task.verdict))
            measured.time("mark done", tool.mark_done)
        for task in random.Random(1).sample(tasks, repeats // 5):
            if measured.time("find", partial(tool.find, task.filler.split()[1])) != 1:
                raise RuntimeError(f"{tool.name} did not find {task.filler} exactly once")
        use_desk(tool, measured, repeats // 10)

        tool.load_judged("judged", tasks)
        time.sleep(SETTLING_SECONDS)
        exported = measured.time("export", tool.export)
        if not isinstance(exported, bytes) or exported.count(b"\n") < len(tasks) - 1:
            raise RuntimeError(f"{tool.name} did not export every task")
    return measured


def use_desk(tool: Tool, measured: Measured, repeats: int) -> None:
    with sync_playwright() as playwright:
        path = shutil.which("chromium")
        page = playwright.chromium.launch(executable_path=path, args=[LOOPBACK_ONLY]).new_page()
        keys = tool.open_desk(page)
        if not keys:
            return
        selector = tool.shown_task_selector()
        page.wait_for_selector(selector, timeout=120_000)
        for _ in range(repeats):
            page.wait_for_timeout(READING_SECONDS * 1000)
            page.evaluate(NEXT_TASK_DRAWN, [selector, MARKER])
            for key in keys:
                page.wait_for_timeout(100)
                page.keyboard.press(key)
            measured.seconds.setdefault("key press", []).append(page.evaluate("nextTaskDrawn"))
        measured.script_bytes = sum(
            len(page.request.get(script).body()) for script in page.evaluate(SCRIPTS_LOADED)
        )
        measured.keys = len(keys)


@contextmanager
def watching_memory(tool: Tool, measured: Measured) -> Iterator[None]:
    """The peak proportional set size of all the tool's servers, so shared pages count once."""
    stop = threading.Event()

    def watch() -> None:
        while not stop.wait(0.25):
            with suppress(psutil.Error):
                roots = [psutil.Process(server.pid) for server in tool.installation.processes]
                family = [one for root in roots for one in (root, *root.children(recursive=True))]
                in_use = sum(process.memory_full_info().pss for process in family)
                measured.peak_bytes = max(measured.peak_bytes, in_use)

    thread = threading.Thread(target=watch)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
