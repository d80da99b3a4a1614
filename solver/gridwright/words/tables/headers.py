"""The names that people give to columns, in several languages."""

import re
from collections.abc import Sequence

from gridwright.model.spelling import spell

# They are in grid letters, and have no final S. Of several in one header, the first one counts.
_NAMES = {
    "answer": """ANSWER SOLUTION WORD ENTRY ENTRIE TERM PHRASE VOCABULARY VOCAB THEME LEMMA FRONT
        ANTWORT LOSUNG WORT WORTER BEGRIFF VOKABEL MOT REPONSE TERME PALABRA RESPUESTA TERMINO ORD
        PAROLA PALAVRA WOORD SANA SLOVO SŁOWO HASŁO CEVAP KELIME ОТВЕТ СЛОВО ΛΕΞΗ उत्तर शब्द""",
    "clue": """CLUE CLUETEXT HINT QUESTION DEFINITION MEANING TRANSLATION DESCRIPTION BACK TEXT
        FRAGE HINWEI BEDEUTUNG ERKLARUNG UBERSETZUNG INDICE TRADUCTION PISTA DEFINICION SIGNIFICADO
        TRADUCCION DEFINIZIONE NAPOVEDA IPUCU SORU ANLAM ВОПРОС ОПРЕДЕЛЕНИЕ ПЕРЕВОД संकेत अर्थ""",
    "score": "SCORE RATING WEIGHT POINT VALUE FREQUENCY FREQ COUNT PUNKTE HAUFIGKEIT",
    "year": "YEAR PUZZLEDATE DATE JAHR",
    "credit": "PUBID PUBLICATION PUBLISHER SOURCE",
    "other": "LENGTH LETTER NOTE COMMENT KIND RANK NUMBER EXAMPLE CATEGORY PARTOFSPEECH",
}
LANGUAGE = re.compile(
    r"(?i)englis[ch]|anglais|ingl[eéê]s|german\b|deutsch\b|alem[aá]n\b|french|français|spanis[ch]"
    r"|español|italian|portugu|dutch|nederlands|latin\b|russian|русский|английский"
)
LIST_NAME = re.compile(r"(?i)(my |theme )?(word|answer|vocabulary|entry|entrie|theme)s?( list)?:?")


def column_name(cell: str) -> str:
    """Return the name in grid letters. That of "Vocabulary Word" is its last word."""
    words = re.sub(r"[(\[].*|^#(columns:)?", "", cell).split()
    is_qualified = len(words) == 2 and (cell.istitle() or LANGUAGE.match(words[0]))
    return (spell(words[-1] if is_qualified else "".join(words)) or "").removesuffix("S")


def named_columns(cells: Sequence[str]) -> dict[str, int]:
    """Return the place of each column that the cells name, such as "answer" and "clue"."""
    names = list(map(column_name, cells))
    places = {x: [names.index(y) for y in own.split() if y in names] for x, own in _NAMES.items()}
    return {role: found[0] for role, found in places.items() if found}


def is_header(cells: Sequence[str]) -> bool:
    """Tell whether the cells name the column of answers and at least one other."""
    named = named_columns(cells)
    if "answer" not in named or len(named) < 2 or any(x.strip().isdecimal() for x in cells):
        return False
    # SOLUTION,Answer could be a row, since a header is written in one style.
    return not cells[named["answer"]].isupper() or all(cells[x].isupper() for x in named.values())
