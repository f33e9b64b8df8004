# What runs the end-to-end suite and the benchmark on a machine with nothing but
# a GPU and its driver. See docs/gpu-bundle.md.

load("//packaging:relocatable.bzl", "relocatable")

package(default_testonly = True)

cc_library(
    name = "launch_case",
    srcs = ["launch_case.cc"],
    hdrs = ["launch_case.h"],
    visibility = ["//e2e_tests:__pkg__"],
    deps = [
        "//runtime:compare",
        "//runtime:launcher",
        "//runtime:package_file",
        "//support:file",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_binary(
    name = "replay",
    srcs = ["replay.cc"],
    deps = [
        ":launch_case",
        "//runtime:open_device",
        "//support:status_macros",
        "@env//:absl",
    ],
)

cc_binary(
    name = "benchmark",
    srcs = [
        "benchmark.cc",
        "cublas.cc",
        "cublas.h",
        "gemm.cc",
        "gemm.h",
    ],
    deps = [
        "//runtime:launcher",
        "//runtime:open_device",
        "//runtime:package_file",
        "//runtime:shared_library",
        "//support:status_macros",
        "@env//:absl",
    ],
)

relocatable(
    name = "programs",
    files = {
        ":benchmark": "bin/",
        ":peers.py": "./",
        ":replay": "bin/",
        ":run.sh": "./",
        ":shapes.txt": "./",
        ":table.awk": "./",
        ":triton_matmul.py": "./",
        "//runtime/sim:libtileproof_sim.so": "lib/tileproof/",
        "//runtime/sim:libtileproof_sim_cuda.so": "lib/tileproof/",
        "//tools:tileproof-launch": "bin/",
    },
)

sh_binary(
    name = "make",
    srcs = ["make.sh"],
    data = [
        "convolution.mlir.in",
        "product.mlir.in",
        "shapes.txt",
        ":programs",
        "//e2e_tests:kernels_test",
        "//tools:tileproof",
    ],
)

sh_test(
    name = "bundle_test",
    srcs = ["bundle_test.sh"],
    data = [
        ":make",
        "//runtime/cuda:libfake_cuda.so",
    ],
)
