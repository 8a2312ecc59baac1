import random

import pytest

from plagdet.embeddings import Corpus

TOPICS = ["apricot banana cherry lemon", "violin trumpet piano guitar", "falcon heron stork raven"]


@pytest.fixture(scope="session")
def topics():
    return [topic.split() for topic in TOPICS]


@pytest.fixture(scope="session")
def corpus(topics):
    """Sections that each keep to one topic, among words that all of them use."""
    draw = random.Random(0)
    fillers = ["the", "of", "and"]
    sections = (" ".join(draw.choices(topic + fillers, k=30)) for topic in topics * 150)
    return Corpus.from_texts(["\n\n".join(sections)])
