load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "refine_buffer_ops",
    srcs = ["refine_buffer_ops.cc"],
    hdrs = ["refine_buffer_ops.h"],
    visibility = ["//transforms:__pkg__"],
    deps = [
        "//ir/kernel:axis_info",
        "//ir/kernel:tpk",
    ],
)
