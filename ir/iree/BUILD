load("//bazel:mlir.bzl", "mlir_cc_library")
load("//bazel:tablegen.bzl", "tablegen")

tablegen(
    name = "ops_generated",
    src = "ops.td",
    outs = {
        "ops.h.inc": "-gen-op-decls",
        "ops.cc.inc": "-gen-op-defs",
    },
)

mlir_cc_library(
    name = "iree",
    srcs = [
        "dialects.cc",
        "dispatch_syntax.cc",
        "flatten.cc",
        "func_spellings.cc",
        "ops.cc",
        "reader.cc",
        "reader.h",
        "syntax.cc",
        "syntax.h",
    ],
    hdrs = [
        "dialects.h",
        "flatten.h",
        "func_spellings.h",
        "ops.h",
    ],
    visibility = [
        "//ir/input:__pkg__",
        "//trace:__pkg__",
        "//verify:__subpackages__",
    ],
    deps = [
        ":ops_generated",
        "//support:status_macros",
    ],
)
