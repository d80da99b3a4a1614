"""`gridwright pix make` for several images: progress, and the account at the end."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from gridwright.cli.live import NO_WORKERS_YET, lasting_status
from gridwright.cli.streams import BAD_INPUT, DONE, INTERRUPTED, as_json, show, tell, warn
from gridwright.model.wording import counted

if TYPE_CHECKING:
    from gridwright.pix.batch import Batch, Outcome


def make_many(
    images: list[str], batch: "Batch", threads: int | None, scheduler: str | None, json: bool
) -> int:
    from gridwright.pix.batch import find_sources, make_all, workers_for, write_contact_sheets

    sources = find_sources(images, batch.folder)
    warn(f"{x.path} has the name of {x.namesake}, so it is {x.name}" for x in sources if x.namesake)
    outcomes: list[Outcome] = []
    try:
        with (
            lasting_status("Starting") as update,
            workers_for(len(sources), threads, scheduler) as workers,
        ):
            warn([NO_WORKERS_YET] * (not workers.count()))
            for outcome in make_all(sources, batch, workers):
                outcomes.append(outcome)
                _tell_of(outcome)
                update(f"Image {len(outcomes):,} of {len(sources):,}")
    except KeyboardInterrupt:
        tell(f"Interrupted after {len(outcomes):,} of {len(sources):,}; the same command resumes.")
        return INTERRUPTED
    _report(outcomes, batch, write_contact_sheets(batch), json)
    return BAD_INPUT if any(outcome.status == "failed" for outcome in outcomes) else DONE


def _tell_of(outcome: "Outcome") -> None:
    if outcome.status == "failed":
        tell(f"error: {outcome.detail}")
    elif outcome.status == "duplicate":
        tell(f"Skipped {outcome.source.path}, a duplicate of {outcome.detail}.")


def _report(outcomes: list["Outcome"], batch: "Batch", sheets: list[Path], json: bool) -> None:
    counts = Counter(outcome.status for outcome in outcomes)
    easier = sum(x.status == "made" and x.detail != batch.difficulty for x in outcomes)
    warn(
        [f"{counted(easier, 'picture')} gave no {batch.difficulty} puzzle, only an easier one"]
        * bool(easier)
    )
    if json:
        images = [
            {
                "image": str(x.source.path),
                "name": x.source.name,
                "status": x.status,
                "detail": x.detail,
            }
            for x in outcomes
        ]
        show(
            as_json(
                {"folder": str(batch.folder), "images": images, "sheets": list(map(str, sheets))}
            )
        )
        return
    show(
        f"{batch.folder}: made {counts['made']:,}, kept {counts['kept']:,} from before, skipped "
        f"{counted(counts['duplicate'], 'duplicate')}, failed {counts['failed']:,}."
        + "".join(f" Look them over in {sheet}." for sheet in sheets[:1])
    )
