"""`gridwright words topic`."""

from typing import Annotated

from gridwright import api
from gridwright.cli.clue_options import DifficultyOption
from gridwright.cli.flags import output_option
from gridwright.cli.live import ASKING_THE_MODEL, cancel_on_interrupt, status_line
from gridwright.cli.llm_options import ModelOptions
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.solve_options import AudienceOption, Language
from gridwright.cli.streams import DONE, INTERRUPTED, NO_SOLUTION, show, tell, warn
from gridwright.model.messages import InputError, counted


def topic(
    subject: Annotated[str, Argument(metavar="TOPIC", help="What the words are to be about.")],
    *,
    output: Annotated[str | None, output_option("Save it as .txt or .csv.")] = None,
    count: Annotated[int, Option(metavar="N", min=2, max=100, help="So many words.")] = 20,
    language: Language = "en",
    audience: AudienceOption = "general",
    difficulty: DifficultyOption = "medium",
    asking: ModelOptions,
) -> int:
    """Have a language model write a vocabulary list with clues, for criss-cross or --prefer.

    The words and clues are checked for their form and their audience, but not for truth.

    \b
    Example: gridwright words topic volcanoes --llm http://localhost:11434 -o volcanoes.txt
    """
    if not (llm := asking.model()):
        raise InputError(
            "this needs a language model; name its server, as in --llm http://localhost:11434"
        )
    path = api.saving.text_file(output) if output and output != "-" else None
    with status_line(ASKING_THE_MODEL), cancel_on_interrupt() as cancel:
        found = api.topics.vocabulary_on(
            subject, llm, count, language, audience, difficulty, cancel
        )
    warn(found.warnings)
    if not found.clues:
        return INTERRUPTED if cancel.is_set() else NO_SOLUTION
    text = api.topics.as_text(found, is_csv=path is not None and path.suffix.lower() == ".csv")
    if path:
        warn(api.saving.save_text(path, text))
    else:
        show(text.rstrip("\n"))
    words = counted(len(found.clues), "word") + f" of {count}" * (len(found.clues) < count)
    tell(f"Wrote {words}{f' to {path}' if path else ''}. A model can be wrong, so read them first.")
    return INTERRUPTED if cancel.is_set() else DONE
