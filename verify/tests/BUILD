load("//bazel:mlir.bzl", "mlir_cc_binary", "mlir_cc_test")

exports_files(
    ["iree.mlir"],
    visibility = ["//e2e_tests/parser_fuzzers:__pkg__"],
)

mlir_cc_test(
    name = "pairs_test",
    srcs = [
        "constants_test.cc",
        "executor_test.cc",
        "pairs_test.cc",
    ],
    data = glob(["*.mlir"]),
    deps = [
        "//ir/input",
        "//support:file",
        "//tools/report:verdict_text",
        "//verify:check",
        "//verify/semantics",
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

cc_library(
    name = "terms_test",
    testonly = True,
    hdrs = ["terms_test.h"],
    visibility = ["//verify/launch:__pkg__"],
    deps = [
        "//verify/terms",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)

cc_test(
    name = "guards_test",
    srcs = [
        "float_classes_test.cc",
        "guards_test.cc",
        "guards_test.h",
        "matching_test.cc",
        "normal_forms_test.cc",
    ],
    deps = [
        ":terms_test",
        "//verify/equality",
        "//verify/loops",
        "//verify/terms",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)
