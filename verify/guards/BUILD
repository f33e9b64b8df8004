load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

mlir_cc_library(
    name = "guards",
    srcs = ["guards.cc"],
    hdrs = ["guards.h"],
    visibility = ["//verify:__pkg__"],
)

mlir_cc_test(
    name = "guards_test",
    size = "small",
    srcs = ["guards_test.cc"],
    deps = [
        ":guards",
        "//ir/input",
        "//verify:check",
    ],
)
