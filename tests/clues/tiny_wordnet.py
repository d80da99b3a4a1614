"""A WordNet of a few words, whose definitions are made up."""

# Words, links as (symbol, the number of a synset of the same part), and gloss.
SYNSETS = {
    "noun": [
        ("cat", [("@", 1)], 'a small pet that purrs; "the cat sat"'),
        ("pet", [], "an animal kept at home"),
        ("cat", [], "(nautical) a tackle for an anchor"),
        ("mouse", [], "any of various tiny animals with long tails"),
        ("ethnic_slur", [], "a rude name for a people"),
        ("grump zorp", [(";u", 4)], "a person from the next valley"),
        ("grump zorp sourpuss", [], "a gloomy person"),
        ("animal", [], "a living thing"),
        ("person", [], "a human"),
        ("baker", [], "someone who bakes"),
        ("cutlery", [], "knives and forks"),
        ("spork", [], "spoon and fork in one"),
        ("Quill Ada_Quill", [("@i", 13)], "United States poet (1801-1870)"),
        ("poet", [], "a writer of verse"),
        ("newt", [], "small slippery animals with flat tails"),
        ("BBQ barbecue", [], "a meal cooked over a fire"),
        ("dasher", [], "a board at the front of a sleigh"),
        ("dasher", [], "a person in a great hurry"),
    ],
    "verb": [
        ("run dash", [], "go or hurry on foot"),
        ("go", [], "be on the way"),
        ("hurry", [], "lose no time"),
        ("take", [], "put in one's pocket"),
        ("put", [], "lay down"),
        ("purr", [], "sound content"),
    ],
    "adj": [("big(a) huge", [], "of some size"), ("small", [], "of no size"), ("tiny", [], "wee")],
    "adv": [("soon", [], "before long")],
}
TOPICS = {"States poet": 18, "great hurry": 18, "slippery": 5}  # By some words of the gloss.
EXCEPTIONS = {
    "noun": "mice mouse\n",
    "verb": "ran run\nrunning run\nwent go\ngone go\ntook take\ntaken take\nputting put\n",
    "adj": "bigger big\nbiggest big\n",
    "adv": "",
}


def tiny_wordnet():
    made = {"cntlist.rev": "dash%2:03:00:: 1 5\n"}
    for (name, synsets), part in zip(SYNSETS.items(), "nvar", strict=True):
        data, senses = ["  1 WordNet 9.9 Copyright nobody"], {}
        for number, (words, links, gloss) in enumerate(synsets):
            topic = next((topic for sign, topic in TOPICS.items() if sign in gloss), 3)
            fields = [f"{number:08} {topic} {part} {len(words.split()):02x}"]
            fields += [*(f"{word} 0" for word in words.split()), f"{len(links):03}"]
            fields += [f"{symbol} {target:08} {part} 0000" for symbol, target in links]
            data.append(f"{' '.join(fields)} | {gloss}  ")
            for word in words.lower().split():
                senses.setdefault(word.partition("(")[0], []).append(f"{number:08}")
        index = [f"{x} {part} {len(at)} 0 {len(at)} 0 {' '.join(at)}" for x, at in senses.items()]
        made |= {f"data.{name}": "\n".join(data), f"index.{name}": "\n".join(index)}
        made[f"{name}.exc"] = EXCEPTIONS[name]
    return {name: text.encode() for name, text in made.items()}


def install(folder):
    folder.mkdir(parents=True)
    for name, content in tiny_wordnet().items():
        (folder / name).write_bytes(content)
    return folder
