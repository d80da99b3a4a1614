"""The Clues panel with a language model, for which a server of our own stands in."""

from editing import serving
from stand_in import CREDIT, Raw
from support import grid_of, wait_until

from gridwright import Puzzle, write_puzzle


def test_there_is_no_button_without_a_model(edit):
    tab = edit("COW")
    tab.press("Alt+3")
    tab.shows("#offers", "Moo maker")
    assert "More clues" not in tab("#offers").inner_text()


def test_more_clues_and_the_rest_from_a_slow_model(visit, stand_in, tmp_path):
    write_puzzle(Puzzle(grid_of("QXT/O#Q/JZN")), tmp_path / "ring.ipuz")
    url = stand_in.url.replace("//", "//me:a-secret-password@") + "?token=a-secret-token"
    with serving(tmp_path, "--llm", url, GRIDWRIGHT_LLM_KEY="a-secret-key") as server:
        with server.client() as client:
            desk = client.get("/api/desk")
        assert "secret" not in desk.text and f"--llm {stand_in.url}/v1" in desk.json()["command"]
        tab = visit(server, "ring.ipuz")
        tab.press("Alt+3")
        stand_in.replies = [Raw(401, "a-secret-key"), {"QXT": ["Odd &amp; rare", "<b>No</b>"]}]
        tab.click("More clues from the model")
        tab.shows("#offers", "did not accept the key")
        assert "secret" not in tab.page.content()

        stand_in.is_awake.clear()
        tab.click("More clues from the model")
        wait_until(lambda: len(stand_in.questions) == 2, 60)
        tab.go("2D")
        tab.press("Alt+3")
        tab.shows("#offers", "There is no draft")  # The look-ups still answer.
        tab("#clue").fill("Typed meanwhile")
        assert tab.clues == {"2D": "Typed meanwhile"}
        stand_in.is_awake.set()
        tab.go("1A")
        tab.press("Alt+3")
        tab.click("Odd &amp; rare")
        assert "No" not in tab("#offers").inner_text()
        assert tab.clues["1A"] == "Odd &amp; rare" and tab.puzzle.clues["1A"].source == CREDIT

        stand_in.is_awake.clear()
        tab.click("Draft the rest")
        wait_until(lambda: len(stand_in.questions) == 3, 60)
        tab.go("3A")
        tab.press("Alt+3")
        tab("#clue").fill("My own")
        stand_in.is_awake.set()
        tab.shows("#panel", "Every entry has a clue")
        assert tab.clues["3A"] == "My own" and tab.puzzle.clues["1D"].source == CREDIT
