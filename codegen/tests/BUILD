load("//bazel:mlir.bzl", "mlir_cc_library", "mlir_cc_test")

mlir_cc_library(
    name = "einsum",
    testonly = True,
    srcs = ["einsum.cc"],
    hdrs = ["einsum.h"],
    visibility = ["//codegen:__pkg__"],
    deps = [
        "//codegen:emit_package",
        "//ir/input",
        "//runtime:launcher",
        "//runtime:open_device",
        "//support:status_macros",
        "//transforms:rewrites",
    ],
)

mlir_cc_library(
    name = "kernel_figures",
    testonly = True,
    srcs = ["kernel_figures.cc"],
    hdrs = ["kernel_figures.h"],
    visibility = ["//codegen:__pkg__"],
    deps = [
        ":einsum",
        "//runtime/sim:counts",
    ],
)

mlir_cc_test(
    name = "emit_package_test",
    srcs = [
        "contractions_test.cc",
        "kernel_code_test.cc",
        "refusals_test.cc",
    ],
    deps = [
        ":einsum",
        ":kernel_figures",
        "//codegen:machine_code",
        "//ir/input",
        "//ir/kernel:axis_info",
    ],
)

mlir_cc_test(
    name = "ptx_test",
    srcs = ["ptx_test.cc"],
    deps = [
        ":einsum",
        ":kernel_figures",
        "//codegen:pipeline",
        "//codegen/nvptx:assembler",
        "//ir/input",
    ],
)
