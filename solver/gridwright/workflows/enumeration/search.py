"""The loop of an enumeration: deal out parts, take their findings, keep the checkpoint."""

import time
from collections.abc import Callable
from dataclasses import dataclass

from gridwright.fill.effort import Effort
from gridwright.fill.exhaustive.spelling_out import best_of
from gridwright.fill.exhaustive.survey import Fills, Findings, Survey
from gridwright.fill.result import Progress
from gridwright.system.parallel import Workers
from gridwright.workflows.enumeration.dealing import Dealer
from gridwright.workflows.enumeration.forecast import Forecast
from gridwright.workflows.enumeration.ledger import Ledger

SECONDS_BETWEEN_SAVES = 2.0
_SECONDS_BETWEEN_REPORTS = 0.05
_SAVING_SHARE = 0.02  # A checkpoint that is slow to write is written less often.


@dataclass
class Search:
    survey: Survey
    ledger: Ledger
    best: int | None  # How many fills to keep, if only the best are wanted.
    deliver: Callable[[Fills], None]
    save: Callable[[], None]
    first_found: float | None = None  # In seconds.

    def run(self, workers: Workers, is_remote: bool, effort: Effort) -> float:
        """Returns the share that is searched. An error leaves the last checkpoint as it was."""
        ledger = self.ledger
        forecast = Forecast(ledger.decisions, ledger.share_left)
        dealer = Dealer(self.survey, ledger.parts, workers, is_remote)
        next_report = next_save = 0.0
        while ledger.parts and not effort.is_spent():
            if effort.seconds >= next_save:
                began = time.perf_counter()
                self.save()
                pause = (time.perf_counter() - began) / _SAVING_SHARE
                next_save = effort.seconds + max(SECONDS_BETWEEN_SAVES, pause)
            dealer.deal(self._least_worth())
            for findings in dealer.collect():
                self._take(findings, effort)
                if effort.is_spent():
                    break
            ledger.parts = dealer.parts
            if effort.seconds >= next_report:
                forecast.update(effort.seconds, ledger.decisions, ledger.share_left)
                if effort.progress:
                    effort.progress(self._progress(effort.seconds, forecast, workers.count()))
                next_report = effort.seconds + _SECONDS_BETWEEN_REPORTS
        self.save()
        return forecast.searched if ledger.parts else 1.0

    def _take(self, findings: Findings, effort: Effort) -> None:
        ledger = self.ledger
        ledger.count += findings.found
        ledger.decisions += findings.decisions
        if not findings.found:
            return
        self.first_found = self.first_found or effort.seconds
        if self.best:
            ledger.best = best_of(self.best, ledger.best, findings.fills)
        elif self.survey.keeps_fills:
            self.deliver(findings.fills)

    def _least_worth(self) -> int | None:
        """A fill as good as the last of the best is still wanted, as its rows may come first."""
        problem, worths = self.survey.problem, self.ledger.best.worths
        if len(worths) == self.best:
            return int(worths[-1])
        return None if problem.max_weak is None else problem.least_worth(problem.max_weak)

    def _progress(self, seconds: float, forecast: Forecast, workers: int) -> Progress:
        return Progress(
            "enumerating" if workers else "waiting",
            seconds,
            count=None if self.best else self.ledger.count,
            searched=forecast.searched,
            seconds_left=forecast.seconds_left,
        )
