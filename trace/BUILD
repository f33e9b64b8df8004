load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

cc_library(
    name = "trace_step",
    srcs = ["trace_step.cc"],
    hdrs = ["trace_step.h"],
    visibility = ["//tools:__subpackages__"],
    deps = ["//verify:verdict"],
)

cc_library(
    name = "dump_text",
    srcs = [
        "find_dumps.cc",
        "printed_ops.cc",
        "salvage.cc",
    ],
    hdrs = [
        "dump.h",
        "printed_ops.h",
        "salvage.h",
    ],
    visibility = ["//e2e_tests/parser_fuzzers:__pkg__"],
    deps = [
        "//ir/input:text",
        "@env//:absl",
    ],
)

mlir_cc_library(
    name = "program",
    srcs = ["program.cc"],
    hdrs = ["program.h"],
    visibility = ["//tools:__pkg__"],
    deps = [
        ":dump_text",
        "//ir/input",
        "//ir/iree",
        "//verify:site",
        "//verify:verdict",
    ],
)

mlir_cc_library(
    name = "trace",
    srcs = [
        "dump_parser.cc",
        "dump_parser.h",
        "plan.cc",
        "plan.h",
        "read_dumps.cc",
        "trace.cc",
    ],
    hdrs = ["trace.h"],
    visibility = [
        "//api:__pkg__",
        "//tools:__pkg__",
    ],
    deps = [
        ":dump_text",
        ":program",
        ":trace_step",
        "//ir/input",
        "//support:deadline",
        "//support:file",
        "//support:status_macros",
        "//verify:check",
    ],
)

mlir_cc_test(
    name = "trace_test",
    size = "small",
    srcs = ["trace_test.cc"],
    deps = [
        ":trace",
        "//support:file",
        "//tools/report:verdict_text",
    ],
)
