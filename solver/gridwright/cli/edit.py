"""`gridwright edit`."""

import threading
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from gridwright import api
from gridwright.cli.flags import Threads
from gridwright.cli.llm_options import ModelOptions
from gridwright.cli.parameters import Argument, Option
from gridwright.cli.solve_options import Language, Store, WordLists
from gridwright.cli.streams import DONE, show, tell
from gridwright.model.messages import InputError
from gridwright.model.spelling import check_language


def edit(
    file: Annotated[
        str | None, Argument(metavar="[FILE]", help="A puzzle, a new .ipuz or a folder.")
    ] = None,
    *,
    port: Annotated[
        int | None,
        Option(metavar="N", min=0, max=65535, help="By default 8151 if it is free; 0 is any."),
    ] = None,
    no_browser: Annotated[
        bool, Option("--no-browser", help="Only print the editor's address.")
    ] = False,
    word_list: WordLists = None,
    language: Language = "en",
    store: Store = None,
    threads: Threads = None,
    asking: ModelOptions,
) -> int:
    """Construct a puzzle in the browser.

    Each change is saved as it is made, in an .ipuz. A file of another format stays as it is, and
    gets an .ipuz beside it. Only this machine can connect, by the address that is printed first.
    Ctrl-C ends the editor.

    \b
    Example: gridwright edit mini.xd
    """
    import webbrowser

    from gridwright.editor import server
    from gridwright.editor.desk import Desk
    from gridwright.editor.guard import Keys
    from gridwright.editor.restarting import restart_command

    language, lists = check_language(language), tuple(word_list or ())
    folder, name = _place(file, language)
    if lists:
        api.words.Lists(lists, language).load()  # So that a slip is told here.
    desk = Desk(folder, lists, language, store, threads, asking.model())
    with server.listening(port) as listener, suppress(KeyboardInterrupt):
        keys = Keys(listener.getsockname()[1])
        editor = server.Editor(desk, name, restart_command(desk, name, keys.port, not no_browser))
        show(keys.address(keys.token))
        tell("The editor is at that address. Each change is saved as it is made; Ctrl-C ends it.")
        if not no_browser:
            address = keys.address(keys.ticket())
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve(editor, listener, keys)
    return DONE


def _place(file: str | None, language: str) -> tuple[Path, str | None]:
    """The folder, and the name of the puzzle to open or to start."""
    path = Path(file or ".").resolve()
    if path.is_dir():
        return path, None
    if file == "-" or not path.name.isprintable():
        raise InputError("the editor needs a file with a plain name, to save its work beside")
    if not path.parent.is_dir():
        raise InputError("its folder does not exist", file)
    if not (path.exists() or path.suffix):
        path = path.with_suffix(api.folder.WORKING_SUFFIX)
    folder = api.folder.Folder(path.parent)
    is_new = not path.exists() and path.suffix.lower() == api.folder.WORKING_SUFFIX
    if not (is_new or folder.last_saved(path.name)):  # The page recovers a damaged working file.
        folder.read(path.name, language)
    return path.parent, path.name
