load("//bazel:mlir.bzl", "mlir_cc_library")

USERS = [
    "//e2e_tests:__subpackages__",
    "//tools:__subpackages__",
]

cc_library(
    name = "step",
    hdrs = ["step.h"],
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
        ":run_step",
        ":step",
        "//runtime:package",
        "//support:file",
        "//support:status_macros",
        "//transforms:rewrites",
        "//verify:check",
    ],
)

mlir_cc_library(
    name = "emit_package",
    hdrs = ["emit_package.h"],
    deps = [
        "//runtime:package",
        "//verify:verdict",
    ],
)
