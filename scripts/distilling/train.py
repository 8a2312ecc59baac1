"""Teach a small network to give MiniLM's vector for each word piece. It needs a GPU.

    python scripts/distilling/train.py TEXTS.npz OUT.npz

The student keeps the teacher's table of pieces, so only its layers are stored. It is trained
with the rounding that it will be run with: 7-bit weights, and inputs of 8 bits on fixed scales.
"""

import argparse
import time
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

ROWS, LENGTH = 384, 128  # of a batch. A row holds several sentences, which do not see each other.
OPENING, CLOSING, FIRST_WORD = 101, 102, 1996
HEADS, LARGEST_WEIGHT = 12, 63
MOST_REPLACED = 0.4  # of a row's pieces, so that every piece is seen in many places
RUN_ON = 0.15  # of the sentences
SENTENCE_WORTH = 1.0


def rounded(x: Tensor) -> Tensor:
    return x + (x.round() - x).detach()


class Dense(nn.Module):
    def __init__(self, weight: Tensor, bias: Tensor, signed: bool = True) -> None:
        """With unsigned inputs, rounding them is the ReLU too."""
        super().__init__()
        self.weight, self.bias = nn.Parameter(weight.clone()), nn.Parameter(bias.clone())
        self.lowest = -128 if signed else 0
        self.step = nn.Buffer(torch.ones((), device=weight.device))

    def calibrate(self, x: Tensor) -> None:
        sizes = (x.abs() if self.lowest else x).flatten().float()
        self.step.copy_(sizes.topk(len(sizes) // 20_000).values[-1] / (self.lowest + 255))

    def integers(self) -> tuple[Tensor, Tensor]:
        scales = self.weight.detach().abs().amax(1, keepdim=True) / LARGEST_WEIGHT
        return rounded(self.weight / scales), scales

    def forward(self, x: Tensor) -> Tensor:
        x = rounded((x.float() / self.step).clamp(self.lowest, self.lowest + 255))
        integers, scales = self.integers()
        return functional.linear(x, integers) * (scales.T * self.step) + self.bias


class Layer(nn.Module):
    def __init__(self, taught: Any, neurons: Tensor) -> None:
        """A copy of one of the teacher's layers, with only these neurons."""
        super().__init__()
        own, after = taught.attention.self, taught.attention.output
        self.query, self.key, self.value, self.mix = (
            Dense(d.weight.data, d.bias.data) for d in (own.query, own.key, own.value, after.dense)
        )
        widen, narrow = taught.intermediate.dense, taught.output.dense
        self.widen = Dense(widen.weight.data[neurons], widen.bias.data[neurons])
        self.narrow = Dense(narrow.weight.data[:, neurons], narrow.bias.data, signed=False)
        self.first_norm, self.second_norm = (nn.LayerNorm(len(narrow.bias)) for _ in range(2))
        self.first_norm.load_state_dict(after.LayerNorm.state_dict())
        self.second_norm.load_state_dict(taught.output.LayerNorm.state_dict())

    def forward(self, x: Tensor, together: Tensor) -> Tensor:
        parts = (
            dense(x).unflatten(-1, (HEADS, -1)).transpose(1, 2)
            for dense in (self.query, self.key, self.value)
        )
        seen = functional.scaled_dot_product_attention(*parts, together)
        x = self.first_norm(x + self.mix(seen.transpose(1, 2).flatten(2)))
        return self.second_norm(x + self.narrow(self.widen(x)))


class Batches:
    def __init__(self, pieces: Tensor, table: Tensor) -> None:
        self.pieces, directions = pieces, functional.normalize(table - table.mean(0))
        closest = (directions @ directions[FIRST_WORD:].T).topk(25).indices
        self.neighbours = FIRST_WORD + closest[:, 1:]
        shares = torch.bincount(pieces, minlength=len(table)) / len(pieces)
        self.rarity = 0.15 - torch.log(-torch.expm1(-70 * (shares + 2e-5)))  # as the detector's
        self.rarity[[OPENING, CLOSING]] = 0

    def draw(self) -> tuple[Tensor, Tensor, Tensor]:
        """The pieces, their places in their sentences, and which are in one sentence."""
        steps = torch.arange(LENGTH)
        ids = self.pieces[torch.randint(len(self.pieces) - LENGTH, (ROWS, 1)) + steps]
        joined = (ids == OPENING) & (torch.rand(ids.shape) < RUN_ON)
        others = ids.roll(1, 0)
        others = others.where(others > CLOSING, FIRST_WORD)
        ids = others.where(joined | (joined.roll(-1, 1) & (ids == CLOSING)), ids)

        kind = torch.rand(ids.shape) / (MOST_REPLACED * torch.rand(ROWS, 1) ** 2)
        near = self.neighbours[ids, torch.randint(self.neighbours.shape[1], ids.shape)]
        any_piece = torch.randint(FIRST_WORD, len(self.neighbours), ids.shape)
        others = near.where(kind < 0.6, others.where(kind < 0.85, any_piece))
        ids = others.where((kind < 1) & (ids > CLOSING), ids)

        ids[:, 0], ids[:, -1] = OPENING, CLOSING
        starts = (steps * (ids == OPENING)).cummax(1).values
        return ids, steps - starts, (starts[:, :, None] == starts[:, None])[:, None]


def taught(teacher: Any, ids: Tensor, places: Tensor, together: Tensor) -> tuple[Tensor, Tensor]:
    """What goes into the teacher's layers, and what comes out."""
    with torch.no_grad(), torch.autocast("cuda", torch.float16):
        x = teacher.embeddings(ids, torch.zeros_like(ids), places)
        return x, teacher.encoder(x, together).last_hidden_state.float()


def pruned(teacher: Any, batch: tuple[Tensor, ...], kept: list[int], width: int) -> nn.ModuleList:
    """These layers, each with the neurons that change its result most."""
    spread = {}
    hooks = [
        layer.intermediate.register_forward_hook(
            lambda module, _, x: spread.update({module: x.float().std((0, 1))})
        )
        for layer in teacher.encoder.layer
    ]
    taught(teacher, *batch)
    for hook in hooks:
        hook.remove()
    layers = [teacher.encoder.layer[number] for number in kept]
    worth = [spread[own.intermediate] * own.output.dense.weight.norm(dim=0) for own in layers]
    return nn.ModuleList(
        Layer(own, its.topk(width).indices) for own, its in zip(layers, worth, strict=True)
    )


def through(student: nn.ModuleList, x: Tensor, together: Tensor) -> Tensor:
    with torch.autocast("cuda", torch.bfloat16):
        for layer in student:
            x = layer(x, together)
    return x


@torch.no_grad()
def calibrate(student: nn.ModuleList, x: Tensor, together: Tensor) -> None:
    hooks = [
        module.register_forward_pre_hook(lambda dense, given: dense.calibrate(*given))
        for module in student.modules()
        if isinstance(module, Dense)
    ]
    through(student, x, together)
    for hook in hooks:
        hook.remove()


def stored(student: nn.ModuleList) -> dict[str, Any]:
    tensors = student.state_dict()
    for name, module in student.named_modules():
        if isinstance(module, Dense):
            integers, scales = module.integers()
            tensors[f"{name}.weight"] = integers.round().to(torch.int8).T
            tensors[f"{name}.scales"] = scales[:, 0]
    return {name: values.contiguous().cpu().numpy() for name, values in tensors.items()}


def train(teacher: Any, batches: Batches, student: nn.ModuleList, seconds: float) -> None:
    # The detector whitens its vectors, so their faint directions matter too.
    typical = functional.normalize(taught(teacher, *batches.draw())[1].flatten(0, 1))
    variances, axes = torch.linalg.eigh(typical.T.cov())
    whitening = axes / (variances + variances.mean()).sqrt() / len(variances) ** 0.5

    @torch.compile
    def errors(x: Tensor, wanted: Tensor, weights: Tensor, together: Tensor) -> Tensor:
        found = through(student, x, together)
        apart = functional.normalize(found, dim=-1) - functional.normalize(wanted, dim=-1)
        apart = apart @ whitening
        shares = functional.normalize(together[:, 0] * weights[:, None], 1, dim=-1)
        of_pieces = (apart.square().sum(-1) * weights.sqrt()).mean() / weights.sqrt().mean()
        sizes = (found.norm(dim=-1) / wanted.norm(dim=-1) - 1).square()  # words sum their pieces
        return torch.stack([of_pieces, (shares @ apart).square().sum(-1).mean(), sizes.mean()])

    matrices, others = ([p for p in student.parameters() if p.ndim == n] for n in (2, 1))
    optimisers = [
        torch.optim.Muon(matrices, weight_decay=0.02, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, betas=(0.9, 0.98), weight_decay=0, fused=True),
    ]
    worth, teach = torch.tensor([1, SENTENCE_WORTH, 0.1]), torch.compile(taught)
    end, step = time.monotonic() + seconds, 0
    while (left := (end - time.monotonic()) / seconds) > 0:
        ids, places, together = batches.draw()
        x, wanted = teach(teacher, ids, places, together)
        if step % 200 == 0 and left > 0.1:
            calibrate(student, x, together)
        found = errors(x, wanted, batches.rarity[ids], together)
        (found @ worth).backward()
        nn.utils.clip_grad_norm_(student.parameters(), 1)
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = 1.5e-3 * min((step + 1) / 100, left)
            optimiser.step()
            optimiser.zero_grad()
        if step % 500 == 0:
            print(f"step {step}, {left:.0%} left: {found.detach().cpu().numpy()}", flush=True)
        step += 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts")
    parser.add_argument("out")
    parser.add_argument("--teacher", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--layers", type=int, nargs="+", default=[0, 1, 3, 5])
    parser.add_argument("--neurons", type=int, default=1024)
    parser.add_argument("--seconds", type=float, default=540)
    given = parser.parse_args()

    torch.manual_seed(0)
    torch.set_float32_matmul_precision("high")
    teacher = AutoModel.from_pretrained(given.teacher).cuda().eval().requires_grad_(False)
    torch.set_default_device("cuda")
    pieces = torch.tensor(np.load(given.texts)["pieces"].astype(np.int64))
    batches = Batches(pieces, teacher.embeddings.word_embeddings.weight)
    student = pruned(teacher, batches.draw(), given.layers, given.neurons)
    train(teacher, batches, student, given.seconds)
    np.savez_compressed(given.out, **stored(student))


if __name__ == "__main__":
    main()
