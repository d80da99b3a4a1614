"""The results of the clue commands, as lines for people and as records for JSON."""

from typing import TYPE_CHECKING, Any

from gridwright.clues.rows import Imported
from gridwright.model.wording import counted, listed, tidied

if TYPE_CHECKING:
    from gridwright.clues.drafting import Draft

Record = dict[str, Any]

_FAILURES_SHOWN = 10


def import_line(account: Imported) -> str:
    files = f" in {counted(account.files, 'file')}" if account.files > 1 else ""
    line = f"{counted(account.read, 'clue')}{files}, {account.added:,} new."
    if account.other_files:
        line += f" Passed over {counted(account.other_files, 'other file')}."
    return f"{tidied(account.source)}: {line}"


def import_warnings(account: Imported) -> list[str]:
    warnings = account.failures[:_FAILURES_SHOWN]
    if more := len(account.failures) - len(warnings):
        warnings.append(f"and {counted(more, 'more bad file')}; --json lists them")
    if account.skipped:
        skipped = f"skipped {counted(account.skipped, 'row')}: {', '.join(account.first_skips)}"
        warnings.append(f"{tidied(account.source)}: {skipped}")
    return warnings


def clue_row(clue: Record) -> list[str]:
    uses = "" if clue["kind"] == "definition" else str(clue["uses"])
    text = _noted(clue["text"], clue["flaw"])
    return [tidied(clue["source"]), str(clue["year"] or ""), uses, text]


def entry_records(draft: "Draft") -> list[Record]:
    puzzle = draft.puzzle
    return [
        {
            "name": slot.name,
            "word": puzzle.answer(slot),
            "clue": puzzle.clue(slot).printed if puzzle.clue(slot).text else None,
            "source": puzzle.clue(slot).source or None,
            "drafted": slot.name in draft.drafted,
            "reason": draft.left.get(slot.name),
        }
        for slot in puzzle.grid.slots
    ]


def entry_lines(entries: list[Record]) -> list[str]:
    words = [tidied(entry["word"] or "") for entry in entries]
    width = max(map(len, words), default=0)
    return [
        f"{x['name']:>4}  {word:{width}}  {_noted(x['clue'] or '', x['source'])}".rstrip()
        for x, word in zip(entries, words, strict=True)
    ]


def draft_summary(draft: "Draft") -> list[str]:
    """The counts, then a line of entries for each reason why some are left."""
    entries = entry_records(draft)
    kept = sum(bool(entry["clue"]) for entry in entries) - len(draft.drafted)
    lines = [f"Drafted {counted(len(draft.drafted), 'clue')}, kept {kept}, {len(draft.left)} left."]
    for reason in dict.fromkeys(draft.left.values()):
        left = [tidied(f"{x['name']} {x['word'] or ''}") for x in entries if x["reason"] == reason]
        lines.append(f"{reason.capitalize()}: {listed(left, len(left))}.")
    return lines


def _noted(text: str, note: str | None) -> str:
    return f"{tidied(text)}  [{tidied(note)}]" if note else tidied(text)
