"""What an editor asks of the engine: `analyse`, `suggest`, and refills that keep what was typed."""

import json
import threading
from itertools import combinations

import pytest
from brute_force import every_fill, has_relatives, random_case, rank_of
from support import RING, THEMED, fill, grid_of, shown, words_of

from gridwright import (
    Clue,
    Grid,
    Options,
    Puzzle,
    Rules,
    WordList,
    analyse,
    fill_puzzle,
    read_grid,
    solve,
    suggest,
    write_puzzle,
)
from gridwright.fill.engines import prepare
from gridwright.fill.request import Request
from gridwright.fill.result import unfilled
from gridwright.fill.suggest import suggestions_for

FLOOR = 30
SEEDS = range(120)
PATIENT = Options(time_limit=60)


def word_in(cells, grid, slot):
    return "".join(cells[y * grid.width + x] for x, y in slot.cells)


def verdicts(rows, entry, words, **options):
    found = suggest(grid_of(rows), entry, words_of(words), Options(time_limit=60, **options))
    return {one.word: (one.verdict, one.kills) if one.kills else one.verdict for one in found}


@pytest.fixture(scope="module")
def spoilt():
    """The themed grid with two hopeless corners."""
    return read_grid(THEMED).replace({(0, 0): "Q", (1, 0): "Q", (13, 14): "X", (14, 14): "Q"})


def test_counts_and_letters():
    found = analyse(grid_of("C../.#./..N"), words_of("CAT COW CUT CUP TEN WIN TON:20"))
    assert found.counts == {"1A": 3, "3A": 2, "1D": 3, "2D": 2} and found.dead == []
    assert [found.letters[x, 0] for x in range(3)] == ["C", "AOU", "TW"]
    assert (1, 1) not in found.letters


def test_analysis_against_brute_force():
    for seed in SEEDS:
        rows, scores = random_case(seed)
        grid, fills = Grid(rows), every_fill(rows, scores, FLOOR)
        found = analyse(grid, WordList(scores))
        assert bool(found.dead) != bool(fills), seed
        for slot in grid.slots:
            assert found.counts[slot.name] >= len({word_in(x, grid, slot) for x in fills})
        for (x, y), letters in found.letters.items():
            assert set(letters) >= {cells[y * grid.width + x] for cells in fills}
        dead = [[grid.slot(name) for name in region.entries] for region in found.dead]
        for slots in dead:
            assert not every_fill(rows, scores, FLOOR, only=[slot.cells for slot in slots]), seed
        rest = [x for x in grid.slots if not grid.word(x) and not any(x in own for own in dead)]
        assert all(found.counts[slot.name] for slot in rest)
        assert not rest or every_fill(rows, scores, FLOOR, only=[slot.cells for slot in rest])


def test_each_hopeless_area_is_named_and_the_rest_goes_on(spoilt, default_words):
    found, before = analyse(spoilt, default_words), analyse(read_grid(THEMED), default_words)
    top, bottom = found.dead
    assert "1A" in top.entries and (0, 0) in top.cells and (14, 14) in bottom.cells
    assert {name for name, count in found.counts.items() if not count} == {
        *top.entries,
        *bottom.entries,
    }
    assert len(top.entries) + len(bottom.entries) < 8
    assert found.counts["10A"] == before.counts["10A"] > 100


def test_a_time_limit_finds_what_a_glance_cannot(default_words):
    grid, options = grid_of("QUARTZ" + "/......" * 5), {"min_score": 50}
    assert not analyse(grid_of("CRAFTY" + "/......" * 5), default_words, Options(**options)).dead
    is_impossible = not solve(
        grid, default_words, Options(first=True, explain=False, **options)
    ).filled
    assert is_impossible and analyse(grid, default_words, Options(time_limit=60, **options)).dead


def test_an_entry_with_an_undecided_cell_binds_no_other():
    found = analyse(grid_of("C../.#?/..Q"), words_of("CAT COW CUT TOQ"))
    assert (found.counts["1A"], found.counts["2D"], found.dead) == (3, 1, [])
    assert (2, 1) not in found.letters
    banned = analyse(grid_of("C.?"), words_of("CAT COW CUT"), Options(ban=["COW"]))
    assert banned.counts == {"1A": 2}


