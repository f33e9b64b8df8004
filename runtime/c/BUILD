# The C API for launching packages. See docs/c-api.md.

exports_files(
    ["runtime.h"],
    visibility = ["//packaging:__pkg__"],
)

cc_binary(
    name = "libtileproof_runtime.so",
    srcs = [
        "runtime.cc",
        "runtime.h",
    ],
    linkopts = [
        "-Wl,--version-script=$(location :exports.lds)",
        "-Wl,-soname,libtileproof_runtime.so",
        "-Wl,--gc-sections",
        "-Wl,--no-undefined",
    ],
    linkshared = True,
    visibility = ["//packaging:__pkg__"],
    deps = [
        ":exports.lds",
        "//runtime:launcher",
        "//runtime:open_device",
        "//runtime:package_file",
        "//support:status_macros",
        "@env//:absl",
    ],
)

# As a user has it: the shared library, and the header as tileproof/runtime.h.
cc_library(
    name = "c",
    srcs = [":libtileproof_runtime.so"],
    hdrs = ["runtime.h"],
    data = [
        "//runtime/sim:libtileproof_sim.so",
        "//runtime/sim:libtileproof_sim_cuda.so",
    ],
    include_prefix = "tileproof",
    visibility = ["//visibility:public"],
)

cc_test(
    name = "runtime_test",
    size = "small",
    srcs = ["runtime_test.cc"],
    deps = [
        ":c",
        "//runtime:package_file",
        "@env//:gtest_main",
    ],
)
