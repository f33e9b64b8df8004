cc_library(
    name = "abi",
    hdrs = ["hip_abi.h"],
    visibility = ["//runtime:__subpackages__"],
)

cc_library(
    name = "device",
    srcs = ["device.cc"],
    hdrs = ["device.h"],
    linkopts = ["-ldl"],
    visibility = ["//runtime:__pkg__"],
    deps = [
        ":abi",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "fake_state",
    testonly = True,
    hdrs = ["fake_hip.h"],
    visibility = ["//runtime:__pkg__"],
)

cc_binary(
    name = "libfake_hip.so",
    testonly = True,
    srcs = ["fake_hip.cc"],
    linkshared = True,
    visibility = [
        "//e2e_tests:__pkg__",
        "//runtime:__pkg__",
    ],
    deps = [
        ":abi",
        ":fake_state",
        "@env//:absl",
    ],
)
