import io
import zipfile

import pytest

from gridwright import InputError
from gridwright.formats.clued_words import parse_clued_words, read_clued_words

PETS = [("cat", "A small, furry pet"), ("guinea pig", "It squeaks a lot"), ("dog", "It can bark")]


def pairs(found):
    return [row[:2] for row in found.rows]


@pytest.mark.parametrize(
    ("head", "line", "notes"),
    [
        ("", "{0}\t{1}", 0),
        ("", "{0},{1}", 0),
        ("", "{0}, {1}", 0),
        ("", '"{0}","{1}",,', 0),
        ("sep=;\n", "{0};{1}", 0),
        ("", "{0}: {1}", 0),
        ("", "{2}. {0} - {1}", 0),
        ("", "• **{0}** – {1}", 0),
        ("", "{0} = {1}", 0),
        ("", "{0}—{1}", 0),
        ("", "\uf0b7\t{0} - {1}", 0),
        ("", "a.\t{0} - {1}", 0),
        ("#html:true\n", "<b>{0}</b>&nbsp;\t{1}<br>[sound:a.mp3]", 0),
        ("Vocabulary Word,Part of Speech,Meaning\n", '{0},noun,"{1}"', 0),
        ("", "{0}    {1}", 0),
        ("", "{0}\n{1}", 0),
        ("", "{2}\t{0}\tnoun\t{1}", 0),
        ("Clue;Answer\n", "{1};{0}", 0),
        ("#,Term,Definition,Page\n", "{2},{0},{1},7", 0),
        ("| Word | Clue |\n|---|---|\n", "| {0} | {1} |", 0),
        ("Across\n", "{0}\t{1}", 1),
        ("", "{1}\t{0}", 1),
        ("Our pets,,\n,,\nWord,Clue,\n", '{0},"{1}",', 1),
        ("Pets\n\n", "{0}: {1}", 1),
    ],
)
def test_words_with_clues(head, line, notes):
    rows = (line.format(*pet, number) for number, pet in enumerate(PETS, 1))
    found = parse_clued_words(head + "\n".join(rows))
    assert (pairs(found), len(found.notes)) == (PETS, notes)


@pytest.mark.parametrize(
    "text",
    ["front\nhail\nsleet", "front, hail, sleet", "Words\nfront\nhail\nsleet"],
)
def test_words_alone(text):
    assert pairs(parse_clued_words(text)) == [("front", ""), ("hail", ""), ("sleet", "")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("chat,cat\nle chien,dog", [("chat", "cat"), ("chien", "dog (le ___)")]),
        ("cat,A pet;dog,It barks", [("cat", "A pet"), ("dog", "It barks")]),
        ("sept,7\nhuit,8", [("sept", "7"), ("huit", "8")]),
        ("CAT;50\nDOG;60", [("CAT", ""), ("DOG", "")]),
        ("CAT A pet\nDOG It barks", [("CAT", "A pet"), ("DOG", "It barks")]),
        ("cat,pet\ndog\nox\nyes, sir", [("cat", "pet"), ("dog", ""), ("ox", ""), ("yes, sir", "")]),
        ("word,A unit\nclue,A hint", [("word", "A unit"), ("clue", "A hint")]),
        ("кот：зверь\nдом：жильё", [("кот", "зверь"), ("дом", "жильё")]),
    ],
)
def test_close_calls(text, expected):
    assert pairs(parse_clued_words(text)) == expected


def workbook(**sheets):
    def table(name, rows):
        cell = '<t:table-cell o:value-type="string"><x:p>{}</x:p></t:table-cell>'.format
        body = "".join(f"<t:table-row>{''.join(map(cell, row))}</t:table-row>" for row in rows)
        return f'<t:table t:name="{name}">{body}</t:table>'

    tables = "".join(table(*sheet) for sheet in sheets.items())
    content = f"<o:document-content><o:body><o:spreadsheet>{tables}</o:spreadsheet></o:body>"
    content += "</o:document-content>"
    for short, name in (("t:", "table:"), ("o:", "office:"), ("x:", "text:")):
        content = content.replace(short, name)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", content)
    return file.getvalue()


def test_a_spreadsheet(write):
    data = workbook(Pets=[("Word", "Clue"), *PETS], Farm=[("cow", "It moos")])
    found = read_clued_words(write("pets.ods", data))
    assert (pairs(found), found.notes) == (PETS, ["only its first sheet is read, and not 'Farm'"])


@pytest.mark.parametrize("data", [workbook(Pets=PETS)[:200], b"\xd0\xcf\x11\xe0" + bytes(600)])
def test_a_damaged_spreadsheet(write, data):
    with pytest.raises(InputError, match=r"damaged|no spreadsheet"):
        read_clued_words(write("pets.xls", data))
