# The toolchain's libraries. Their headers are on the compiler's own search
# path, so no target lists them.

MLIR_USERS = ["@//%s:__subpackages__" % folder for folder in [
    "api",
    "codegen",
    "e2e_tests",
    "examples",
    "ir",
    "tools",
    "trace",
    "transforms",
    "verify",
]]

package(default_visibility = ["//visibility:public"])

exports_files([
    "bin/bazel-real",
    "bin/clang-tidy",
    "bin/jq",
    "bin/llvm-mc",
    "bin/ld.lld",
    "bin/mlir-opt",
    "bin/mlir-runner",
    "bin/mlir-tblgen",
    "bin/strip",
    "libexec/llvm/FileCheck",
])

cc_library(
    name = "prefix",
    linkopts = [
        "-L%PREFIX%/lib",
        "-Wl,-rpath,%PREFIX%/lib",
    ],
)

cc_library(
    name = "llvm",
    srcs = glob(["lib/libLLVM*.a"]),
    linkopts = [
        "-lz",
        "-lzstd",
    ],
    visibility = MLIR_USERS + ["@//runtime/sim:__subpackages__"],
    deps = [":prefix"],
)

cc_library(
    name = "lld",
    srcs = [
        "lib/liblldCommon.a",
        "lib/liblldELF.a",
    ],
    visibility = ["@//codegen:__subpackages__"],
    deps = [":llvm"],
)

cc_library(
    name = "mlir",
    srcs = glob(
        ["lib/libMLIR*.a"],
        exclude = ["lib/libMLIRMlirOptMain.a"],  # Defines main().
    ),
    visibility = MLIR_USERS,
    deps = [":llvm"],
)

cc_library(
    name = "z3",
    linkopts = ["-lz3"],
    visibility = ["@//verify:__subpackages__"],
    deps = [":prefix"],
)

cc_library(
    name = "absl",
    # Each library that a program loads costs 0.1 ms at every start. The flag in
    # .bazelrc comes after these on the command line, too late to drop any.
    linkopts = ["-Wl,--as-needed"] + ["-l" + library[len("lib/lib"):-len(".so")] for library in glob(
        ["lib/libabsl_*.so"],
        exclude = [
            "lib/libabsl_scoped_mock_log.so",
            "lib/libabsl_status_matchers.so",
        ],
    )],
    deps = [":prefix"],
)

cc_library(
    name = "gtest_main",
    testonly = True,
    linkopts = [
        "-lgtest_main",
        "-lgmock",
        "-lgtest",
    ],
    deps = [":prefix"],
)

cc_library(
    name = "benchmark",
    linkopts = ["-lbenchmark"],
    deps = [":prefix"],
)
