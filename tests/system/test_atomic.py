import pytest

from gridwright.system.saving import replace_file


def test_a_write_that_fails_leaves_the_old_file_and_no_other(write, tmp_path):
    def pieces():
        yield b"half"
        raise OSError("the disk is full")

    path = write("grid.txt", "old")
    with pytest.raises(OSError, match="full"):
        replace_file(path, pieces())
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "old")
