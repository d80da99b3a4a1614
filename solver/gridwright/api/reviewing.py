"""Reviewing a puzzle as an editor would."""

from collections.abc import Iterable

from gridwright.fill.options import Options
from gridwright.model.arguments import checks_arguments
from gridwright.model.grid import Grid
from gridwright.model.messages import check_range
from gridwright.model.puzzle import Puzzle, as_puzzle
from gridwright.reviewing import clues, entries, theme
from gridwright.reviewing.answers import answers_of, filled_answers, without_dummy_solution
from gridwright.reviewing.coverage import coverage_of
from gridwright.reviewing.grid import compared_with, figures_of, grid_faults, kind_of
from gridwright.reviewing.report import Figure, Note, Review
from gridwright.words.parse import MAX_SCORE
from gridwright.words.wordlist import WordList


@checks_arguments
def review(
    puzzle: Puzzle | Grid,
    words: WordList | None = None,
    *,
    good_score: int = Options.good_score,
    themes: Iterable[str] = (),
) -> Review:
    """What an editor would say of the puzzle's entries, clues and grid.

    Entries that `words` scores under `good_score` are weak. `themes` names the theme entries, each
    as `17A` or by its answer; without it they are inferred. The audience is that of `words`.
    """
    puzzle = without_dummy_solution(as_puzzle(puzzle))
    words = WordList.load() if words is None else words
    check_range("a score", good_score, -MAX_SCORE, MAX_SCORE)
    grid = puzzle.grid

    named = theme.named_theme(grid, themes, words.language)
    marked = named | theme.marked_theme(puzzle)
    kind = kind_of(puzzle, has_theme=bool(marked))
    is_guessed = not named and kind in ("themed", "sunday", "american")
    of_theme = marked | theme.likely_theme(grid) if is_guessed else marked

    coverage = coverage_of([word for _, word in filled_answers(puzzle, words.language)], words)
    answers = answers_of(puzzle, words, coverage, of_theme, marked)
    texts = clues.written_clues(puzzle)
    cryptic = clues.is_cryptic(puzzle, texts)

    remarks = [
        *entries.unfilled_entries(grid),
        *entries.unsuitable_entries(answers, words.audience),
        *entries.weak_entries(answers, good_score, named),
        *entries.unlisted_entries(answers, coverage, words.audience),
        *entries.repeated_entries(answers),
        *entries.shared_words(puzzle, answers),
        *entries.contained_entries(answers),
        *entries.hard_crossings(puzzle, answers, good_score),
        *clues.answers_in_clues(puzzle, texts, answers, words.language, cryptic),
        *clues.repeated_clues(puzzle, texts, marked),
        *clues.missing_clues(puzzle, texts),
        *clues.broken_references(puzzle, texts),
        *clues.wrong_enumerations(puzzle, texts),
        *grid_faults(grid, kind),
    ]
    return Review(
        kind,
        findings=tuple(x for x in remarks if not isinstance(x, Note)),
        notes=tuple(x for x in remarks if isinstance(x, Note)),
        theme=tuple(slot.name for slot in grid.slots if slot in of_theme),
        figures=figures_of(grid, kind, answers),
        compared_with=compared_with(grid, kind),
    )


def grid_figures(puzzle: Puzzle, has_theme: bool) -> tuple[dict[str, Figure], str | None]:
    """Those of a review that need no word list, and the grids with which they are compared."""
    kind = kind_of(puzzle, has_theme)
    return figures_of(puzzle.grid, kind, ()), compared_with(puzzle.grid, kind)
