# The parts of tools/weaken.

cc_binary(
    name = "plugin.so",
    srcs = [
        "plugin.cc",
        "sites.cc",
        "sites.h",
    ],
    linkshared = True,
    visibility = ["//verify:__subpackages__"],
)

cc_library(
    name = "switch",
    testonly = True,
    srcs = [
        "switch.cc",
        "switch.h",
    ],
    deps = ["@env//:gtest_main"],
)
