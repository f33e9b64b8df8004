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
