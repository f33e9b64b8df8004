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
        "//e2e_tests:shell",
        "//support:file",
        "@env//:absl",
    ],
)

cc_test(
    name = "validator_test",
    srcs = glob(
        ["*_test.cc"],
        exclude = ["report_readers_test.cc"],
    ),
    data = [
        "//e2e_tests:testdata",
        "//e2e_tests/corpus:cases",
        "//examples",
        "//tools:tileproof-launch",
        "//tools:tileproof-opt",
    ],
    deps = [
        ":pipelines",
        "//e2e_tests:shell",
        "//e2e_tests:workspace",
        "//support:file",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)

cc_test(
    name = "report_readers_test",
    srcs = ["report_readers_test.cc"],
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
        "//e2e_tests:shell",
        "//e2e_tests:workspace",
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
        "//e2e_tests:shell",
        "//support:file",
        "@env//:absl",
        "@env//:benchmark",
    ],
)
