filegroup(
    name = "examples",
    srcs = glob(["*.mlir"]),
    visibility = ["//e2e_tests:__subpackages__"],
)
