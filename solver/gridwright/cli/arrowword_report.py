"""What the commands say about an arrowword."""

from typing import TYPE_CHECKING

from gridwright.model.puzzle import label_of
from gridwright.model.wording import counted, listed
from gridwright.rules.arrowword import LENGTH_SHARES, LONG, Quality

if TYPE_CHECKING:
    from gridwright.design.arrowword.result import Arrowword


def clue_warnings(result: "Arrowword") -> list[str]:
    puzzle = result.puzzle
    lacking = {
        "there is no clue for": puzzle.unclued if puzzle.clues else [],
        "the clue is too long for its cell for": list(map(puzzle.grid.slot, result.overlong)),
    }
    return [
        f"{what} {listed([label_of(puzzle, slot) for slot in slots])}"
        for what, slots in lacking.items()
        if slots
    ]


def quality_lines(quality: Quality) -> list[str]:
    counts = {
        "adjacent uncrossed letter": quality.adjacent_uncrossed,
        "cluster": quality.clusters,
        "two-letter word": quality.two_letter_words,
        "blank cell": quality.blank_cells,
    }
    lengths = [
        f"{length}{'+' * (length == LONG)}: {quality.length_shares[length]:.0%} ({ideal:.0%})"
        for length, ideal in LENGTH_SHARES.items()
        if ideal
    ]
    return [
        f"{counted(quality.words, 'word')}, "
        f"{quality.question_share:.1%} question cells (ideal 22%), "
        f"{quality.uncrossed_share:.1%} uncrossed letters (ideal under 20%)",
        ", ".join(counted(count, noun) for noun, count in counts.items()),
        f"Lengths (ideal): {', '.join(lengths)}",
    ]
