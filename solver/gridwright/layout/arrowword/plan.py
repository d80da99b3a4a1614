"""What an arrowword's layout must satisfy."""

from collections import Counter
from dataclasses import dataclass

from gridwright.layout.plan import Plan
from gridwright.model.grid import UNDECIDED, Grid, Slot
from gridwright.rules.arrowword import arrowword_faults, assign_questions
from gridwright.rules.presets import Rules


def arrowword_rules(max_words: int | None = None) -> Rules:
    """As far as the rules of block grids can say it."""
    return Rules(
        symmetry="none", min_length=2, checking="any", max_words=max_words, allow_repeats=True
    )


@dataclass(frozen=True, kw_only=True)
class ArrowPlan(Plan):
    straight: bool = False
    given: tuple[str, ...] = ()  # The placed and theme words, which need not be in the list.
    banned: frozenset[str] = frozenset()

    def allows(self, grid: Grid) -> bool:
        questions = assign_questions(grid, self.straight)
        most = self.rules.max_words
        return (
            all(self.template[cell] in (UNDECIDED, grid[cell]) for cell in grid)
            and bool(grid.slots)
            and (most is None or len(grid.slots) <= most)
            and not any(arrowword_faults(grid, questions, self.straight))
            and not self.unwanted(grid)
        )

    def unwanted(self, grid: Grid) -> list[Slot]:
        """Entries that given words spell between them by chance, and are banned or repeated."""
        typed = {slot: word for slot in grid.slots if (word := grid.word(slot))}
        extra = Counter(typed.values()) - Counter(self.given)
        repeated = {word for word, count in extra.items() if count > 1 or word in self.given}
        refused = repeated | (self.banned & extra.keys())
        return [slot for slot, word in typed.items() if word in refused]
