"""The share of the entries in default fills that another, independent list rates clean."""

from common import parser_for, read_grids

from gridwright import WordList, solve


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--judge", required=True, help="the independent list")
    parser.add_argument("--clean", type=int, default=50, help="its score for a clean entry")
    arguments = parser.parse_args()
    words, judge = WordList.load(arguments.words), WordList.load(arguments.judge)
    chosen = [
        entry.word
        for grid in read_grids(arguments.grids)
        for entry in solve(grid, words).entries
        if not entry.given
    ]
    others = [word for word in chosen if judge.get(word, arguments.clean - 1) < arguments.clean]
    print(f"{1 - len(others) / len(chosen):.1%} of {len(chosen):,} entries are clean. The others:")
    print(*sorted(others))


if __name__ == "__main__":
    main()
