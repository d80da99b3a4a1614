"""Every fill of a tiny grid, found by trying every word. It shares no code with the engines."""

import random
import re
from itertools import combinations, product


def runs_of(rows):
    lines = [[(x, y) for x in range(len(rows[0]))] for y in range(len(rows))]
    lines += [list(column) for column in zip(*lines, strict=True)]
    return [
        line[found.start() : found.end()]
        for line in lines
        for found in re.finditer(r"[^#]{2,}", "".join(rows[y][x] for x, y in line))
    ]


def every_fill(rows, scores, floor=0, only=None):
    """Each fill as its cells and the words that it chose. `only` names the runs to fill."""
    typed = {
        (x, y): cell for y, row in enumerate(rows) for x, cell in enumerate(row) if cell != "."
    }
    partial = [run for run in runs_of(rows) if "*" in map(typed.get, run)]
    runs = [run for run in runs_of(rows) if run not in partial]
    given = {"".join(map(typed.get, run)) for run in runs if set(run) <= set(typed)}

    def has_match(letters):
        shape = re.compile(letters.replace("*", "."))
        fitting = (word for word in scores if scores[word] >= floor and shape.fullmatch(word))
        return set(letters) == {"*"} or any(fitting)

    def extend(letters, chosen, left):
        loose = [cell for run in partial for cell in run if cell not in letters]
        if loose and not left:
            for letter in set("".join(scores)):
                yield from extend(letters | {loose[0]: letter}, chosen, left)
            return
        if not left:
            if not all(has_match("".join(letters[x] for x in run)) for run in partial):
                return
            lines = [(x, y) for y in range(len(rows)) for x in range(len(rows[0]))]
            yield "".join(letters.get(cell, ".") for cell in lines), chosen
            return
        run = max(left, key=lambda run: sum(cell in letters for cell in run))
        for word, score in scores.items():
            if len(word) != len(run) or score < floor or word in chosen or word in given:
                continue
            own = dict(zip(run, word, strict=True))
            if all(letters.get(cell, letter) == letter for cell, letter in own.items()):
                rest = [other for other in left if other is not run]
                yield from extend(letters | own, [*chosen, word], rest)

    return dict(extend(typed, [], only or [run for run in runs if not set(run) <= set(typed)]))


def rank_of(chosen, scores, good_score=50):
    """Higher is better: the fewest weak entries, then the highest total."""
    own = [scores[word] for word in chosen]
    return -sum(score < good_score for score in own), sum(own)


def has_relatives(words):
    """For words of up to four of the letters A, B and S, only a plural makes a near-duplicate."""
    return any(
        len(longer) > 3 and longer == shorter + "S" and shorter[-1] != "S"
        for pair in combinations(words, 2)
        for shorter, longer in [sorted(pair, key=len)]
    )


def random_case(seed, alphabet="ABC"):
    """The rows of a grid with no cell outside an entry, and scored words."""
    chance = random.Random(seed)
    while True:
        width, height = chance.randint(2, 4), chance.randint(2, 4)
        cells = chance.choices([".", "#", alphabet[0], alphabet[1]], [16, 4, 1, 1], k=16)
        rows = ["".join(cells[4 * y : 4 * y + width]) for y in range(height)]
        covered = {cell for run in runs_of(rows) for cell in run}
        if covered and len(covered) == sum(cell != "#" for row in rows for cell in row):
            break
    scores = {}
    for length, most in ((2, 8), (3, 14), (4, 22)):
        words = ["".join(letters) for letters in product(alphabet, repeat=length)]
        for word in chance.sample(words, chance.randint(most // 3, most)):
            scores[word] = chance.choice([20, 35, 45, 50, 55, 70, 90])
    return rows, scores


def every_pattern(rows, mark="?"):
    """Each way to make the marked cells blocks or open, as rows."""
    template = "/".join(rows).replace(mark, "{}")
    for choice in product(".#", repeat=template.count("{}")):
        yield template.format(*choice).split("/")


def with_wild_cells(rows, seed):
    chance = random.Random(seed)
    return ["".join("*" if x == "." and chance.random() < 0.3 else x for x in row) for row in rows]
