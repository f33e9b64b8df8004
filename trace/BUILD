load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

cc_library(
    name = "trace_step",
    srcs = ["trace_step.cc"],
    hdrs = ["trace_step.h"],
    visibility = ["//tools:__subpackages__"],
    deps = ["//verify:verdict"],
)

mlir_cc_library(
    name = "program",
    srcs = ["program.cc"],
    hdrs = ["program.h"],
    visibility = ["//tools:__pkg__"],
    deps = [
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
        "find_dumps.cc",
        "plan.cc",
        "plan.h",
        "printed_ops.cc",
        "printed_ops.h",
        "read_dumps.cc",
        "trace.cc",
    ],
    hdrs = [
        "dump.h",
        "trace.h",
    ],
    visibility = [
        "//api:__pkg__",
        "//tools:__pkg__",
    ],
    deps = [
        ":program",
        ":trace_step",
        "//ir/input",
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
