load("//bazel:mlir.bzl", "mlir_cc_binary", "mlir_cc_test")

mlir_cc_binary(
    name = "libtileproof.so",
    srcs = [
        "tileproof.cc",
        "tileproof.h",
    ],
    linkopts = [
        "-Wl,--version-script=$(location :exports.lds)",
        "-Wl,-soname,libtileproof.so",
        "-Wl,--gc-sections",
        "-Wl,--no-undefined",
    ],
    linkshared = True,
    visibility = ["//packaging:__pkg__"],
    deps = [
        ":exports.lds",
        "//ir/input",
        "//support:status_macros",
        "//tools:exit_code",
        "//tools/report:reporters",
        "//trace",
        "//verify:check",
    ],
)

filegroup(
    name = "headers",
    srcs = [
        "check_each_pass.h",
        "tileproof.h",
    ],
    visibility = ["//packaging:__pkg__"],
)

# As a user has it: the shared library, and headers under tileproof/.
cc_library(
    name = "tileproof",
    srcs = [":libtileproof.so"],
    hdrs = [":headers"],
    include_prefix = "tileproof",
    visibility = ["//visibility:public"],
)

mlir_cc_test(
    name = "api_test",
    size = "small",
    srcs = ["api_test.cc"],
    deps = [":tileproof"],
)
