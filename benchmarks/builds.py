"""`build` on the typed entries of each grid, without its pattern."""

from statistics import fmean, median

from common import parser_for, print_table, read_grids

from gridwright import Options, WordList, build, check


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--rules", default="themed")
    parser.add_argument("--time-limit", type=float)
    parser.add_argument("--entries", type=int, help="use only so many of each grid's")
    parser.add_argument("--show", action="store_true", help="print each grid")
    arguments = parser.parse_args()
    words, rules = WordList.load(arguments.words), arguments.rules
    options = Options(rules=rules, min_score=arguments.min_score, time_limit=arguments.time_limit)
    grids, built = read_grids(arguments.grids), []
    for grid in grids:
        themes = [word for slot in grid.slots if (word := grid.word(slot))][: arguments.entries]
        result = build(themes, words, options)
        has_all = set(themes) <= {entry.word for entry in result.entries}
        if result.filled and has_all and not check(result.grid, rules):
            built.append(result)
        if arguments.show:
            print(result.grid, result.status, result.weak, result.seconds, sep="\n", flush=True)
    rows: list[list[object]] = [["Built", f"{len(built)} of {len(grids)}"]]
    if built:
        rows += [
            ["Weak entries", fmean(result.weak for result in built)],
            ["Mean score", fmean(result.mean_score or 0 for result in built)],
            ["Blocks", fmean(str(result.grid).count("#") for result in built)],
            ["Median s to a first grid", median(result.seconds.first or 0 for result in built)],
            ["Most s", max(result.seconds.total for result in built)],
        ]
    print_table(rows)


if __name__ == "__main__":
    main()
