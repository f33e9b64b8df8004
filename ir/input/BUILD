load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

mlir_cc_library(
    name = "input",
    srcs = [
        "load.cc",
        "nesting.cc",
        "read.cc",
        "resources.cc",
        "split.cc",
    ],
    hdrs = [
        "first_error.h",
        "load.h",
        "nesting.h",
        "read.h",
        "resources.h",
        "split.h",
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
        "//ir:tp",
        "//ir/iree",
        "//ir/kernel:tpk",
        "//support:file",
        "//support:status_macros",
    ],
)

mlir_cc_test(
    name = "load_test",
    size = "small",
    srcs = ["load_test.cc"],
    deps = [":input"],
)
