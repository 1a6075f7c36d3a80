"""Times how long after an edit the page shows its table.

Usage: page.py REFEREE. Each game is typed five times, while the analysis of the last one still runs.
"""

import re
import shutil
import statistics
import subprocess
import sys

from playwright.sync_api import Page, sync_playwright

GAMES = {
    "one heap": "state n; move n - k for k in {{1, 3, {}}}",
    "two heaps": "state a, b; move (a - k, b) for k in 1..a; move (a - k, b - k) for k in 1..{}",
    "splitting": "state n; move [a, n - a - {}] for a in 0..n",
    "a list": "read n in 1..9; read a[n] in 1..{}; state a[]; move a[i] -= 1 for i in indices(a)",
}
TIMED_EDIT = """rules => new Promise(resolve => {
  const start = performance.now();
  const painted = () => setTimeout(() => resolve(performance.now() - start));
  new MutationObserver(() => requestAnimationFrame(painted))
    .observe(document.querySelector("#table .body"), { childList: true });
  document.querySelector(".CodeMirror").CodeMirror.setValue(rules);
})"""


def milliseconds_for(page: Page, rules: str) -> float:
    taken = float(page.evaluate(TIMED_EDIT, rules))
    page.wait_for_selector("#table button")
    page.wait_for_timeout(100)
    return taken


def main(referee: str) -> None:
    server = subprocess.Popen([referee, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
            assert server.stdout
            page.goto(re.findall(r"http\S+", server.stdout.readline())[0])
            page.wait_for_selector("#table button")
            for name, rules in GAMES.items():
                times = [milliseconds_for(page, rules.format(each)) for each in range(5, 10)]
                print(f"{name}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
    finally:
        server.kill()


if __name__ == "__main__":
    main(sys.argv[1])
