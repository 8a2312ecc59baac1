"""The kinds of vectors, and the settings that each trains with."""

from dataclasses import dataclass, replace

from plagdet.errors import PlagdetError

TUNED_LENGTH = 1_200_000  # words in the corpus on which the defaults were chosen
NARROWEST_WINDOW = 5
FEWEST_EPOCHS, MOST_EPOCHS = 3, 100


@dataclass(frozen=True)
class Settings:
    """Zero stands for a setting that the method does not have."""

    window: int = 0
    """How many words to each side are context."""
    dimensions: int = 0
    epochs: int = 0
    min_count: int = 5
    most_words: int = 100_000
    seed: int = 0
    jobs: int = 1
    """Threads for skipgram, cbow and fasttext. With more than one, no two runs are the same."""


METHODS = {
    "ppmi": Settings(window=20),
    "lsa": Settings(window=20, dimensions=200),
    "skipgram": Settings(window=15, dimensions=100, epochs=10),
    "cbow": Settings(window=10, dimensions=100, epochs=30),
    "fasttext": Settings(window=10, dimensions=100, epochs=10),
    "glove": Settings(window=20, dimensions=100, epochs=4),
    "onehot": Settings(),
    "documents": Settings(),
    "contexts": Settings(window=20),
    "pmi": Settings(window=20),
}


def settings_for(method: str, length: int, **chosen: int) -> Settings:
    """The defaults for a corpus of so many words, but for those that are chosen."""
    tuned = checked_method(method, **chosen)
    # More text needs neither as wide a window nor as many passes, and could not afford them.
    scale = (TUNED_LENGTH / length) ** 0.5
    window = min(tuned.window, max(NARROWEST_WINDOW, round(tuned.window * scale)))
    epochs = tuned.epochs
    if epochs and method != "glove":  # GloVe passes over the counts, not over the text
        epochs = min(MOST_EPOCHS, max(FEWEST_EPOCHS, round(epochs * scale)))
    min_count = min(tuned.min_count, 1 + length // 20_000)
    return replace(replace(tuned, window=window, epochs=epochs, min_count=min_count), **chosen)


def checked_method(method: str, **chosen: int) -> Settings:
    if method not in METHODS:
        raise PlagdetError(f"There is no method {method}. Choose from {', '.join(METHODS)}.")
    for name, value in chosen.items():
        if name != "seed" and not getattr(METHODS[method], name, 0):
            raise PlagdetError(f"The method {method} has no setting '{name}'. Leave it out.")
        if value < (least := int(name != "seed")):
            raise PlagdetError(f"The setting '{name}' is {value}. Give {least} or more.")
    return METHODS[method]
