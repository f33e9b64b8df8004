"""A matrix product in Triton, tuned for each shape, for peers.py."""

import torch
import triton
import triton.language as tl

CONFIGS = [
    triton.Config(
        {"TILE_M": m, "TILE_N": n, "TILE_K": k}, num_warps=warps, num_stages=stages
    )
    for m, n, k, warps, stages in [
        (128, 256, 64, 8, 3),
        (128, 128, 64, 4, 4),
        (64, 64, 64, 4, 4),
        (16, 64, 128, 4, 4),
    ]
]


@triton.autotune(CONFIGS, key=["m", "n", "k"])
@triton.jit
def kernel(  # type: ignore[no-untyped-def]
    a,
    b,
    bias,
    c,
    m,
    n,
    k,
    TILE_M: tl.constexpr,
    TILE_N: tl.constexpr,
    TILE_K: tl.constexpr,
) -> None:
    tiles_m, tiles_n = tl.cdiv(m, TILE_M), tl.cdiv(n, TILE_N)
    tile, batch = tl.program_id(0), tl.program_id(1)
    tile_m, tile_n = tl.swizzle2d(tile // tiles_n, tile % tiles_n, tiles_m, tiles_n, 8)
    rows = tile_m * TILE_M + tl.arange(0, TILE_M)[:, None]
    columns = tile_n * TILE_N + tl.arange(0, TILE_N)[None, :]
    steps = tl.arange(0, TILE_K)
    a += (batch * m + rows) * k + steps[None, :]
    b += (batch * k + steps[:, None]) * n + columns
    total = tl.zeros((TILE_M, TILE_N), tl.float32)
    for done in range(0, k, TILE_K):
        x = tl.load(a, (rows < m) & (steps[None, :] < k - done), 0.0)
        y = tl.load(b, (steps[:, None] < k - done) & (columns < n), 0.0)
        total = tl.dot(x, y, total)
        a += TILE_K
        b += TILE_K * n
    if bias is not None:
        total = tl.maximum(total + tl.load(bias + columns, columns < n), 0.0)
    tl.store(c + (batch * m + rows) * n + columns, total, (rows < m) & (columns < n))


def multiply(
    a: torch.Tensor, b: torch.Tensor, bias: torch.Tensor | None
) -> torch.Tensor:
    """a @ b, or with a bias max(a @ b + bias, 0)."""
    k, n = b.shape[-2:]
    batch = b.numel() // (k * n)
    m = a.numel() // (batch * k)
    c = a.new_empty(*a.shape[:-1], n)

    def grid(tiles: dict[str, int]) -> tuple[int, int]:
        return triton.cdiv(m, tiles["TILE_M"]) * triton.cdiv(n, tiles["TILE_N"]), batch

    kernel[grid](a, b, bias, c, m, n, k)
    return c
