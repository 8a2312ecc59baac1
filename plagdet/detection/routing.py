"""Which model and feature sets judge which pairs, by their languages.

Each language is judged by itself, so that no pair's result depends on texts in another. Pairs
across languages are judged together, by what the encoder sees alone.
"""

from collections import defaultdict
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

from plagdet.detection.model import Model, shipped_for
from plagdet.encoders.loading import DEFAULT_ENCODER, MULTILINGUAL_ENCODER
from plagdet.errors import PlagdetError
from plagdet.features.collection import Collection, LanguagePair
from plagdet.features.sets import usable_sets, uses_encoder
from plagdet.results import Settings
from plagdet.text.languages import language_name


@dataclass(frozen=True)
class Route:
    pairs: frozenset[LanguagePair]
    model: Model
    settings: Settings


def routes(collection: Collection, model: Model, asked: Settings) -> list[Route]:
    """`model` judges the languages that it was fitted on, and shipped models the rest."""
    groups: dict[tuple[str, tuple[str, ...]], set[LanguagePair]] = defaultdict(set)
    for pair in combinations_with_replacement(collection.languages, 2):
        if collection.has_pair_in(pair):
            if not (sets := usable_sets(asked.features, *pair)):
                names = " and ".join(map(language_name, dict.fromkeys(pair)))
                raise PlagdetError(
                    f"{','.join(asked.features)} has nothing for {names}. Add words or ngrams."
                )
            groups[pair[0] if pair[0] == pair[1] else "", sets].add(pair)
    return [_route(frozenset(pairs), sets, model, asked) for (_, sets), pairs in groups.items()]


def _route(
    pairs: frozenset[LanguagePair], sets: tuple[str, ...], model: Model, asked: Settings
) -> Route:
    languages = {language for pair in pairs for language in pair}
    if not (
        languages <= set(model.languages) and (sets == asked.features or sets in model.subsets)
    ):
        model = shipped_for(DEFAULT_ENCODER if languages == {"en"} else MULTILINGUAL_ENCODER, sets)
    settings = replace(
        asked,
        features=sets,
        unused=tuple(name for name in asked.features if name not in sets),
        model=model.name,
        encoder=model.encoder if uses_encoder(sets) else None,
        false_alarms=model.false_alarms if sets == model.sets and languages == {"en"} else (),
    )
    return Route(pairs, model, settings)
