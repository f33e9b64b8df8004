load("//bazel:mlir.bzl", "mlir_cc_binary", "mlir_cc_library", "mlir_cc_test")

USERS = [
    "//codegen/tests:__pkg__",
    "//e2e_tests:__subpackages__",
    "//tools:__subpackages__",
]

cc_library(
    name = "step",
    hdrs = [
        "step.h",
        "tuning_report.h",
    ],
    visibility = USERS,
    deps = [
        "//verify:verdict",
        "@env//:absl",
    ],
)

mlir_cc_library(
    name = "run_step",
    srcs = ["run_step.cc"],
    hdrs = ["run_step.h"],
    visibility = USERS,
    deps = [
        ":step",
        "//ir/input",
        "//support:status_macros",
        "//transforms:rewrites",
        "//verify:check",
        "//verify:site",
    ],
)

mlir_cc_library(
    name = "pipeline",
    srcs = [
        "dump_directory.cc",
        "dump_directory.h",
        "pipeline.cc",
    ],
    hdrs = ["pipeline.h"],
    visibility = USERS,
    deps = [
        ":emit_package",
        ":op_error",
        ":run_step",
        ":step",
        "//ir/input",
        "//runtime:package",
        "//support:file",
        "//support:status_macros",
        "//support:task",
        "//transforms:rewrites",
        "//verify:check",
    ],
)

mlir_cc_library(
    name = "tune",
    srcs = ["tune.cc"],
    hdrs = ["tune.h"],
    visibility = USERS,
    deps = [
        ":op_error",
        ":pipeline",
        ":step",
        "//ir:reductions",
        "//ir:tp",
        "//runtime:package",
        "//support:status_macros",
        "//transforms/common",
        "//transforms/distribute:choose_config",
        "//verify:site",
    ],
)

mlir_cc_library(
    name = "emit_package",
    srcs = ["emit_package.cc"],
    hdrs = ["emit_package.h"],
    visibility = ["//codegen/tests:__pkg__"],
    deps = [
        ":machine_code",
        ":op_error",
        ":run_step",
        ":step",
        "//codegen/kernel",
        "//codegen/lowering",
        "//ir/input",
        "//ir/kernel:tpk",
        "//runtime:package",
        "//support:status_macros",
        "//transforms:rewrites",
        "//verify:check",
        "//verify/kernel:check_issues",
        "//verify/launch",
    ],
)

mlir_cc_library(
    name = "op_error",
    hdrs = ["op_error.h"],
    visibility = ["//codegen:__subpackages__"],
    deps = ["//verify:site"],
)

mlir_cc_binary(
    name = "kernel_benchmark",
    testonly = True,
    srcs = ["kernel_benchmark.cc"],
    deps = [
        ":pipeline",
        "//codegen/tests:einsum",
        "//codegen/tests:kernel_figures",
        "//ir/input",
    ],
)

mlir_cc_test(
    name = "pipeline_test",
    size = "small",
    srcs = ["pipeline_test.cc"],
    deps = [
        ":pipeline",
        "//ir:tp",
        "//ir/input",
        "//support:file",
    ],
)

mlir_cc_library(
    name = "machine_code",
    srcs = ["machine_code.cc"],
    hdrs = ["machine_code.h"],
    visibility = [
        "//codegen:__subpackages__",
        "//e2e_tests:__pkg__",
    ],
    deps = [
        "//codegen/amdgpu",
        "//codegen/nvptx",
        "//ir/kernel:tpk",
        "//support:status_macros",
    ],
)
