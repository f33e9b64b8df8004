load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

mlir_cc_library(
    name = "kernel",
    srcs = [
        "check_kernel.cc",
        "counterexample.cc",
        "counterexample.h",
        "declared_facts.cc",
        "declared_facts.h",
        "gap.h",
        "lock_step.cc",
        "lock_step.h",
        "tile_terms.cc",
        "tile_terms.h",
        "wrapping.cc",
        "wrapping.h",
    ],
    hdrs = ["check_kernel.h"],
    visibility = ["//verify:__subpackages__"],
    deps = [
        "//ir/kernel:tpk",
        "//verify:site",
        "//verify:verdict",
        "//verify/index",
        "//verify/replay/kernel",
        "//verify/solver",
        "//verify/terms",
    ],
)

mlir_cc_test(
    name = "refine_test",
    size = "small",
    srcs = ["refine_test.cc"],
    deps = [
        "//ir/input",
        "//transforms:rewrites",
        "//verify:check",
    ],
)

mlir_cc_library(
    name = "check_issues",
    srcs = ["check_issues.cc"],
    hdrs = ["check_issues.h"],
    visibility = ["//codegen:__pkg__"],
    deps = [
        "//ir/kernel:issues",
        "//verify:site",
        "//verify:verdict",
    ],
)

mlir_cc_test(
    name = "check_issues_test",
    size = "small",
    srcs = ["check_issues_test.cc"],
    deps = [
        ":check_issues",
        "//ir/input",
        "//verify/terms",  # Where tools/weaken puts its switches.
    ],
)
