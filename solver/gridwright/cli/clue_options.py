"""The options that say how a new puzzle is clued."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from gridwright import api
from gridwright.api import Difficulty
from gridwright.api.saving import Destination
from gridwright.cli.llm_options import ModelOptions
from gridwright.cli.parameters import Option
from gridwright.cli.saving import Target

DifficultyOption = Annotated[Difficulty, Option(help="How hard the drafted clues are.")]


@dataclass(frozen=True)
class ClueOptions(ModelOptions):
    difficulty: DifficultyOption = "medium"
    no_clues: Annotated[bool, Option("--no-clues", help="Write no clues but your own.")] = False

    def clueing(
        self, target: Target, json: bool, store: str | None, earlier: Sequence["api.PuzzleResult"]
    ) -> "api.Clueing | None":
        """`earlier` are the puzzles of the series so far."""
        if self.no_clues:
            return None
        holds_clues = target.holds_clues if isinstance(target, Destination) else target is not None
        return api.Clueing(
            difficulty=self.difficulty,
            store=api.clues.open_store(store, must_exist=True),
            only_clued=isinstance(target, Destination) and target.is_view,
            drafts=json or holds_clues,
            used=[clue.text for result in earlier for clue in result.puzzle.clues.values()],
            llm=self.model(),
        )
