load("//bazel:mlir.bzl", "mlir_cc_binary", "mlir_cc_test")

exports_files(
    ["iree.mlir"],
    visibility = ["//e2e_tests/parser_fuzzers:__pkg__"],
)

mlir_cc_test(
    name = "pairs_test",
    srcs = [
        "constants_test.cc",
        "pairs_test.cc",
    ],
    data = glob(["*.mlir"]),
    deps = [
        "//ir/input",
        "//support:file",
        "//tools/report:verdict_text",
        "//verify:check",
    ],
)

mlir_cc_binary(
    name = "proof_benchmark",
    srcs = ["proof_benchmark.cc"],
    deps = [
        "//ir/input",
        "//transforms:rewrites",
        "//verify:check",
        "@env//:benchmark",
    ],
)

cc_test(
    name = "guards_test",
    srcs = ["guards_test.cc"],
    deps = [
        "//verify/equality",
        "//verify/loops",
        "//verify/terms",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)
