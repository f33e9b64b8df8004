cc_library(
    name = "abi",
    hdrs = ["hip_abi.h"],
    visibility = ["//runtime:__subpackages__"],
)

cc_library(
    name = "driver",
    srcs = ["driver.cc"],
    hdrs = ["driver.h"],
    visibility = [
        "//e2e_tests/parser_fuzzers:__pkg__",
        "//runtime:__pkg__",
    ],
    deps = [
        ":abi",
        "//runtime:device",
        "//runtime:shared_library",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_binary(
    name = "libfake_hip.so",
    testonly = True,
    srcs = ["fake_hip.cc"],
    linkshared = True,
    visibility = [
        "//e2e_tests:__subpackages__",
        "//runtime:__subpackages__",
    ],
    deps = [
        ":abi",
        "//runtime:fake_driver",
        "@env//:absl",
    ],
)
