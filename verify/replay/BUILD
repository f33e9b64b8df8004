load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "replay",
    hdrs = [
        "evaluate.h",
        "lead.h",
        "refute.h",
    ],
    visibility = [
        "//e2e_tests:__subpackages__",
        "//tools:__subpackages__",
        "//verify:__subpackages__",
    ],
    deps = ["//verify:verdict"],
)
