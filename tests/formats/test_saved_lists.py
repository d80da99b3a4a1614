"""Vocabulary lists and theme files in the forms that people save. Each is read, or is in doubt."""

import pytest

from gridwright import InputError, api
from gridwright.formats.clued_words import parse_clued_words


def reading(text, phrases=False):
    rows = parse_clued_words(text, phrases=phrases).rows
    assert [row for row in rows if row.doubt] == []
    return " | ".join(f"{row.answer}={row.clue}".rstrip("=") for row in rows)


PETS = "cat=A small pet | dog=It can bark | hen=It lays eggs"
VOCABULARY = {
    "a German header": (
        "Wort;Hinweis\nGarten;Dort wachsen Blumen\nTasche;Zum Tragen\nRegal;Für Bücher",
        "Garten=Dort wachsen Blumen | Tasche=Zum Tragen | Regal=Für Bücher",
    ),
    "a Czech header": ("Slovo;Nápověda\nKočka;Mňouká\nPes;Štěká", "Kočka=Mňouká | Pes=Štěká"),
    "a Russian header": ("Слово\tПеревод\nкот\tcat\nдом\thouse", "кот=cat | дом=house"),
    "a header of unknown words": (
        "Szó;Meghatározás\nMacska;Egeret fog éjjel\nKutya;A házat őrzi\nTehén;Tejet ad nekünk",
        "Macska=Egeret fog éjjel | Kutya=A házat őrzi | Tehén=Tejet ad nekünk",
    ),
    "a header of languages": ("Español,Inglés\nPerro,Dog\nGato,Cat", "Perro=Dog | Gato=Cat"),
    "a header that stands out": (
        "Suomi,Svenska\nkoira,hund\nkissa,katt",
        "koira=hund | kissa=katt",
    ),
    "a qualified header": (
        "Spanish word,English meaning\nperro,dog\nsol,sun",
        "perro=dog | sol=sun",
    ),
    "a header with another mark": ("clue,answer\npet\tcat\nbird\then", "cat=pet | hen=bird"),
    "questions first": ("Frage;Antwort\nEs bellt;Hund\nEs muht;Kuh", "Hund=Es bellt | Kuh=Es muht"),
    "parts of speech": (
        "river,n.,Water that flows\norange,n.,A citrus fruit\ngarden,v.,To grow flowers",
        "river=Water that flows | orange=A citrus fruit | garden=To grow flowers",
    ),
    "a category first": (
        "Farm,cat,A small pet\nFarm,dog,It can bark\nFarm,hen,It lays eggs",
        PETS,
    ),
    "pronunciations": (
        "cat\t/kæt/\tA small pet\ndog\t/dɒg/\tIt can bark\nhen\t/hɛn/\tIt lays eggs",
        PETS,
    ),
    "examples": (
        "perro\tdog\tEl perro ladra mucho.\ngato\tcat\tMi gato duerme en casa.",
        "perro=dog | gato=cat",
    ),
    "clues first": (
        "Where flowers grow\tgarden\nA cold dessert\tice cream\nWhere you buy food\tmarket",
        "garden=Where flowers grow | ice cream=A cold dessert | market=Where you buy food",
    ),
    "clues first, with commas": (
        "A small, furry pet,cat\nIt barks, and it bites,dog",
        "cat=A small, furry pet | dog=It barks, and it bites",
    ),
    "answers last, in capitals": ("1. Pet - CAT\n2. Bird - HEN", "CAT=Pet | HEN=Bird"),
    "two scripts": (
        "кошка cat\nсобака dog\nкорова dairy cow",
        "кошка=cat | собака=dog | корова=dairy cow",
    ),
    "capitals": (
        "CLOUD A white, or grey, shape\nICE CREAM Cold, sweet food\nRAIN water that falls",
        "CLOUD=A white, or grey, shape | ICE CREAM=Cold, sweet food | RAIN=water that falls",
    ),
    "endings": (
        'word,clue\n"die Tasche, -n",bag\n"der Garten, -ä",garden\n'
        'color/colour,hue\n"alto, -a",tall',
        "Tasche=bag (die ___) | Garten=garden (der ___) | color=hue | alto=tall",
    ),
    "endings without quotes": (
        "alto, -a,tall\nrojo, -a,red\nazul,blue",
        "alto=tall | rojo=red | azul=blue",
    ),
    "endings before a dash": (
        "der Lehrer, - – teacher\ndas Buch, ¨-er – book\ndie Frau, die Frauen – woman",
        "Lehrer=teacher (der ___) | Buch=book (das ___) | Frau=woman (die ___)",
    ),
    "genders": (
        "ami(e): friend\nchien m.: dog\nactor/actriz: player\nTür, die: door\nbonito/a: pretty",
        "ami=friend | chien=dog | actor=player | Tür=door | bonito=pretty",
    ),
    "French articles": (
        "Le chien = dog\nL’école = school\nLa pomme de terre = potato",
        "chien=dog (Le ___) | école=school (L’___) | pomme de terre=potato (La ___)",
    ),
    "articles that are kept": (
        "# keep articles\nel sol: sun\nla mar: sea",
        "el sol=sun | la mar=sea",
    ),
    "articles in capitals": ("EL SOL: sun\nLA MAR: sea", "EL SOL=sun | LA MAR=sea"),
    "no articles": (
        "Los Angeles: A city\ndie out: To vanish\ncat: A pet\ndog: It barks\nhen: A bird",
        "Los Angeles=A city | die out=To vanish | cat=A pet | dog=It barks | hen=A bird",
    ),
    "a dictionary's style": (
        "abate (v.): to lessen; to subside\ncandid (adj.): frank; open, honest",
        "abate=to lessen; to subside | candid=frank; open, honest",
    ),
    "a colon in an answer": (
        "Mission: Impossible - A film\nJaws - A shark film\nUp - Balloons: many",
        "Mission: Impossible=A film | Jaws=A shark film | Up=Balloons: many",
    ),
    "mixed marks": ("cat - A small pet\ndog: It can bark\nhen = It lays eggs", PETS),
    "Word's numbering": (
        "1.\tcat – A small pet\n2.\tdog – It can bark\n3.\then – It lays eggs",
        PETS,
    ),
    "numbers with dashes": (
        "1 - cat - A small pet\n2 - dog - It can bark\n3 - hen - It lays eggs",
        PETS,
    ),
    "a worksheet": (
        "Name: ________ Date: ______\nUnit 5: Animals\n\n"
        "cat: A small pet\ndog: It can bark\nhen: It lays eggs",
        PETS,
    ),
    "two titles": (
        "Year 4\nOur animals\n\ncat: A small pet\ndog: It can bark\nhen: It lays eggs",
        PETS,
    ),
    "a title with no gap": ("Animals\ncat: A small pet\ndog: It can bark\nhen: It lays eggs", PETS),
    "across and down": (
        "Across\n1. cat: A small pet\n3. dog: It can bark\n\nDown\n2. hen: It lays eggs",
        PETS,
    ),
    "Excel with semicolons": (
        'Tiere;;\n;;\nNr.;Begriff;Erklärung\n1;Hund;"Bellt; beißt"\n2;Kuh;Gibt Milch, muht\n;;',
        "Hund=Bellt; beißt | Kuh=Gibt Milch, muht",
    ),
    "one column of Excel": (
        '"cat: A small, soft pet"\ndog: It can bark',
        "cat=A small, soft pet | dog=It can bark",
    ),
    "Anki with its own columns": (
        "#separator:tab\n#html:true\n#notetype column:1\n#deck column:2\n#tags column:5\n"
        "Basic\tFarm\tcat\tA small pet\tpets\nCloze\tHome\t<b>dog</b>\tIt can&nbsp;bark\t\n"
        'Basic\tYard\then[sound:hen.mp3]\t"It lays\neggs"\tbirds',
        PETS,
    ),
    "Quizlet with commas": (
        "perro,dog; hound\ngato,cat, tomcat",
        "perro=dog; hound | gato=cat, tomcat",
    ),
    "cards": ("perro\ndog\n\ngato\ncat\n\nsol\nsun", "perro=dog | gato=cat | sol=sun"),
    "cards under a title": ("Farm\ncat\nA small pet\ndog\nIt can bark\nhen\nIt lays eggs", PETS),
    "known phrases": ("ice cream\nhot dog\napple pie", "ice cream | hot dog | apple pie"),
    "names": (
        "Ada Lovelace\nAlan Turing\nGrace Hopper",
        "Ada Lovelace | Alan Turing | Grace Hopper",
    ),
    "phrases under a header": ("answer\nblue pen\nyes, sir", "blue pen | yes, sir"),
    "nouns without clues": (
        "die Tasche, -n\nder Garten, -ä\ndas Regal, -e",
        "Tasche | Garten | Regal",
    ),
    "lines of words": (
        "cat, dog, hen, cow\nfox, owl, bee, ant\nelk",
        "cat | dog | hen | cow | fox | owl | bee | ant | elk",
    ),
    "a spelling list": ("Week 3\n1) cat\n2) dog\n3) hen", "cat | dog | hen"),
    "counts": ("word\tcount\ncat\t120\ndog\t80", "cat | dog"),
}


