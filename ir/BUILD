load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")
load("//bazel:tablegen.bzl", "tablegen")

tablegen(
    name = "dialect_generated",
    src = "tp_dialect.td",
    outs = {
        "tp_dialect.h.inc": "-gen-dialect-decls",
        "tp_dialect.cc.inc": "-gen-dialect-defs",
    },
)

tablegen(
    name = "attributes_generated",
    src = "tp_attributes.td",
    outs = {
        "tp_attributes.h.inc": "-gen-attrdef-decls",
        "tp_attributes.cc.inc": "-gen-attrdef-defs",
    },
    includes = ["tp_dialect.td"],
)

tablegen(
    name = "ops_generated",
    src = "tp_ops.td",
    outs = {
        "tp_ops.h.inc": "-gen-op-decls",
        "tp_ops.cc.inc": "-gen-op-defs",
    },
    includes = ["tp_dialect.td"],
)

mlir_cc_library(
    name = "tp",
    srcs = [
        "tp_attributes.cc",
        "tp_dialect.cc",
        "tp_ops.cc",
    ],
    hdrs = [
        "tp_attributes.h",
        "tp_dialect.h",
        "tp_ops.h",
    ],
    visibility = [
        "//codegen:__subpackages__",
        "//e2e_tests:__subpackages__",
        "//ir:__subpackages__",
        "//tools:__subpackages__",
        "//transforms:__subpackages__",
        "//verify:__subpackages__",
    ],
    deps = [
        ":attributes_generated",
        ":dialect_generated",
        ":ops_generated",
    ],
)

mlir_cc_test(
    name = "tp_test",
    size = "small",
    srcs = ["tp_test.cc"],
    deps = [
        ":tp",
        "//ir/input",
    ],
)

mlir_cc_library(
    name = "subview",
    srcs = ["subview.cc"],
    hdrs = ["subview.h"],
    visibility = [
        "//codegen:__subpackages__",
        "//verify:__subpackages__",
    ],
)

mlir_cc_library(
    name = "reductions",
    srcs = ["reductions.cc"],
    hdrs = ["reductions.h"],
    visibility = [
        "//codegen:__subpackages__",
        "//transforms:__subpackages__",
    ],
)

mlir_cc_library(
    name = "sparse_constant",
    srcs = ["sparse_constant.cc"],
    hdrs = ["sparse_constant.h"],
    visibility = ["//verify:__subpackages__"],
)

mlir_cc_library(
    name = "stands_for",
    hdrs = ["stands_for.h"],
    visibility = [
        "//codegen/kernel:__pkg__",
        "//verify/launch:__pkg__",
    ],
)

mlir_cc_library(
    name = "symbol_cache",
    hdrs = ["symbol_cache.h"],
    visibility = ["//verify:__subpackages__"],
)
