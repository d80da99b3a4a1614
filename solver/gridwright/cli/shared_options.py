"""Options that several commands or groups take. Each is defined once, so it means one thing."""

from typing import Annotated

from typer import Option

from gridwright.fill.options import MAX_THREADS

Many = list[str] | None

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
Seed = Annotated[int | None, Option(metavar="N", help="Another seed gives another result.")]
Threads = Annotated[
    int | None, Option(metavar="N", min=1, max=MAX_THREADS, help="By default, one for each core.")
]
TimeLimit = Annotated[
    float | None, Option(metavar="SECONDS", help="Counted once everything is loaded.")
]
Scheduler = Annotated[
    str | None,
    Option(metavar="ADDRESS", help="Run on this Dask cluster, such as tcp://host:8786."),
]
First = Annotated[bool, Option("--first", help="Stop at the first fill; do not improve it.")]
Alternatives = Annotated[
    int | None, Option(metavar="N", help="Print and save so many fills, which differ widely.")
]
Limit = Annotated[int, Option(metavar="N", min=0, help="List only the best so many; 0 is all.")]
MinScore = Annotated[
    int | None, Option(metavar="N", help="The floor: leave out words that score less.")
]
Ban = Annotated[
    Many,
    Option(metavar="WORDS", help="Leave these out: A,B or a file; in a grid, also 17A=A,B."),
]
At = Annotated[
    Many,
    Option(metavar="X,Y,D,WORD", help="Type from cell X,Y (0,0 is top left); D is h or v."),
]
Theme = Annotated[
    Many, Option(metavar="ENTRY", help="A theme entry, listed or not; repeat it for each.")
]
ThemeFile = Annotated[str | None, Option(metavar="FILE", help="Theme entries, one a line.")]
MaxWords = Annotated[int | None, Option(metavar="N", help="The most entries.")]
Size = Annotated[str | None, Option(metavar="WxH", help="In cells: 15, 15x16, S (15) or L (21).")]
Title = Annotated[str | None, Option(metavar="TEXT", help="Set the title.")]
