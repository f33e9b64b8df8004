cc_library(
    name = "verdict_text",
    srcs = [
        "input_texts.cc",
        "verdict_text.cc",
    ],
    hdrs = [
        "input_texts.h",
        "palette.h",
        "verdict_text.h",
    ],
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
    visibility = [
        "//api:__pkg__",
        "//tools:__pkg__",
    ],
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

cc_library(
    name = "documents",
    srcs = [
        "html.cc",
        "junit.cc",
        "listings.cc",
        "listings.h",
        "markup.cc",
        "markup.h",
        "tile_picture.cc",
        "tile_picture.h",
    ],
    hdrs = [
        "entry.h",
        "html.h",
        "junit.h",
    ],
    copts = ["-Wno-c23-extensions"],  # For #embed.
    textual_hdrs = ["report.css"],
    visibility = ["//tools:__pkg__"],
    deps = [
        ":verdict_text",
        "//verify:tile_map",
        "@env//:absl",
        "@env//:llvm",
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
