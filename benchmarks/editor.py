"""The editor in a real browser: from a key to the frame that shows its effect.

Times are also given as ratios to a first fill of the same grids by the library.
It needs Playwright, and Chromium on the path.
"""

import shutil
import subprocess
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path
from statistics import median, quantiles

from common import OWN_GRIDS, parser_for, print_table, read_grids
from keystrokes import milliseconds
from playwright.sync_api import Page, sync_playwright

from gridwright import Grid, Options, WordList, solve

_ENTRIES, _FILLS = 4, 3
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
_WATCH = """selectors => {
  const pressed = new Promise((then) => addEventListener("keydown", then, true));
  window.times = Promise.all(selectors.map(async (selector) => {
    const key = await pressed;
    while (!document.querySelector(selector)) {
      await new Promise((then) => {
        const observer = new MutationObserver(() => then(observer.disconnect()));
        observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      });
    }
    const { port1, port2 } = new MessageChannel();  // Its message follows the frame's painting.
    const observer = new ResizeObserver(() => port2.postMessage(observer.disconnect()));
    observer.observe(document.body);  // Unlike requestAnimationFrame, this serves within a frame.
    await new Promise((then) => (port1.onmessage = then));
    return performance.now() - key.timeStamp;
  }));
}"""

Times = defaultdict[str, list[float]]


def press(page: Page, key: str, times: Times, awaited: dict[str, str]) -> None:
    """`awaited` has a selector for each effect."""
    page.evaluate(_WATCH, list(awaited.values()))
    page.keyboard.press(key)
    for name, taken in zip(awaited, page.evaluate("window.times"), strict=True):
        times[name].append(taken)


def type_entries(page: Page, grid: Grid, filled: Grid, times: Times, suffix: str) -> None:
    """Their letters in a known fill, each an eighth of a second after the last one's effects."""
    slots = [x for x in grid.slots_going("h") if all(grid[cell] == "." for cell in x.cells)]
    for slot in slots[:: len(slots) // _ENTRIES][:_ENTRIES]:
        page.click(f'[data-entry="{slot.name}"] button')
        for at, (x, y) in enumerate(slot.cells[:-1], 1):
            pattern = filled.spelled(slot)[:at].ljust(len(slot.cells), ".")
            awaited = {
                f"The letter{suffix}": f'.typed[data-cell="{y * grid.width + x}"]',
                f"Counts and candidates{suffix}": f'#candidates[data-for="{pattern}"]',
            }
            page.wait_for_timeout(125)
            press(page, filled[x, y], times, awaited)


def measure(page: Page, grid: Grid, filled: Grid, times: Times) -> None:
    page.wait_for_selector("#light.light-good")
    for _ in range(_FILLS):
        press(page, "Enter", times, {"A first fill": ".cell.pencilled"})
        page.wait_for_timeout(500)
        press(page, "Escape", times, {"Stop": "#fill:not(.stop)"})
        page.keyboard.press("_")
        page.wait_for_selector("#light.light-good")
    type_entries(page, grid, filled, times, "")
    while page.get_by_role("button", name="Undo").is_enabled():
        page.keyboard.press("Control+z")
    page.keyboard.press("Enter")
    type_entries(page, grid, filled, times, ", during a fill")
    assert page.is_visible("#fill.stop")


def main() -> None:
    parser = parser_for(__doc__)
    own = [*sorted(OWN_GRIDS.glob("themed-*"))[:3], *sorted(OWN_GRIDS.glob("sunday-*"))]
    parser.set_defaults(grids=list(map(str, own)))
    arguments = parser.parse_args()
    words, grids = WordList.load(arguments.words), read_grids(arguments.grids)
    times, fills = defaultdict[int, Times](lambda: defaultdict(list)), defaultdict(list)
    first = Options(first=True)
    for grid in grids:
        fills[grid.width].append(milliseconds(partial(solve, grid, words, first)))
    command = [sys.executable, "-m", "gridwright", "edit", "--port=0", "--no-browser"]
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            [*command, folder, "-w", arguments.words], stdout=subprocess.PIPE, text=True
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            address = server.stdout.readline().strip()
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=_QUIET
            )
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.set_default_timeout(120_000)
            for number, grid in enumerate(grids):
                Path(folder, f"{number}.txt").write_text(str(grid), "utf-8")
                filled = solve(grid, words, first).grid
                page.goto(f"{address}&file={number}.txt")
                page.wait_for_selector("[data-verdict=completes]")
                measure(page, grid, filled, times[grid.width])
        finally:
            server.terminate()
    for side, found in times.items():
        fill = median(fills[side])
        rows: list[list[object]] = [[f"{side}x{side}", "Median ms", "95%", "Most", "Ratio", "Keys"]]
        for name, own_times in found.items():
            high = quantiles(own_times, n=20, method="inclusive")[-1]
            figures = map(round, (median(own_times), high, max(own_times)))
            rows.append([name, *figures, median(own_times) / fill, len(own_times)])
        print_table([*rows, ["A first fill by the library", round(fill), "", "", 1, ""]])


if __name__ == "__main__":
    main()
