"""The program that a parsing process runs: it answers requests until its input closes."""

import os
import pickle
import sys
from importlib import import_module

from plagdet.reading import limits
from plagdet.reading.content import Content, Picture

OUT_OF_MEMORY = "Reading the file takes too much memory. Save it again, or split it."


def parse(format: str, raw: bytes | Picture) -> Content | str:
    """The file's content, or the reason why it has none."""
    try:
        if isinstance(raw, Picture):
            return import_module("plagdet.reading.ocr.page").read_picture(raw)
        return import_module(f"plagdet.reading.formats.{format}").parse(raw)
    except limits.Refusal as refusal:
        return str(refusal)
    except ImportError as error:
        return f"The library {error.name} cannot be loaded. Install plagdet again."
    except MemoryError:
        return OUT_OF_MEMORY
    except Exception:  # each parser has its own errors for a malformed file
        return limits.DAMAGED


def serve() -> None:
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not get among the answers
    if sys.platform == "linux":
        import resource

        _, inherited = resource.getrlimit(resource.RLIMIT_DATA)
        if not 0 <= inherited <= limits.PARSER_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (limits.PARSER_MEMORY, inherited))
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        pickle.dump(parse(*pickle.load(requests)), answers)
        answers.flush()
