"""Where PyTorch runs: on a GPU if there is one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from plagdet.errors import PlagdetError

_USE_CPU = "ACCELERATE_USE_CPU"  # the trainers obey it, so the weights must too


def device() -> Any:
    import torch
    from accelerate.utils import parse_flag_from_env

    found = torch.accelerator.current_accelerator(check_available=True)
    return found if found and not parse_flag_from_env(_USE_CPU) else torch.device("cpu")


def has_fast_bfloat16() -> bool:
    """Half the work where the hardware has it, and many times the work where it is emulated."""
    import torch

    if device().type == "cuda":
        return torch.cuda.is_bf16_supported(including_emulation=False)
    abilities: Any = getattr(torch.cpu, "get_capabilities", dict)()
    return device().type == "cpu" and bool(abilities.get("avx512_bf16"))


@contextmanager
def using_device() -> Iterator[None]:
    """A GPU that is full, or too old for this PyTorch, raises nothing more specific than this."""
    try:
        yield
    except RuntimeError as error:
        if device().type == "cpu":
            raise
        cause = str(error).partition("\n")[0][:120]
        raise PlagdetError(
            f"The GPU failed ({cause}). Free it, or set {_USE_CPU}=1 to do without it."
        ) from error


@using_device()
def on_device(model: Any) -> Any:
    return model.to(device())
