load("//bazel:mlir.bzl", "mlir_cc_test")

filegroup(
    name = "cases",
    srcs = glob([
        "pairs/**",
        "reports/**",
    ]),
    visibility = [
        "//docs:__pkg__",
        "//e2e_tests:__subpackages__",
    ],
)

mlir_cc_test(
    name = "corpus_test",
    srcs = ["corpus_test.cc"],
    data = [":cases"],
    deps = [
        "//ir/input",
        "//support:file",
        "//tools/report:verdict_text",
        "//verify:check",
    ],
)
