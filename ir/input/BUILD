load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

cc_library(
    name = "text",
    srcs = [
        "limits.cc",
        "split.cc",
    ],
    hdrs = [
        "limits.h",
        "split.h",
    ],
    visibility = [
        "//e2e_tests/parser_fuzzers:__pkg__",
        "//trace:__pkg__",
    ],
    deps = [
        "//support:file",
        "@env//:absl",
    ],
)

mlir_cc_library(
    name = "input",
    srcs = [
        "foreign_ops.cc",
        "load.cc",
        "parsed_limits.cc",
        "parsed_limits.h",
        "read.cc",
        "resources.cc",
    ],
    hdrs = [
        "first_error.h",
        "foreign_ops.h",
        "load.h",
        "read.h",
        "resources.h",
    ],
    visibility = [
        "//api:__pkg__",
        "//codegen:__subpackages__",
        "//e2e_tests:__subpackages__",
        "//ir:__subpackages__",
        "//tools:__subpackages__",
        "//trace:__pkg__",
        "//transforms:__subpackages__",
        "//verify:__subpackages__",
    ],
    deps = [
        ":text",
        "//ir:tp",
        "//ir/iree",
        "//ir/kernel:tpk",
        "//support:file",
        "//support:status_macros",
        "//support:task",
    ],
)

mlir_cc_test(
    name = "load_test",
    size = "small",
    srcs = ["load_test.cc"],
    deps = [":input"],
)
