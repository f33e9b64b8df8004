cc_library(
    name = "shell",
    testonly = True,
    srcs = ["shell.cc"],
    hdrs = ["shell.h"],
    data = [
        "//tools:tileproof",
        "@env//:bin/mlir-opt",
        "@env//:bin/mlir-runner",
    ],
    visibility = ["//docs:__pkg__"],
    deps = ["@env//:absl"],
)

cc_library(
    name = "pipelines",
    testonly = True,
    srcs = [
        "networks.cc",
        "pipelines.cc",
    ],
    hdrs = [
        "networks.h",
        "pipelines.h",
    ],
    data = ["schedules.mlir"],
    deps = [
        ":shell",
        "//support:file",
        "@env//:absl",
    ],
)

cc_test(
    name = "validator_test",
    srcs = glob(
        ["*_test.cc"],
        exclude = ["report_readers_test.cc"],
    ) + ["workspace.h"],
    data = [
        "//e2e_tests:testdata",
        "//e2e_tests/corpus:cases",
        "//examples",
        "//tools:tileproof-launch",
        "//tools:tileproof-opt",
    ],
    deps = [
        ":pipelines",
        ":shell",
        "//support:file",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)

cc_test(
    name = "report_readers_test",
    srcs = [
        "report_readers_test.cc",
        "workspace.h",
    ],
    data = [
        "inspect_report.html",
        "//docs",
        "//e2e_tests:testdata",
        "//e2e_tests/corpus:cases",
        "//examples",
        "@python//:bin/junitparser",
    ],
    tags = ["block-network"],
    deps = [
        ":shell",
        "//support:file",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)

cc_binary(
    name = "validator_benchmark",
    testonly = True,
    srcs = ["validator_benchmark.cc"],
    data = ["//e2e_tests/corpus:cases"],
    deps = [
        ":pipelines",
        ":shell",
        "//support:file",
        "@env//:absl",
        "@env//:benchmark",
    ],
)
