"""Checks and times PyTorch and Triton on the shapes of a shapes.txt.

Prints lines of SHAPE, WHO, and microseconds or FAILED.
"""

import importlib.util
import statistics
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import torch

Work = Callable[[], torch.Tensor]
TYPES = {"f16": torch.float16, "bf16": torch.bfloat16}


def eager(a: torch.Tensor, b: torch.Tensor, bias: torch.Tensor | None) -> Work:
    if bias is None:
        return lambda: a @ b
    images = a.permute(0, 3, 1, 2)
    weight = b.permute(3, 2, 0, 1).contiguous(memory_format=torch.channels_last)
    return lambda: torch.conv2d(images, weight, bias).relu().permute(0, 2, 3, 1)


def triton(a: torch.Tensor, b: torch.Tensor, bias: torch.Tensor | None) -> Work:
    # Imported late, so that PyTorch is timed where Triton is missing.
    from triton_matmul import multiply

    return lambda: multiply(a, b, bias)


def check(
    work: Work, a: torch.Tensor, b: torch.Tensor, bias: torch.Tensor | None
) -> None:
    expected = a.float() @ b.float()
    if bias is not None:
        expected = (expected + bias).relu()
    error = (work().float() - expected).norm() / expected.norm()
    if not error < torch.finfo(a.dtype).eps:
        raise ArithmeticError(f"the relative error is {error}")


def milliseconds(work: Callable[[], object]) -> float:
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    start.record()
    work()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop))


def microseconds(work: Work) -> float:
    """As runtime/measure.h, but each batch is a graph, which leaves Python out."""
    count = max(1, min(200, int(20 / milliseconds(work))))
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(count):
            work()
    graph.replay()
    return (
        1000 * statistics.median(milliseconds(graph.replay) for _ in range(5)) / count
    )


def uniform(shape: str, type_name: str) -> torch.Tensor:
    sizes = [int(size) for size in shape.split("x")]
    return (2 * torch.rand(sizes, device="cuda") - 1).to(TYPES[type_name])


def main() -> None:
    torch.backends.cudnn.benchmark = True
    shapes = [line.split() for line in Path(sys.argv[1]).read_text().splitlines()]
    for who, prepare in (("PyTorch", eager), ("Triton", triton)):
        if prepare is triton and importlib.util.find_spec("triton") is None:
            continue
        for name, type_name, op, a_shape, b_shape, _ in shapes:
            a, b = uniform(a_shape, type_name), uniform(b_shape, type_name)
            bias = (
                uniform(str(b.shape[-1]), type_name) if op.startswith("conv") else None
            )
            try:
                work = prepare(a, b, bias)
                check(work, a, b, bias)
                outcome = f"{microseconds(work):.2f}"
            except Exception:  # noqa: BLE001 (one failure must not cost the other rows)
                traceback.print_exc()
                outcome = "FAILED"
            print(name, who, outcome, sep="\t", flush=True)


if __name__ == "__main__":
    main()
