"""Every solution of a small Link-a-Pix, by trying everything."""


def solutions(width, height, clues, most=2):
    """Up to `most` sets of paths."""
    kinds = {(x, y): (length, colour) for x, y, length, colour in clues}
    found = []

    def routes(path, taken):
        if len(path) == kinds[path[0]][0]:
            if kinds.get(path[-1]) == kinds[path[0]]:
                yield path
        elif len(path) == 1 or path[-1] not in kinds:
            x, y = path[-1]
            for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
                if 0 <= cell[0] < width and 0 <= cell[1] < height and cell not in taken | set(path):
                    yield from routes((*path, cell), taken)

    def extend(paths, taken):
        start = next((cell for cell in kinds if cell not in taken), None)
        if start is None:
            found.append({min(path, path[::-1]) for path in paths})
            return
        for path in routes((start,), taken):
            if len(found) < most:
                extend([*paths, path], taken | set(path))

    extend([], set())
    return found
