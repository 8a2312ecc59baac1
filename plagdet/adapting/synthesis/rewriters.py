"""The table of rewriters. Each turns sentences into as many rewritten sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

Rewriter = Callable[[Sequence[str], Random], list[str]]
VERBATIM = "verbatim"


class Entry(NamedTuple):
    code: str
    """Its module and class. They are named, since --help reads this table."""
    model: str = ""
    share: int = 1
    """How many copies it makes, against the others."""


REWRITERS = {
    VERBATIM: Entry("rewriters.Unchanged"),
    "synonyms": Entry("substitutes.SynonymSwaps"),
    "masked": Entry("substitutes.MaskedWords", "distilbert/distilbert-base-uncased"),
    "infill": Entry("generators.Infilling", "google-t5/t5-small"),
    "paraphrase": Entry("generators.Paraphrasing", "google/flan-t5-base"),
    "mixed": Entry("generators.Mixed", "google/flan-t5-base", share=2),
}
WITHOUT_PYTORCH = ",".join(name for name, entry in REWRITERS.items() if not entry.model)


class Unchanged:
    def __call__(self, sentences: Sequence[str], rng: Random) -> list[str]:
        return list(sentences)


def chosen_rewriters(choices: Iterable[str]) -> dict[str, str]:
    """From `NAME` or `NAME=MODEL` to each rewriter's model, in the table's order."""
    given = {}
    for name, _, model in (choice.strip().partition("=") for choice in choices):
        if name not in REWRITERS:
            raise ValueError(f"“{name}” is no rewriter. Choose from {','.join(REWRITERS)}.")
        if model and not REWRITERS[name].model:
            raise ValueError(f"{name} uses no model. Leave out “={model}”.")
        given[name] = model or REWRITERS[name].model
    return {name: given[name] for name in REWRITERS if name in given}


def fetched(models: Mapping[str, str]) -> dict[str, Callable[[], Rewriter]]:
    """A way to load each rewriter, once every model is on this computer and suits its job."""
    from plagdet.adapting.pretrained import check_extra, loading, model_folder

    def load(name: str, *folder: Any) -> Rewriter:
        module, _, code = REWRITERS[name].code.partition(".")
        rewriter = getattr(import_module(f"plagdet.adapting.synthesis.{module}"), code)
        if not folder:
            return rewriter()
        with loading(models[name], f"the {name} rewriter"):
            return rewriter(*folder)

    otherwise = f", or go on with --rewriters {WITHOUT_PYTORCH}"
    if heavy := [name for name, model in models.items() if model]:
        check_extra(f"The {heavy[0]} rewriter", otherwise)
    folders = {name: [model_folder(models[name], otherwise)] for name in heavy}
    loaders = {name: partial(load, name, *folders.get(name, [])) for name in models}
    for name in heavy:
        if models[name] != REWRITERS[name].model:
            loaders[name]()  # and let go again: all the models at once could fill the memory
    return dict(loaders)
