import gzip

import pytest

from gridwright import InputError
from gridwright.clues import tables
from gridwright.clues.rows import Candidate, Kind

PLAIN = 'answer,clue\nCAT,Purring pet\nICE CREAM,"Café treat, in a cone"\nERA,Long stretch\n'
XD = (
    "pubid\tyear\tanswer\tclue\n"
    'abc\t1999\tCAT\t"Mouser\n'
    'abc\t2001\tERA\t"Long ago"\n'
    'xyz\t2015\tERA\t"Long ago"\n'
    'xyz\t0\tERA\t""Stretch"" of {/time/}'
)
CRYPTICS = (
    "rowid,clue,answer,definition,clue_number,puzzle_date,puzzle_name,source_url,source\n"
    '1,"Act out, pet (3)",CAT,pet,1a,2019-08-08,Daily 1,https://example.org/1,some_blog\n'
    "2,Wrong count (5),DOG,,2a,,Daily 1,https://example.org/1,some_blog\n"
)


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.partition("\n")[2],
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace("\n", "\r"),
        PLAIN.encode("utf-16"),
        PLAIN.encode("cp1252"),
        gzip.compress(PLAIN.encode()),
        PLAIN.replace('"', ""),
        PLAIN + PLAIN,
        "My clues,\n\n" + PLAIN,
        PLAIN.replace("treat, ", "treat,\n"),
        "Purring pet;cat\nCafé treat, in a cone;ice cream\nLong stretch;era\n",
        "CAT\tPurring pet\nICECREAM\tCafé treat, in a cone\n",
        "No.;Clue;Word\n1;Purring pet;Cat\n2;Café treat, in a cone;Ice-cream\n",
        "1|Across|CAT|Purring pet\n2|Across|ICECREAM|Café treat, in a cone\n",
        'pubid,year,answer,clue\nx,0,CAT,Purring pet\nx,0,ICECREAM,"Café treat, in a cone"',
        '"CAT"\t"Purring pet"\n"ICECREAM"\t"Café treat, in a cone"\n',
    ],
)
def test_plain_tables_however_they_are_saved(add, texts, content):
    assert add(content).skipped == 0
    assert texts("cat") == ["Purring pet"]
    assert texts("ice cream") == ["Café treat, in a cone"]
    assert texts("answer") == texts("word") == []


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_tables_of_many_blocks(add, texts, monkeypatch, encoding, ending):
    monkeypatch.setattr(tables, "BLOCK", 101)
    clues = [f"Café pet number {number}" for number in range(60)]
    account = add("".join(f"CAT,{x}{ending}" for x in [*clues, ""]).encode(encoding))
    assert sorted(texts("CAT")) == sorted(clues)
    assert account.first_skips == ["line 61 (no clue)"]


@pytest.mark.parametrize("content", [XD, XD.partition("\n")[2].replace('""', "'")])
def test_xd_quotes_are_literal_and_repeats_are_counted(add, store, texts, content):
    add(content, "clues.tsv")
    assert texts("CAT") == ['"Mouser']
    best, other = store.candidates("ERA")
    assert best == Candidate('"Long ago"', "xyz", 2015, 2, Kind.ORDINARY)
    assert other.year is None
    assert other.text in ('""Stretch"" of time', "'Stretch' of time")


def test_the_cryptics_data_set(add, store):
    assert add(CRYPTICS).first_skips == ["line 3 ((5) does not fit 'DOG')"]
    assert store.candidates("CAT") == [
        Candidate("Act out, pet (3)", "some_blog", 2019, 1, Kind.CRYPTIC)
    ]


def test_a_quick_clue_loses_its_enumeration(add, texts):
    add("CAT,Small pet (3)\nERA,Year of the flood (1953)\n")
    assert texts("CAT") + texts("ERA") == ["Small pet", "Year of the flood (1953)"]


def test_unescaped_quotes_swallow_nothing(add, texts):
    add('CAT,"Tom" for one\nDOG,"Unclosed\nERA,"Long, long time"\n')
    assert texts("CAT") + texts("DOG") + texts("ERA") == [
        '"Tom" for one',
        '"Unclosed',
        "Long, long time",
    ]


def test_skipped_rows_are_counted(add):
    account = add(f"answer,clue\nR2D2,Droid\n\n# note\nCAT\n,Orphan\nERA,{'x' * 501}\nDOG,Pet\n")
    assert (account.read, account.skipped) == (1, 4)
    assert account.first_skips[0] == "line 2 ('R2D2' cannot go in a grid)"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "found no answers with clues"),
        ("CAT;50\nDOG;60\n", "found no answers with clues"),
        ("answer,kind\nCAT,common noun\n", "found no answers with clues"),
        ("answer,clue\n", "holds no clues"),
        ("cat,feline\nhound,dog\n", "add a header"),
        ("<!DOCTYPE html><p>Log in, please", "web page"),
        (gzip.compress(PLAIN.encode())[:-9], "cut short"),
        (bytes(range(256)), "not a text file|UTF-8"),
    ],
)
def test_what_is_no_table_is_refused(add, store, content, cause):
    with pytest.raises(InputError, match=cause):
        add(content)
    assert not store.path.exists()