@pytest.mark.parametrize(("text", "expected"), VOCABULARY.values(), ids=VOCABULARY)
def test_vocabulary(text, expected):
    assert reading(text) == expected


THEMES = {
    "one line": (
        "coffee table, tea ceremony, milk shake",
        "coffee table | tea ceremony | milk shake",
    ),
    "one line of words": ("apple, banana, cherry", "apple | banana | cherry"),
    "a title": (
        "Summer fair\n\ngarden\tWhere flowers grow\nmarket\tWhere you buy food",
        "garden=Where flowers grow | market=Where you buy food",
    ),
    "articles and rebuses": (
        "the big apple\na (HEART) of gold\nAC/DC",
        "the big apple | a (HEART) of gold | AC/DC",
    ),
    "pairs": (
        "ice cap\nhot dog\n\ncold feet\nwarm bath",
        "ice cap | hot dog | cold feet | warm bath",
    ),
    "one phrase": ("Yes, sir", "Yes, sir"),
    "phrases under a header": ("answer\nyes, sir\noh, brother", "yes, sir | oh, brother"),
    "short clues": (
        "Heart of gold = Kindness\nPiece of cake = Cinch",
        "Heart of gold=Kindness | Piece of cake=Cinch",
    ),
    "clues after commas": (
        "garden, Where flowers grow\nmarket, Where you buy food",
        "garden=Where flowers grow | market=Where you buy food",
    ),
    "some clues": (
        "ice cap\nhot dog = Snack\ncold feet; Nerves",
        "ice cap | hot dog=Snack | cold feet=Nerves",
    ),
    "lengths": ("ICE CAP (6)\nHOT DOG (3,3)", "ICE CAP (6) | HOT DOG (3,3)"),
    "lengths after dashes": ("ICE CAP - 6\nCOLD FEET - 8", "ICE CAP | COLD FEET"),
    "capitals": (
        "ICE CAP Top of the world\nHOT DOG Snack",
        "ICE CAP=Top of the world | HOT DOG=Snack",
    ),
    "second spellings": ("color/colour\thue\nalto, -a\ttall", "color=hue | alto=tall"),
}


