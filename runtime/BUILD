USERS = [
    "//e2e_tests:__subpackages__",
    "//runtime:__subpackages__",
    "//tools:__subpackages__",
]

cc_library(
    name = "package",
    srcs = [
        "element_type.cc",
        "launch_expr.cc",
    ],
    hdrs = [
        "element_type.h",
        "launch_expr.h",
        "package.h",
    ],
    visibility = USERS + [
        "//codegen:__subpackages__",
        "//verify:__subpackages__",
    ],
    deps = [
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "manifest",
    srcs = ["manifest.cc"],
    hdrs = ["manifest.h"],
    visibility = ["//verify/launch:__pkg__"],
    deps = [
        ":package",
        "@env//:absl",
    ],
)

cc_library(
    name = "package_file",
    srcs = ["package_file.cc"],
    hdrs = ["package_file.h"],
    visibility = USERS,
    deps = [
        ":manifest",
        ":package",
        "//support:file",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "tensor",
    srcs = [
        "geometry.cc",
        "npy.cc",
        "tensor.cc",
        "tensor_text.cc",
    ],
    hdrs = [
        "geometry.h",
        "npy.h",
        "tensor.h",
        "tensor_text.h",
    ],
    visibility = USERS,
    deps = [
        ":package",
        "//support:file",
        "//support:memory",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "compare",
    srcs = ["compare.cc"],
    hdrs = ["compare.h"],
    visibility = USERS,
    deps = [
        ":package",
        ":tensor",
        "@env//:absl",
    ],
)

cc_library(
    name = "arguments",
    srcs = [
        "arguments.cc",
        "seeded_inputs.cc",
    ],
    hdrs = [
        "arguments.h",
        "seeded_inputs.h",
    ],
    visibility = USERS,
    deps = [
        ":package",
        ":tensor",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "shared_library",
    hdrs = ["shared_library.h"],
    linkopts = ["-ldl"],
    visibility = USERS,
    deps = ["@env//:absl"],
)

cc_library(
    name = "device",
    srcs = ["device.cc"],
    hdrs = [
        "device.h",
        "driver.h",
    ],
    visibility = ["//runtime:__subpackages__"],
    deps = [
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "fake_driver",
    testonly = True,
    srcs = ["fake_driver.cc"],
    hdrs = ["fake_driver.h"],
    visibility = [
        "//e2e_tests/parser_fuzzers:__pkg__",
        "//runtime:__subpackages__",
    ],
    deps = ["@env//:absl"],
)

cc_library(
    name = "launcher",
    srcs = [
        "launcher.cc",
        "measure.cc",
    ],
    hdrs = [
        "launcher.h",
        "measure.h",
    ],
    visibility = USERS + ["//codegen:__subpackages__"],
    deps = [
        ":arguments",
        ":device",
        ":package",
        ":tensor",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_library(
    name = "open_device",
    srcs = ["open_device.cc"],
    hdrs = ["open_device.h"],
    data = [
        "//runtime/sim:libtileproof_sim.so",
        "//runtime/sim:libtileproof_sim_cuda.so",
    ],
    visibility = USERS + ["//codegen:__subpackages__"],
    deps = [
        ":device",
        ":shared_library",
        "//runtime/cuda:driver",
        "//runtime/hip:driver",
        "//support:status_macros",
        "@env//:absl",
    ],
)

filegroup(
    name = "testdata",
    srcs = glob(["testdata/*.npy"]),
    visibility = ["//e2e_tests/parser_fuzzers:__pkg__"],
)

cc_test(
    name = "runtime_test",
    size = "small",
    srcs = [
        "driver_test.cc",
        "launcher_test.cc",
        "package_test.cc",
        "tensor_test.cc",
    ],
    data = [
        ":testdata",
        "//runtime/cuda:libfake_cuda.so",
        "//runtime/hip:libfake_hip.so",
    ],
    deps = [
        ":arguments",
        ":compare",
        ":fake_driver",
        ":launcher",
        ":manifest",
        ":open_device",
        ":package",
        ":package_file",
        ":tensor",
        "//runtime/cuda:driver",
        "//runtime/hip:driver",
        "//support:memory",
        "//support:status_macros",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)
