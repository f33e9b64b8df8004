load("//bazel:mlir.bzl", "mlir_cc_binary", "mlir_cc_library", "mlir_cc_test")

mlir_cc_library(
    name = "harness",
    testonly = True,
    srcs = ["harness.cc"],
    hdrs = ["harness.h"],
    deps = [
        "//ir/input",
        "//verify/replay",
        "//verify/replay/machine",
    ],
)

mlir_cc_test(
    name = "replay_test",
    size = "small",
    srcs = glob(["*_test.cc"]),
    deps = [":harness"],
)

mlir_cc_binary(
    name = "replay_benchmark",
    testonly = True,
    srcs = ["replay_benchmark.cc"],
    deps = [
        ":harness",
        "@env//:benchmark",
    ],
)
