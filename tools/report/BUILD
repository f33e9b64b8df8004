cc_library(
    name = "verdict_text",
    srcs = ["verdict_text.cc"],
    hdrs = ["verdict_text.h"],
    visibility = [
        "//e2e_tests:__subpackages__",
        "//tools:__subpackages__",
    ],
    deps = [
        "//verify:verdict",
        "@env//:absl",
    ],
)

cc_library(
    name = "reporters",
    srcs = [
        "json_reporter.cc",
        "text_reporter.cc",
    ],
    hdrs = [
        "json_reporter.h",
        "reporter.h",
        "text_reporter.h",
    ],
    visibility = ["//tools:__pkg__"],
    deps = [
        ":verdict_text",
        "//runtime:compare",
        "//runtime:launcher",
        "//runtime:tensor",
        "//verify:verdict",
        "@env//:absl",
    ],
)
