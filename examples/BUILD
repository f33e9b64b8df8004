load("//bazel:mlir.bzl", "mlir_cc_binary")

filegroup(
    name = "examples",
    srcs = glob(
        ["**"],
        exclude = ["BUILD"],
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
