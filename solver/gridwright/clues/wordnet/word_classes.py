"""The small closed classes of English words, which WordNet leaves out."""


def word_set(text: str) -> frozenset[str]:
    return frozenset(text.split())


PREPOSITIONS = word_set("""
    about above across after against along among around as at before behind below beneath between
    beyond by during for from in inside into like near of off on onto out outside over through
    throughout to toward towards under up upon via with within without
""")
RELATIVES = frozenset(["that", "which", "who", "whom", "whose", "where", "when", "while"])
HEDGES = word_set("""
    especially usually often typically sometimes chiefly mostly formerly commonly widely such
    generally originally particularly primarily e.g. i.e. esp. but now
""")
AFTER_NOUN = word_set("""
    used having made found worn consisting containing resembling native capable able similar popular
    famous responsible suitable common held known given born grown written
""")
PARTICLES = PREPOSITIONS | {"down", "away", "back", "together", "apart", "forth"}
UNCOUNTED = word_set("""
    advice apparatus baggage clothing equipment evidence flesh foliage footwear furniture herbage
    information jewelry knowledge land luggage machinery merchandise money music news poetry rubbish
    scenery stuff trash vegetation weather one
""")
JOINS = ("or", "and")
PRONOUNS = ("someone", "somebody", "something", "anything", "anyone", "one")
SINGULAR_VERBS = {"is": "are", "was": "were", "has": "have", "does": "do"}
MODALS = ("can", "cannot", "may", "must", "will", "could", "might", "should", "would", "had")
NEW_SUBJECT = ("a", "an", "the", "you", "one", "someone", "people", "they")