@pytest.mark.parametrize(("text", "expected"), THEMES.values(), ids=THEMES)
def test_themes(text, expected):
    assert reading(text, phrases=True) == expected


SPACED = "river flowing water\ngarden where flowers grow\nmarket place to buy food"


@pytest.mark.parametrize(
    ("text", "phrases", "lines"),
    [
        (SPACED, False, [1, 2, 3]),
        (SPACED, True, [1, 2, 3]),
        ("perro dog\ngato cat\nsol sun", False, [1, 2, 3]),
        ("perro-dog\ngato-cat", False, [1, 2]),
        ("small pet,cat\nfarm bird,hen", False, [1, 2]),
        ("big, large, huge\nsmall, tiny, wee", False, [1, 2]),
        ("go, went, gone: gehen\nrun: laufen", False, [1]),
        ("cat: A pet\ndog: It barks\n\nBirds\nhen: It lays eggs", False, [4]),
        ("Cat: A pet\nDog: It barks\n\nBirds\nHen: It lays eggs", False, [4]),
        ("ox: It is strong and it\ncan pull carts\ncat: A pet", False, [2]),
        ("cat: A pet\ndog it can bark\nhen: A bird", False, [2]),
        ("cat\ndog\nBirds:\nhen", False, [3]),
        ("Where flowers grow\tgarden\nA cold dessert\tice cream", True, [1, 2]),
        ("coffee table, tea ceremony", True, [1]),
        ("coffee table, tea ceremony\nmilk shake, juice box", True, [1, 2]),
        ("coffee table, tea ceremony, milk shake\njuice box\nsoda pop", True, [1]),
        ("cat, pet\ndog, canine", True, [1, 2]),
        ("Eat, Pray, Love", True, [1]),
        ("ice cap\nhot dog\ncold feet: Nerves", True, [3]),
        ("1. cat\t3. ox\n2. dog", False, [1]),
        ("front hail sleet", False, [1]),
    ],
)
def test_two_readings_leave_a_doubt_on_their_lines(text, phrases, lines):
    rows = api.opening.read_pasted(text, phrases=phrases).rows
    assert sorted({row.line for row in rows if row.doubt}) == lines


def test_a_doubt_refuses_a_file_and_says_how_to_settle_it(write):
    with pytest.raises(InputError, match=r"list\.txt, lines 1, 2 and 3: .*put a colon"):
        api.criss_crossing.read_vocabulary(write("list.txt", SPACED))


def test_a_pasted_list_in_doubt_has_its_likeliest_reading():
    first, *_ = api.opening.read_pasted(SPACED, phrases=False).rows
    doubt = "This may be one answer, or an answer and its clue."
    assert first == ("river", "flowing water", 1, doubt)
