load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")
load("//bazel:tablegen.bzl", "tablegen")

USERS = [
    "//codegen:__subpackages__",
    "//e2e_tests:__subpackages__",
    "//ir:__subpackages__",
    "//tools:__subpackages__",
    "//transforms:__subpackages__",
    "//verify:__subpackages__",
]

tablegen(
    name = "dialect_generated",
    src = "tpk_dialect.td",
    outs = {
        "tpk_attributes.cc.inc": "-gen-attrdef-defs",
        "tpk_attributes.h.inc": "-gen-attrdef-decls",
        "tpk_dialect.cc.inc": "-gen-dialect-defs",
        "tpk_dialect.h.inc": "-gen-dialect-decls",
    },
)

tablegen(
    name = "ops_generated",
    src = "tpk_ops.td",
    outs = {
        "tpk_interfaces.cc.inc": "-gen-op-interface-defs",
        "tpk_interfaces.h.inc": "-gen-op-interface-decls",
        "tpk_ops.cc.inc": "-gen-op-defs",
        "tpk_ops.h.inc": "-gen-op-decls",
    },
    includes = ["tpk_dialect.td"],
)

mlir_cc_library(
    name = "tpk",
    srcs = [
        "layout.cc",
        "target.cc",
        "tpk_dialect.cc",
        "tpk_ops.cc",
    ],
    hdrs = [
        "layout.h",
        "target.h",
        "tpk_dialect.h",
        "tpk_ops.h",
    ],
    visibility = USERS,
    deps = [
        ":dialect_generated",
        ":ops_generated",
    ],
)

mlir_cc_library(
    name = "axis_info",
    srcs = ["axis_info.cc"],
    hdrs = [
        "axis_info.h",
        "axis_rules.h",
    ],
    # Checkers prove facts without the analysis; only its own proofs see it.
    visibility = [
        "//codegen:__subpackages__",
        "//e2e_tests:__pkg__",
        "//transforms:__subpackages__",
        "//verify/kernel/axis_rules:__pkg__",
    ],
    deps = [":tpk"],
)

mlir_cc_library(
    name = "issues",
    srcs = ["issues.cc"],
    hdrs = ["issues.h"],
    visibility = [
        "//codegen:__subpackages__",
        "//verify/kernel:__pkg__",
    ],
    deps = [":tpk"],
)

mlir_cc_test(
    name = "layout_test",
    size = "small",
    srcs = ["layout_test.cc"],
    deps = [
        ":tpk",
        "//ir/input",
    ],
)
