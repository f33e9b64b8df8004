load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "semantics",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//ir:sparse_constant",
        "//ir:subview",
        "//ir:symbol_cache",
        "//ir:tp",
        "//ir/input",
        "//ir/iree",
        "//support:status_macros",
        "//verify/index",
        "//verify/loops",
        "//verify/solver",
        "//verify/terms",
    ],
)
