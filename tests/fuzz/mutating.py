"""Small changes to a valid input, so that most of it stays valid and gets deep into a parser."""

import copy
import json
import re
from xml.etree import ElementTree

NUMBERS = ["0", "1", "2", "-1", "99", "100", "101", "255", "65536", "1e999", "1e-320", "0.5", "nan"]
NUMBERS += [str(2**31), str(2**63), "9" * 400, "9" * 5000, "²", "٣", "1-100", "007"]
MARKS = [*" \t\n\r\v\0\x1b\x85\xa0\u2028\u200b\ufeff,;:|\"'\\/#.*?-_~=^%@()[]{}<>&", "", "\n\n\n"]
LETTERS = [*"aZßİŉǰﬁªёʼ字א😀\u0301", "e\u0301"]
PHRASES = ["sep=", "```", "{0}", "%s", "<i>", "</b>", "<br>", "&#0;", "&#xD800;", "{/", "/}", "(3)"]
TOKENS = NUMBERS + MARKS + LETTERS + PHRASES
VALUES = [None, True, 0, 1, -1, 2.5, 64, 2**31, 2**63, 10**400, float("inf"), float("nan")]
VALUES += ["", "\ud800", [], {}, [[]], [0, 0], [None], {"": None}]
_REPEATS = (2, 2, 3, 3, 10, 101, 3000, 30_000)
_LONGEST_REPEAT = 60_000


def in_bytes(data, chance):
    # Binary formats keep their sizes and offsets near the start.
    at = chance.randint(0, min(len(data), chance.choice([64, 256, len(data)])))
    other = chance.randint(0, len(data))
    edge = chance.choice([b"\0", b"\1", b"\x7f", b"\x80", b"\xff"]) * chance.choice([1, 1, 2, 4])
    flipped = bytes(byte ^ 1 << chance.randrange(8) for byte in data[at : at + 1])
    put, replaced = chance.choice(
        [
            *[(flipped, 1), (chance.randbytes(1), 1), (edge, len(edge))] * 3,
            (data[other : other + 8], 8),
            (data[other : other + chance.randint(1, 40)], 0),
            (b"", chance.choice([1, 4, 30, len(data)])),
        ]
    )
    return data[:at] + put + data[at + replaced :]


def in_tokens(data, chance):
    """Words, numbers and marks, or else whole lines. Long repeats show what takes square time."""
    pattern = chance.choice([r"\d+|[^\W\d]+|.", r"\d+|[^\W\d]+|.", ".", r"[^\n]*\n?"])
    tokens = re.findall(pattern, data.decode(errors="surrogateescape"), re.DOTALL) or [""]
    at = chance.randrange(len(tokens))
    old, new = tokens[at], chance.choice(chance.choice([TOKENS, tokens]))
    new = chance.choice(NUMBERS) if old.isdigit() and chance.random() < 0.5 else new
    if chance.random() < 0.05:
        tokens = [new if token == old else token for token in tokens]
    else:
        unit = chance.choice([old, new, "".join(tokens[at : at + 3])])
        times = min(chance.choice(_REPEATS), _LONGEST_REPEAT // (len(unit) + 1))
        tokens[at] = chance.choice(["", new, new, new + old, old + new, unit * times + old])
    return "".join(tokens).encode(errors="surrogateescape")


def in_string(text, chance):
    data = in_tokens(text.encode(errors="replace"), chance)
    return data.decode(errors="replace")


def in_json(data, chance):
    try:
        top = [json.loads(data)]
    except (ValueError, RecursionError):
        return in_tokens(data, chance)
    places = [(top, 0)]
    for parent, key in places:
        if isinstance(child := parent[key], dict | list) and len(places) < 2000:
            places += [(child, x) for x in (child if type(child) is dict else range(len(child)))]
    (parent, key), (donor, name) = chance.choice(places), chance.choice(places)
    old, action = parent[key], chance.randrange(6)
    new = chance.choice([chance.choice(VALUES), donor[name], chance.choice(TOKENS)])
    new = json.loads(json.dumps(new))
    if action == 0 and parent is not top:
        del parent[key]
    elif action == 1 and isinstance(old, dict):
        old[str(name)] = new
    elif action == 1 and isinstance(old, list):
        old += chance.choice([[new], old, old[:1] * 300])
    elif action < 4 and isinstance(old, str):
        parent[key] = in_string(old, chance)
    elif action < 4 and isinstance(old, int):
        parent[key] = old + chance.choice([-2, -1, 1, 2])
    else:
        parent[key] = chance.choice([new, new, new, [old], {str(name): old}])
    return json.dumps(top[0]).encode()


def in_xml(data, chance):
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError):
        return in_tokens(data, chance)
    elements = list(root.iter())
    element, donor, action = chance.choice(elements), chance.choice(elements), chance.randrange(7)
    if action == 0 and len(element):
        element.remove(chance.choice(element))
    elif action == 1:
        element.extend([copy.deepcopy(donor)] * chance.choice([1, 1, 30]))
    elif action == 2:
        element.attrib |= donor.attrib
    elif action == 3:
        element.tag = donor.tag
    elif action == 4 or not element.attrib:
        element.text = in_string(element.text or "", chance)
    else:
        name = chance.choice(list(element.attrib))
        value = element.attrib.pop(name)
        if chance.random() < 0.8:
            element.set(name, in_string(value, chance))
    return ElementTree.tostring(root)


TEXT = (in_tokens, in_tokens, in_tokens, in_tokens, in_bytes)
JSON = (*[in_json] * 6, in_tokens, in_bytes)
XML = (*[in_xml] * 6, in_tokens, in_bytes)
BINARY = (in_bytes,)


def mutant(seeds, mutators, chance):
    data = chance.choice(seeds)
    data = data.encode() if isinstance(data, str) else data
    for _ in range(chance.choice([1, 1, 1, 2, 2, 3, 6])):
        data = chance.choice(mutators)(data, chance)
    return data
