load("//bazel:mlir.bzl", "mlir_cc_test")

mlir_cc_test(
    name = "corpus_test",
    srcs = ["corpus_test.cc"],
    data = glob([
        "pairs/**",
        "reports/**",
    ]),
    deps = [
        "//ir/input",
        "//support:file",
        "//tools/report:verdict_text",
        "//verify:check",
    ],
)
