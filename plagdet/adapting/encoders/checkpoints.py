"""An unfinished run, in one file that is replaced whole. The trainers' own files are pickles."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from plagdet.errors import PlagdetError
from plagdet.saving import replacing, writing


@dataclass(frozen=True)
class Checkpoint:
    out: Path
    recipe: str
    """A hash of the texts and the settings. Only the same run may go on."""

    @property
    def file(self) -> Path:
        """Beside the result, so that an earlier result stays as it is until the end."""
        real = self.out.resolve()
        return real.with_name(f"{real.name}.unfinished")

    def save(self, model: Any, optimizer: Any, losses: list[float]) -> None:
        from safetensors.torch import save

        tensors = {f"model.{name}": weights for name, weights in model.named_parameters()}
        for number, state in optimizer.state_dict()["state"].items():
            tensors |= {f"{number}.{name}": value for name, value in state.items()}
        notes = {"recipe": self.recipe, "losses": json.dumps(losses)}
        content = save({name: t.detach().contiguous() for name, t in tensors.items()}, notes)
        with writing(self.file), replacing(self.file) as draft:
            draft.write(content)

    def restore(self, model: Any, optimizer: Any) -> list[float]:
        """Put both as they were, and give the loss of each step that is done."""
        from safetensors import SafetensorError, safe_open

        if not self.file.exists():
            return []
        try:
            with safe_open(self.file, "pt") as file:
                if file.metadata()["recipe"] != self.recipe:
                    raise PlagdetError(
                        f"{self.file} holds a run with other texts or settings. Repeat that "
                        "run's command to go on with it, or delete the file to start anew."
                    )
                owned: dict[str, dict[str, Any]] = defaultdict(dict)
                for key in list(file.keys()):
                    owner, _, name = key.partition(".")
                    owned[owner][name] = file.get_tensor(key).clone()  # so that the file is let go
                losses = json.loads(file.metadata()["losses"])
            model.load_state_dict(owned.pop("model"), strict=False)  # tied weights are kept once
            state = {int(number): own for number, own in owned.items()}
        except (OSError, KeyError, TypeError, RuntimeError, SafetensorError) as error:
            raise PlagdetError(f"{self.file} cannot be used. Move it to start anew.") from error
        # This takes memory on the GPU, and a lack of that is no fault of the file.
        optimizer.load_state_dict(optimizer.state_dict() | {"state": state})
        return losses

    def discard(self) -> None:
        with writing(self.file):
            self.file.unlink(missing_ok=True)
