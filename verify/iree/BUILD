load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "iree",
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = ["open.h"],
    ),
    hdrs = ["open.h"],
    visibility = ["//verify:__pkg__"],
    deps = [
        "//ir/iree",
        "//verify:site",
        "//verify:verdict",
    ],
)
