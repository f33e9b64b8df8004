load("//bazel:mlir.bzl", "mlir_cc_binary")

filegroup(
    name = "examples",
    srcs = glob(
        ["**"],
        exclude = [
            "BUILD",
            "**/*_test.sh",
        ],
    ),
    visibility = [
        "//docs:__pkg__",
        "//e2e_tests:__subpackages__",
        "//packaging:__pkg__",
    ],
)

mlir_cc_binary(
    name = "compiler",
    srcs = ["instrumentation/compiler.cc"],
    visibility = ["//docs:__pkg__"],
    deps = ["//api:tileproof"],
)

cc_binary(
    name = "multiply",
    srcs = ["c_api/multiply.c"],
    copts = [
        "-std=c99",
        "-pedantic",
    ],
    deps = ["//runtime/c"],
)

sh_test(
    name = "multiply_test",
    size = "small",
    srcs = ["c_api/multiply_test.sh"],
    data = [
        "c_api/multiply.mlir",
        ":multiply",
        "//tools:tileproof",
    ],
)
