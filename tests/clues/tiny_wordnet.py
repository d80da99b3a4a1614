"""A WordNet of a few words, whose definitions are made up."""

# The words of each sense, and its gloss.
SYNSETS = {
    "noun": [
        ("cat", 'a small pet that purrs; "the cat sat"'),
        ("pet", "an animal kept at home"),
        ("cat", "(nautical) a tackle for an anchor"),
        ("grump", "an offensive name for a person from the next valley"),
        ("grump sourpuss", "a gloomy person"),
        ("Quill Ada_Quill", "United States poet (1801-1870)"),
    ],
    "verb": [("run dash", "go or hurry on foot"), ("go", "be on the way"), ("purr", "hum")],
    "adj": [("big(a) huge", "of some size")],
    "adv": [("soon", "before long")],
}


def tiny_wordnet():
    made = {}
    for (name, synsets), part in zip(SYNSETS.items(), "nvar", strict=True):
        data, senses = ["  1 WordNet 9.9 Copyright nobody"], {}
        for number, (words, gloss) in enumerate(synsets):
            named = " ".join(f"{word} 0" for word in words.split())
            data.append(f"{number:08} 03 {part} {len(words.split()):02x} {named} 000 | {gloss}  ")
            for word in words.lower().split():
                senses.setdefault(word.partition("(")[0], []).append(f"{number:08}")
        index = [f"{x} {part} {len(at)} 0 {len(at)} 0 {' '.join(at)}" for x, at in senses.items()]
        made |= {f"data.{name}": "\n".join(data), f"index.{name}": "\n".join(index)}
    return {name: text.encode() for name, text in made.items()}


def install(folder):
    folder.mkdir(parents=True)
    for name, content in tiny_wordnet().items():
        (folder / name).write_bytes(content)
    return folder