def test_suggestions_against_brute_force():
    judged = 0
    for seed in SEEDS:
        rows, scores = random_case(seed, "ABS")
        grid, max_weak = Grid(rows), [None, None, 1, 2][seed % 4]
        fills = every_fill(rows, scores, FLOOR)
        if not fills or any(map(grid.word, grid.slots)):
            continue
        fills = {
            x: y for x, y in fills.items() if max_weak is None or -rank_of(y, scores)[0] <= max_weak
        }
        fills = {x: chosen for x, chosen in fills.items() if not has_relatives(chosen)} or fills
        for slot in grid.slots[:2]:
            options = Options(time_limit=60, max_weak=max_weak)
            found = suggest(grid, slot.name, WordList(scores), options, limit=99)
            completing = {one.word for one in found if one.verdict == "completes"}
            assert completing == {word_in(cells, grid, slot) for cells in fills}, seed
            assert all(one.verdict != "unknown" for one in found)
            assert [one.score for one in found] == sorted((x.score for x in found), reverse=True)
            crossing = {x.name for x in grid.slots if x != slot and set(x.cells) & set(slot.cells)}
            assert {one.kills for one in found} <= {None, *crossing}
            judged += 1
    assert judged > 60


def test_a_hopeless_corner_spoils_no_suggestion_elsewhere(spoilt, default_words):
    assert "completes" in {one.verdict for one in suggest(spoilt, "10A", default_words, PATIENT)}
    assert suggest(spoilt, "1A", default_words, PATIENT) == []


def test_a_dead_end_names_the_crossing_that_it_kills():
    found = verdicts("..G/.#./...", "1D", "DOG DIP PEN GUN DAM:90 MAT:40 TAX:80")
    assert found["DIP"] == "completes"
    assert found["TAX"] == ("dead end", "1A")  # Nothing is T.G.
    assert found["DAM"] == ("dead end", "3A")  # MAT is the only M.., and no G.T follows.


def test_too_weak_a_word_is_a_dead_end():
    assert verdicts("...", "1A", "CAT:40", max_weak=0) == {"CAT": "dead end"}


def test_near_duplicates_are_judged_as_fill_would():
    assert verdicts("EAT#....", "2A", "EATS:90 FOOD") == {"FOOD": "completes"}
    assert verdicts("EAT#....", "2A", "EATS") == {"EATS": "completes"}
    assert verdicts("EAT#....", "2A", "EATS", near_duplicates="avoid") == {}
    assert len(verdicts("EAT#....", "2A", "EATS:90 FOOD", first=True)) == 2


def test_suggestions_beside_undecided_cells():
    found = verdicts(
        ".../.#?/...", "1A", "CAT COW TEN WIN CUP", rules=Rules(symmetry="none", checking="any")
    )
    assert found["CAT"] == found["CUP"] == "completes"  # CUP only with a block.
    assert verdicts("...#?", "1A", "CAT:40", max_weak=0, rules="none") == {"CAT": "dead end"}


def test_a_word_that_needs_a_forbidden_block_is_a_dead_end():
    found = verdicts(".../.#?/...", "1A", "CAT COW TEN WIN CUP", rules=Rules(checking="any"))
    assert (found["CAT"], found["CUP"]) == ("completes", "dead end")


def test_a_word_is_unknown_if_the_blocks_are_not_decided_in_time():
    request = Request(grid := grid_of("...#?"), words_of("CAT"), PATIENT)
    budget = prepare(PATIENT, None, None)
    (one,) = suggestions_for(request, grid.slot("1A"), 9, budget, None, lambda *_: unfilled(grid))
    assert one.verdict == "unknown"


def test_a_near_duplicate_does_not_complete_while_the_rule_is_unsettled(monkeypatch):
    monkeypatch.setattr("gridwright.fill.suggest._Trials._settle_rule", lambda _: (x for x in ()))
    found = verdicts("EAT#....", "2A", "EATS:90 FOOD", threads=1)
    assert found == {"EATS": "dead end", "FOOD": "completes"}


def test_verdicts_come_one_by_one_on_the_calling_thread(default_words):
    told, cancel = [], threading.Event()

    def tell(one):
        told.append((one, threading.current_thread()))
        if one.verdict == "completes":
            cancel.set()

    options = Options(time_limit=600)
    found = suggest(
        read_grid(THEMED), "1A", default_words, options, limit=900, each=tell, cancel=cancel
    )
    assert "unknown" in {one.verdict for one in found}  # It was told before the end.
    assert {one for one, _ in told} >= {one for one in found if one.verdict != "unknown"}
    assert len({one.word for one, _ in told}) == len(told)
    assert {thread for _, thread in told} == {threading.current_thread()}


