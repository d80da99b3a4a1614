"""What is said when a word list is not in the language of the puzzle."""

from gridwright.model.messages import InputError
from gridwright.model.puzzle import Puzzle
from gridwright.model.spelling import LANGUAGES, base_language, code_of

NAMES = {
    "cs": "Czech",
    "da": "Danish",
    "de": "German",
    "el": "Greek",
    "en": "English",
    "es": "Spanish",
    "fi": "Finnish",
    "fr": "French",
    "no": "Norwegian",
    "pl": "Polish",
    "ru": "Russian",
    "sv": "Swedish",
    "tr": "Turkish",
}


def name_of(language: str) -> str:
    return NAMES[base_language(language)]


def no_list_in(language: str) -> str:
    name = name_of(language)
    return (
        f"a {name} fill needs a {name} word list, and those that come with Gridwright are English; "
        f"get LibreOffice's {name} spelling dictionary (a .dic file) or any text file with a word "
        "on each line, and add it with `words`"
    )


def check_is_english(puzzle: Puzzle) -> None:
    """Refuse a puzzle that says it is in another language, when no list or language was given."""
    code = code_of(puzzle.details.get("language", ""))
    if code in LANGUAGES and code != "en":
        raise InputError(
            f"the puzzle is in {name_of(code)}, and the usual word list is English; "
            f"set `language` to {code}, or name a list with `words`"
        )


def looks_english_instead_of(language: str) -> str:
    return f"its words look English, though the language is {name_of(language)}"
