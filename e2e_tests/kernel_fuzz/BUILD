load("//bazel:mlir.bzl", "mlir_cc_binary")

cc_library(
    name = "generate",
    testonly = True,
    srcs = [
        "builder.cc",
        "builder.h",
        "configs.cc",
        "elementwise.cc",
        "generate.cc",
        "generic.cc",
        "generic.h",
        "movement.cc",
        "ops.h",
        "reductions.cc",
    ],
    hdrs = [
        "configs.h",
        "generate.h",
        "random.h",
    ],
    deps = [
        "//runtime:tensor",
        "@env//:absl",
    ],
)

mlir_cc_binary(
    name = "kernel_fuzz",
    testonly = True,
    srcs = [
        "judge.cc",
        "judge.h",
        "kernel_fuzz_main.cc",
    ],
    deps = [
        ":generate",
        "//codegen:pipeline",
        "//ir/input",
        "//ir/kernel:tpk",
        "//runtime:compare",
        "//runtime:launcher",
        "//runtime:open_device",
        "//support:status_macros",
        "//tools:seeded_trial",
        "//tools/report:verdict_text",
    ],
)

sh_test(
    name = "kernel_fuzz_test",
    srcs = [":kernel_fuzz"],
    args = ["--cases=60"],
)

# A fault of LLVM's that shows only on inputs with unusual strides. A change to
# the generator gives this seed another program.
sh_test(
    name = "masked_i8_products_test",
    srcs = [":kernel_fuzz"],
    args = ["--first=11098 --gpu=gfx1100"],
)
