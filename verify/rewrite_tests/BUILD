load("//bazel:mlir.bzl", "mlir_cc_test")

mlir_cc_test(
    name = "rewrite_tests",
    size = "small",
    srcs = glob([
        "*.cc",
        "*.h",
    ]),
    deps = [
        "//ir/input",
        "//tools/report:verdict_text",
        "//transforms:rewrites",
        "//verify:check",
    ],
)
