"""Small inputs of the kinds that break other fillers."""

from itertools import pairwise

import pytest
from support import ENGINES, RING, fill, grid_of, shown, words_of

from gridwright import InputError, Options, WordList, solve

pytestmark = pytest.mark.parametrize("engine", ENGINES)


def fills_over_seeds(rows, words, engine, threads=None):
    options = {"engine": engine, "first": True, "threads": threads}
    return {shown(fill(rows, words, seed=seed, **options)) for seed in range(16)}


def test_a_fill_that_repeats_its_words_is_none(engine):
    assert fill(".../.../...", "BAT ARE TEN", engine=engine).status == "impossible"


def test_the_ring_has_two_fills(engine):
    assert fills_over_seeds(RING, "CAT COW TEN WIN", engine) == {"CAT/O#E/WIN", "COW/A#I/TEN"}
    names = [entry.name for entry in fill(RING, "CAT COW TEN WIN", engine=engine).entries]
    assert names == ["1A", "3A", "1D", "2D"]


def test_the_seed_changes_the_fill_on_one_thread(engine):
    assert len(fills_over_seeds(RING, "CAT COW TEN WIN", engine, threads=1)) == 2


def test_two_letter_slots(engine):
    assert fills_over_seeds("../..", "AT NO AN TO", engine) == {"AT/NO", "AN/TO"}


def test_too_few_words(engine):
    assert fill(RING, "CAT TOT", engine=engine).status == "impossible"


def test_a_missing_length_is_named(engine):
    assert "no three-letter words" in fill(RING, "CATS COWS", engine=engine).conflict.message


def test_the_remedy_names_the_word_under_the_floor(engine):
    result = fill("CAT/.#./...", "CAT COW TEN WIN:25", engine=engine, min_score=50)
    remedy = result.conflict.remedies[0]
    assert (result.status, remedy.min_score) == ("impossible", 25)
    assert "WIN (25)" in remedy.message
    assert remedy.rows == ("CAT", "O#E", "WIN")


def test_the_floor_includes_its_own_score(engine):
    assert shown(fill("...", "CAT:50 COW:49", engine=engine, min_score=50)) == "CAT"
    assert fill("..W", "CAT:50 COW:49", engine=engine, min_score=50).status == "impossible"


def test_typed_entries_need_no_listing_and_are_not_repeated(engine):
    result = fill("ZZZ/###/...", "CAT", engine=engine)
    assert [(entry.score, entry.given) for entry in result.entries] == [(None, True), (50, False)]
    assert shown(fill("CAT/###/...", "CAT:90 COW:40", engine=engine)) == "CAT/###/COW"


def test_letter_sets(engine):
    assert shown(fill("C[OU].", "CAT:90 COW:60 CUP:70", engine=engine)) == "CUP"


def test_a_rebus_serves_both_its_entries(engine):
    result = fill("(HEART)./.#", "HEARTS HEARTY:60 HEAT:99", engine=engine)
    assert {entry.word for entry in result.entries} == {"HEARTS", "HEARTY"}


def test_fewer_weak_entries_beat_a_higher_total(engine):
    result = fill("../#.", "AB:100 BC:49 DE EF", engine=engine)
    assert (shown(result), result.status, result.weak) == ("DE/#F", "optimal", 0)


def test_a_finished_grid_is_its_own_fill(engine):
    assert shown(fill("CAT/O#E/WIN", "DOG", engine=engine)) == "CAT/O#E/WIN"


def test_an_alphabet_of_64_letters(engine):
    letters = [chr(0x4E00 + code) for code in range(64)]
    words = WordList([first + second for first, second in pairwise(letters)])
    result = solve(grid_of(f".{letters[62]}/#."), words, Options(engine=engine))
    assert result.rows == [letters[61] + letters[62], "#" + letters[63]]


def test_a_slot_longer_than_any_word(engine):
    assert fill("." * 70, "CAT", engine=engine).status == "impossible"


def test_bans_and_floors_of_one_entry(engine):
    grid, words = ".../###/...", "CAT:90 COW:70 DOG:20"
    assert shown(fill(grid, words, engine=engine, entry_ban={"1A": ["cat"]})) == "COW/###/CAT"
    assert shown(fill(grid, words, engine=engine, entry_min_score={"2A": 80})) == "COW/###/CAT"


def test_a_required_word_need_not_be_listed(engine):
    assert shown(fill("...", "CAT:90", engine=engine, include=["emu"])) == "EMU"


def test_a_preferred_word_wins_where_it_fits_and_keeps_its_score(engine):
    result = fill("...", "CAT:90 COW:55", engine=engine, prefer=["COW", "HORSE"])
    assert (shown(result), result.entries[0].score) == ("COW", 55)


def test_pangram(engine):
    grid, words = "ABCDEFGHIJKLMNOPQRSTUVW#...", "XYZ:40 CAT:90"
    assert shown(fill(grid, words, engine=engine, pangram=True)).endswith("XYZ")
    conflict = fill(grid, "CAT", engine=engine, pangram=True).conflict
    assert "drop the pangram" in [remedy.message for remedy in conflict.remedies]


@pytest.mark.parametrize(
    ("typed", "relative", "other"),
    [("EAT", "EATING", "ORANGE"), ("HOTWATERBAG", "WATERBED", "TEAHOUSE")],
)
def test_near_duplicates_are_avoided_unless_first(engine, typed, relative, other):
    grid, words = f"{typed}#{'.' * len(relative)}", f"{relative}:90 {other}:60"
    plain = {"engine": engine, "style": "plain"}  # The other styles shun a shared word anyway.
    assert shown(fill(grid, words, **plain)).endswith(other)
    assert shown(fill(grid, words, **plain, near_duplicates="allow")).endswith(relative)
    assert fill(grid, relative, engine=engine, first=True).filled


def test_two_chosen_words_may_not_share_a_long_run(engine):
    grid, words = "...........#........", "HOTWATERBAG WATERBED:90 TEAHOUSE:60"
    assert shown(fill(grid, words, engine=engine)) == "HOTWATERBAG#TEAHOUSE"


def test_the_default_rule_on_near_duplicates_gives_way_and_says_so(engine):
    assert "near-duplicates" in fill("EAT#....", "EATS", engine=engine).warnings[-1]
    assert not fill("EAT#....", "EATS", engine=engine, near_duplicates="avoid").filled


def test_a_word_cannot_be_banned_and_required(engine):
    with pytest.raises(InputError, match="both banned and required"):
        solve(grid_of("..."), words_of("CAT"), Options(engine=engine, ban=["cat"], include=["CAT"]))


def test_a_named_word_is_never_weak_and_keeps_a_high_value(engine):
    assert fill("...", "CAT:20", engine=engine, include=["CAT"], max_weak=0).filled
    for words in ("CAT:90 COW:60", "CAT:61 COW:60"):
        assert shown(fill("...", words, engine=engine, prefer=["CAT", "COW"])) == "CAT"


def test_a_preference_counts_in_a_list_without_scores(engine):
    for word in ("CAT", "COW", "DOG"):
        assert shown(fill("...", "CAT COW DOG", engine=engine, prefer=[word])) == word