def test_alternatives_differ_in_their_words():
    assert fill(RING, "CAT COW TEN WIN", alternatives=2).alternatives == ()
    result = fill(RING, "CAT COW TEN WIN COP CUB BUG PIG", alternatives=3)
    sets = [{entry.word for entry in one.entries} for one in (result, *result.alternatives)]
    assert len(sets) > 1 and all(len(a - b) >= 2 for a, b in combinations(sets, 2))


def test_improving_an_alternative_does_not_lead_back_to_the_best_fill():
    result = fill("...", "CAT:90 COW:70 DOG", alternatives=2)
    assert [shown(one) for one in (result, *result.alternatives)] == ["CAT", "COW"]


def test_a_refill_replaces_what_a_fill_chose_and_not_what_was_typed():
    words = words_of("CAT COW TEN WIN CUT:90 CUP PIN")
    filled = solve(grid_of("CAT/.#./..."), words, Options(ban=["CUT", "CUP"])).grid
    assert filled.pencilled == filled.white_cells - {(0, 0), (1, 0), (2, 0)}
    assert shown(solve(filled, words, Options(refill=["0,0-2,2"], ban=["COW"]))).startswith("CAT/U")
    assert solve(filled, words, Options(refill=["1A"])).rows[0] == "CUT"
    assert (0, 1) not in filled.replace({(0, 1): "O"}).pencilled


def test_a_refill_keeps_a_rebus():
    assert shown(fill("(HEART)S", "HEARTS HEARTY:60 AT:99", refill=["1A"])) == "(HEART)Y"


def test_a_refill_of_a_typed_entry_keeps_the_typed_entries_that_cross_it():
    words = words_of("CAT COW TEN WIN BAT:90 BOW:90")
    filled = solve(grid_of("CAT/O#./W.."), words).grid
    assert shown(solve(filled, words, Options(refill=["1A"]))) == "CAT/O#E/WIN"


def test_a_refill_starts_from_what_was_there():
    before, cancel = grid_of("CAT"), threading.Event()
    cancel.set()
    result = solve(before, words_of("CAT COW:90"), Options(refill=["1A"]), cancel=cancel)
    assert (result.status, shown(result)) == ("filled", "CAT")


def test_a_long_entry_that_a_fill_chose_is_not_taken_for_a_theme(cli, write):
    write("words.txt", "ABCDEFGHI;60\nXBCDEFGHI;50")
    write("open.txt", ".........")
    cli("fill", "open.txt", "-w", "words.txt", "-o", "full.ipuz")
    again = "-w", "words.txt", "--refill", "0,0-0,0", "--ban", "ABCDEFGHI"
    assert cli("fill", "full.ipuz", *again).out == "XBCDEFGHI\n"
    assert cli("fill", "-", *again, stdin="ABCDEFGHI").out == "ABCDEFGHI\n"


def test_a_letter_that_another_program_changed_is_typed(tmp_path):
    write_puzzle(fill("...", "CAT").grid, path := tmp_path / "a.ipuz")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"solution": [["C", "U", "T"]]}))
    assert read_grid(path).pencilled == {(0, 0), (2, 0)}


def test_a_failed_or_cancelled_refill_returns_what_was_there():
    before, cancel = grid_of("CAT/O#E/WIN"), threading.Event()
    failed = solve(before, words_of("DOG"), Options(refill=["1A"]))
    cancel.set()
    stopped = solve(before, words_of("CUT"), Options(refill=["1A"], first=True), cancel=cancel)
    assert (failed.status, stopped.status) == ("impossible", "timeout")
    assert failed.grid == stopped.grid == before and len(failed.entries) == 4


def test_the_library_keeps_a_puzzles_clues_through_a_fill_and_new_blocks():
    puzzle = Puzzle(grid_of("..#/###/CAT"), {"2A": Clue("Pet")}, title="Mine")
    result = fill_puzzle(puzzle, words_of("AT"), grid=grid_of("###/###/CAT"))
    assert (result.puzzle.title, result.puzzle.clues) == ("Mine", {"1A": Clue("Pet")})
    assert fill_puzzle(puzzle, words_of("DOG")).puzzle is puzzle
