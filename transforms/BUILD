load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

mlir_cc_library(
    name = "rewrites",
    srcs = ["rewrites.cc"],
    hdrs = ["rewrites.h"],
    visibility = [
        "//codegen:__subpackages__",
        "//tools:__subpackages__",
        "//verify/kernel:__pkg__",
        "//verify/rewrite_tests:__pkg__",
        "//verify/tests:__pkg__",
    ],
    deps = [
        "//ir:tp",
        "//ir/kernel:tpk",
        "//transforms/collapse_to_matmul",
        "//transforms/decompose",
        "//transforms/distribute",
        "//transforms/fold_unit_kernel_loops",
        "//transforms/fuse_elementwise",
        "//transforms/fuse_transposes",
        "//transforms/guard_gathers",
        "//transforms/inline_calls",
        "//transforms/outline_dispatches",
        "//transforms/refine_buffer_ops",
        "//transforms/remove_single_iteration_loops",
        "//transforms/split_reduction",
        "//transforms/squeeze_unit_batch",
        "//transforms/tile_inner_levels",
    ],
)

exports_files(
    ["run_lines.sh"],
    visibility = [
        "//tools:__pkg__",
        "//transforms:__subpackages__",
    ],
)

mlir_cc_test(
    name = "refusals_test",
    size = "small",
    srcs = ["refusals_test.cc"],
    deps = [
        ":rewrites",
        "//ir/input",
    ],
)
