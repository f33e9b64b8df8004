load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "kernel",
    srcs = glob(["*.cc"]),
    hdrs = glob(["*.h"]),
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//ir/kernel:tpk",
        "//runtime:package",
        "//verify:site",
        "//verify:verdict",
        "//verify/replay",
        "//verify/replay/machine",
        "//verify/replay/ops",
    ],
)
