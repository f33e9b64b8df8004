load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "inline_calls",
    srcs = ["inline_calls.cc"],
    hdrs = ["inline_calls.h"],
    visibility = ["//transforms:__pkg__"],
    deps = ["//ir:tp"],
)
