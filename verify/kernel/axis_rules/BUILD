load("//bazel:mlir.bzl", "mlir_cc_test")

mlir_cc_test(
    name = "axis_rules_test",
    srcs = ["axis_rules_test.cc"],
    deps = [
        "//ir/kernel:axis_info",
        "@env//:z3",
    ],
)
