"""A byte-pair vocabulary: the commonest neighbouring pieces, merged again and again."""

from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from tokenizers import Tokenizer, models, pre_tokenizers, trainers

from plagdet.embeddings.corpus import Corpus
from plagdet.errors import UnreadableError
from plagdet.reading.files import load
from plagdet.reading.limits import refusals_of
from plagdet.text.words import match_key

_UNKNOWN = "[UNK]"


@dataclass(frozen=True)
class Subwords:
    tokenizer: Tokenizer

    @classmethod
    def train(cls, corpus: Corpus, size: int = 8_000) -> Subwords:
        tokenizer = Tokenizer(models.BPE(unk_token=_UNKNOWN))
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        trainer = trainers.BpeTrainer(
            vocab_size=size, min_frequency=2, special_tokens=[_UNKNOWN], show_progress=False
        )
        tokenizer.train_from_iterator(map(" ".join, corpus), trainer)
        return cls(tokenizer)

    @classmethod
    def load(cls, path: str | PathLike[str]) -> Subwords:
        try:
            with refusals_of(path):
                return cls(Tokenizer.from_buffer(load(Path(path))))
        except ValueError as error:
            reason = "This is no vocabulary. Make one with 'plagdet vectors subwords'."
            raise UnreadableError(str(path), reason) from error

    def to_json(self) -> str:
        """In the format of a Hugging Face `tokenizer.json`."""
        return str(self.tokenizer.to_str())

    def __len__(self) -> int:
        return int(self.tokenizer.get_vocab_size())

    def split(self, word: str) -> list[str]:
        """The case-folded word in pieces. A letter that the corpus lacked is a piece of its own."""
        key = match_key(word).encode(errors="replace").decode()  # an argument may be no Unicode
        offsets = self.tokenizer.encode(key, add_special_tokens=False).offsets
        return [key[start:end] for start, end in offsets]
