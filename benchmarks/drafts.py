"""How many entries of default fills get a clue from WordNet, and how many of those are vague.

The fills are those that `liveliness.py --save` wrote for this checkout.
"""

import argparse
import json
import re
import sys
import tempfile
from pathlib import Path

# Only public names, since this file runs under both versions.
from gridwright import ClueStore, add_clues, draft_clues, parse_grid

# It names a class and no more: "Kind of tree", "Certain fish", "Move, in a way".
_VAGUE = re.compile(r"^(?:(?:Kind|Type|Sort|Form)s? of|Certain) \S+(?: \S+)?$|, in a way$")


def drafts(saved: str) -> list[tuple[str, str]]:
    """Each entry that a fill chose, and its clue or nothing."""
    records = map(json.loads, Path(saved).read_text().splitlines())
    found = []
    with tempfile.TemporaryDirectory() as folder:
        store = ClueStore(Path(folder, "clues.sqlite"))
        add_clues("wordnet", store)
        for record in (x for x in records if x["version"] == "Now" and x["entries"]):
            puzzle = draft_clues(parse_grid(record["grid"]), store).puzzle
            pairs = ((puzzle.answer(x) or "", puzzle.clue(x).text) for x in puzzle.grid.slots)
            found += [(entry, clue) for entry, clue in pairs if entry in record["entries"]]
    return found


def main() -> None:
    from beside_release import ROOT, checkout, run_under
    from common import print_table

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("saved")
    parser.add_argument("--beside", metavar="COMMIT")
    parser.add_argument("--show", action="store_true", help="print each entry with its clue")
    arguments = parser.parse_args()
    rows: list[list[object]] = [["Drafts", "Entries", "Drafted, %", "Vague, %"]]
    with tempfile.TemporaryDirectory() as folder:
        trees = {arguments.beside: checkout(arguments.beside, folder)} if arguments.beside else {}
        for name, tree in (trees | {"Now": ROOT}).items():
            found = json.loads(run_under(tree, __file__, "--one", arguments.saved)[0])
            clues = [clue for _, clue in found if clue]
            vague = sum(bool(_VAGUE.search(clue)) for clue in clues)
            rows.append([name, len(found), 100 * len(clues) / len(found), 100 * vague / len(clues)])
    for entry, clue in found if arguments.show else ():
        print(entry, clue, sep="\t")
    print_table(rows)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--one"]:
        print(json.dumps(drafts(sys.argv[2])))
    else:
        main()
