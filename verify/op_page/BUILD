load("//bazel:mlir.bzl", "mlir_cc_binary", "mlir_cc_library", "mlir_cc_test")

mlir_cc_library(
    name = "op_page",
    srcs = ["op_page.cc"],
    hdrs = ["op_page.h"],
    deps = [
        "//verify/replay/ops",
        "//verify/semantics",
    ],
)

mlir_cc_binary(
    name = "print",
    srcs = ["print_main.cc"],
    deps = [":op_page"],
)

mlir_cc_test(
    name = "op_page_test",
    srcs = ["op_page_test.cc"],
    data = ["//docs:ops.md"],
    deps = [
        ":op_page",
        "//support:file",
    ],
)
