"""Makes the training text: fables from a small grammar. To finish one, a model must recall how it began."""

import random

ANIMALS = "fox owl hare crow mole toad wren badger".split()
MOODS = "clever sleepy proud tiny young gentle greedy brave".split()
THINGS = "key pear lamp drum ring star".split()
PLACES = ["by the river", "under the oak", "in the snow", "on the hill", "near the mill", "in the barn"]

PARTS = [
    [
        "Once a {mood} {a} found a {thing} {place}.",
        "One night a {mood} {a} hid a {thing} {place}.",
        "A {mood} {a} kept a {thing} {place}.",
        "Long ago a {mood} {a} won a {thing} {place}.",
    ],
    [
        '"Give me that {thing}," said the {b}.',
        "The {b} saw the {thing} and wanted it.",
        'Along came the {b}. "What a fine {thing}!"',
        "At dawn the {b} crept up to take the {thing}.",
    ],
    [
        '"We can share it," said the {a}. So the {a} and the {b} became friends. What is shared is never lost.',
        "The {a} ran, the {b} ran too, and the {thing} fell down a well. Who grabs at all keeps nothing.",
        '"First sing for me," said the {a}. The {b} sang until the moon rose. A song is worth more than a {thing}.',
        "But the {a} was fast asleep, and the {b} took the {thing} home. Keep one eye open.",
        "The {a} gave it away, and in winter the {b} came back with bread. Kindness finds its way home.",
    ],
]


def fable(rng: random.Random):
    a, b = rng.sample(ANIMALS, 2)
    words = {"mood": rng.choice(MOODS), "thing": rng.choice(THINGS), "place": rng.choice(PLACES)}
    return " ".join(rng.choice(part) for part in PARTS).format(a=a, b=b, **words)
