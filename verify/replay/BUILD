load("//bazel:mlir.bzl", "mlir_cc_library")

HEADERS = [
    "budget.h",
    "data.h",
    "domain.h",
    "evaluate.h",
    "execution.h",
    "hints.h",
    "lead.h",
    "map_tiles.h",
    "problem.h",
    "refute.h",
    "trial.h",
    "witness.h",
]

mlir_cc_library(
    name = "replay",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = HEADERS,
    ),
    hdrs = HEADERS,
    visibility = [
        "//e2e_tests:__subpackages__",
        "//tools:__subpackages__",
        "//verify:__subpackages__",
    ],
    deps = [
        "//ir:tp",
        "//verify:site",
        "//verify:tile_map",
        "//verify:verdict",
        "//verify/replay/machine",
        "//verify/replay/ops",
    ],
)
