load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "machine",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//verify/replay:__subpackages__"],
    deps = [
        "//support:memory",
        "//support:task",
        "//verify:site",
        "//verify:verdict",
    ],
)
