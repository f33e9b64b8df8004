load("//bazel:mlir.bzl", "mlir_cc_binary", "mlir_cc_library")
load("//bazel:version.bzl", "VERSION")
load("//transforms:file_check.bzl", "file_check_tests")

cc_library(
    name = "exit_code",
    hdrs = ["exit_code.h"],
    visibility = [
        "//api:__pkg__",
        "//tools:__subpackages__",
    ],
    deps = ["//verify:verdict"],
)

cc_library(
    name = "version",
    srcs = ["version.cc"],
    hdrs = ["version.h"],
    local_defines = ['TILEPROOF_VERSION=\\"%s\\"' % VERSION],
    deps = ["@env//:absl"],
)

cc_library(
    name = "flags",
    srcs = ["flags.cc"],
    hdrs = ["flags.h"],
    visibility = ["//e2e_tests/parser_fuzzers:__pkg__"],
    deps = [
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "watchdog",
    srcs = ["watchdog.cc"],
    hdrs = ["watchdog.h"],
    deps = [
        ":exit_code",
        "//support:file",
        "//support:memory",
        "//support:task",
        "@env//:absl",
    ],
)

cc_test(
    name = "watchdog_test",
    size = "small",
    srcs = ["watchdog_test.cc"],
    deps = [
        ":watchdog",
        "//support:memory",
        "//support:task",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)

cc_library(
    name = "command",
    srcs = ["command.cc"],
    hdrs = ["command.h"],
    deps = [
        ":exit_code",
        ":flags",
        ":version",
        ":watchdog",
        "//support:deadline",
        "//support:file",
        "//support:memory",
        "//support:status_macros",
        "//tools/report:reporters",
        "@env//:absl",
    ],
)

cc_library(
    name = "launch",
    srcs = ["launch.cc"],
    hdrs = ["launch.h"],
    deps = [
        ":command",
        "//runtime:arguments",
        "//runtime:compare",
        "//runtime:launcher",
        "//runtime:open_device",
        "//runtime:tensor",
        "//support:file",
        "//support:status_macros",
        "@env//:absl",
    ],
)

mlir_cc_library(
    name = "seeded_trial",
    srcs = [
        "seeded_trial.cc",
        "widen_floats.cc",
        "widen_floats.h",
    ],
    hdrs = ["seeded_trial.h"],
    visibility = ["//e2e_tests:__subpackages__"],
    deps = [
        ":launch",
        "//runtime:arguments",
        "//runtime:compare",
        "//support:status_macros",
        "//transforms/common",
        "//verify/replay",
    ],
)

mlir_cc_library(
    name = "proof_options",
    srcs = ["proof_options.cc"],
    hdrs = ["proof_options.h"],
    deps = [
        ":flags",
        "//support:status_macros",
        "//verify:check",
    ],
)

mlir_cc_library(
    name = "artifacts",
    srcs = ["artifacts.cc"],
    hdrs = ["artifacts.h"],
    deps = [
        ":command",
        "//support:file",
        "//support:status_macros",
        "//tools/report:documents",
        "//tools/report:verdict_text",
        "//tools/reproducer",
        "//verify:check",
        "//verify:site",
        "//verify/replay",
    ],
)

mlir_cc_binary(
    name = "tileproof",
    srcs = [
        "check_command.cc",
        "compile_and_run.cc",
        "subcommands.h",
        "tileproof_main.cc",
        "trace_command.cc",
        "tune_options.cc",
        "tune_options.h",
        "unused_llvm_back_ends.cc",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":artifacts",
        ":command",
        ":launch",
        ":proof_options",
        ":seeded_trial",
        ":version",
        "//codegen:pipeline",
        "//codegen:tune",
        "//ir/input",
        "//runtime:package_file",
        "//support:file",
        "//support:status_macros",
        "//tools/report:verdict_text",
        "//trace",
        "//verify:check",
    ],
)

cc_binary(
    name = "tileproof-launch",
    srcs = ["tileproof_launch_main.cc"],
    visibility = ["//visibility:public"],
    deps = [
        ":command",
        ":launch",
        "//runtime:package_file",
        "//support:status_macros",
    ],
)

mlir_cc_library(
    name = "upstream_passes",
    srcs = ["upstream_passes.cc"],
    hdrs = ["upstream_passes.h"],
    visibility = ["//e2e_tests/prover_fuzz:__pkg__"],
)

mlir_cc_binary(
    name = "tileproof-opt",
    srcs = [
        "check_each.cc",
        "check_each.h",
        "checked_passes.cc",
        "checked_passes.h",
        "tileproof_opt_main.cc",
    ],
    visibility = ["//visibility:public"],
    deps = [
        ":command",
        ":exit_code",
        ":proof_options",
        ":upstream_passes",
        ":version",
        ":watchdog",
        "//codegen:run_step",
        "//ir:tp",
        "//ir/input",
        "//support:file",
        "//support:memory",
        "//support:status_macros",
        "//tools/report:verdict_text",
        "//trace:program",
        "//transforms:rewrites",
        "//verify:check",
    ],
)

file_check_tests(
    name = "tileproof_opt_test",
    srcs = [
        "check_each_test.mlir",
        "tileproof_opt_test.mlir",
    ],
)
