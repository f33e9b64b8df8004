load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "proof",
    srcs = glob(
        ["*.cc"],
        exclude = ["*_test.cc"],
    ),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//support:status_macros",
        "//verify:verdict",
        "//verify/equality",
        "//verify/index",
        "//verify/replay",
        "//verify/semantics",
        "//verify/solver",
        "//verify/terms",
    ],
)
