load("//bazel:mlir.bzl", "mlir_cc_library")

mlir_cc_library(
    name = "reproducer",
    srcs = [
        "adapt.cc",
        "adapt.h",
        "driver.cc",
        "driver.h",
        "reproducer.cc",
        "upstream_module.cc",
        "upstream_module.h",
    ],
    hdrs = ["reproducer.h"],
    copts = ["-Wno-c23-extensions"],  # For #embed.
    textual_hdrs = [
        "lower.mlir",
        "run.sh",
    ],
    visibility = ["//tools:__pkg__"],
    deps = [
        "//ir:tp",
        "//runtime:tensor",
        "//support:file",
        "//support:status_macros",
        "//tools/report:verdict_text",
        "//verify:verdict",
    ],
)
