load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "ops",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = [
            "memref_ops.h",
            "program.h",
        ],
    ),
    hdrs = [
        "memref_ops.h",
        "program.h",
    ],
    visibility = [
        "//verify/op_page:__pkg__",
        "//verify/replay:__subpackages__",
    ],
    deps = [
        "//ir:sparse_constant",
        "//ir:subview",
        "//ir:symbol_cache",
        "//ir:tp",
        "//ir/iree",
        "//verify:verdict",
        "//verify/replay/machine",
    ],
)
