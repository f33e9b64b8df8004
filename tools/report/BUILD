cc_library(
    name = "verdict_text",
    srcs = ["verdict_text.cc"],
    hdrs = ["verdict_text.h"],
    visibility = [
        "//e2e_tests:__subpackages__",
        "//tools:__subpackages__",
        "//trace:__pkg__",
        "//verify/rewrite_tests:__pkg__",
        "//verify/tests:__pkg__",
    ],
    deps = [
        "//codegen:step",
        "//trace:trace_step",
        "//verify:verdict",
        "@env//:absl",
    ],
)

cc_library(
    name = "reporters",
    srcs = [
        "json_reporter.cc",
        "text_reporter.cc",
        "trace_text.cc",
        "trace_text.h",
    ],
    hdrs = [
        "json_reporter.h",
        "reporter.h",
        "text_reporter.h",
    ],
    visibility = ["//tools:__pkg__"],
    deps = [
        ":verdict_text",
        "//codegen:step",
        "//runtime:compare",
        "//runtime:launcher",
        "//runtime:tensor",
        "//trace:trace_step",
        "//verify:verdict",
        "@env//:absl",
    ],
)

cc_test(
    name = "reporters_test",
    size = "small",
    srcs = ["reporters_test.cc"],
    deps = [
        ":reporters",
        "//runtime:tensor",
        "//support:file",
        "@env//:gtest_main",
    ],
)
