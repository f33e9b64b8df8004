load("//bazel:mlir.bzl", "mlir_cc_library")

USERS = ["//codegen:__subpackages__"]

mlir_cc_library(
    name = "formula",
    srcs = [
        "formula.cc",
        "view.cc",
    ],
    hdrs = [
        "conditions.h",
        "formula.h",
        "tile_program.h",
        "view.h",
    ],
    visibility = USERS,
    deps = ["//runtime:package"],
)

mlir_cc_library(
    name = "plan",
    srcs = [
        "call_conditions.cc",
        "constant_bytes.cc",
        "constant_bytes.h",
        "dispatch_reader.cc",
        "dispatch_reader.h",
        "evaluator.cc",
        "host_plan.cc",
        "linalg_shapes.cc",
        "linalg_shapes.h",
        "loop_nests.cc",
        "loop_nests.h",
        "node_reader.cc",
        "node_reader.h",
        "signature.cc",
    ],
    hdrs = [
        "call_conditions.h",
        "evaluator.h",
        "host_plan.h",
        "signature.h",
    ],
    visibility = USERS,
    deps = [
        ":formula",
        "//codegen:op_error",
        "//ir:reductions",
        "//ir:subview",
        "//ir:tp",
        "//runtime:package",
        "//support:status_macros",
        "//verify:site",
    ],
)
