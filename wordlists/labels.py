"""Opinions of single entries. All are model-labelled, from the entries alone."""

from pathlib import Path


def _read(name: str) -> dict[str, str]:
    return dict(map(str.split, Path(__file__).with_name(name).read_text().splitlines()))


PHRASE_GRADES = {entry: int(grade) / 2 for entry, grade in _read("phrase_labels.tsv").items()}
"""A random sample: 0 is made up or obscure, a half passable and 1 well known."""

IS_FAIR = {entry: label == "fair" for entry, label in _read("entry_labels.tsv").items()}
"""Of the entries that fills use most, since their letters are the commonest."""
