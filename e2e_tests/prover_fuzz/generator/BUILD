HEADERS = [
    "generate.h",
    "random.h",
]

cc_library(
    name = "generator",
    testonly = True,
    srcs = glob(
        [
            "*.cc",
            "*.h",
        ],
        exclude = HEADERS,
    ),
    hdrs = HEADERS,
    # Writing text is quick however it is compiled, and compiling it is not.
    copts = [
        "-O0",
        "-U_FORTIFY_SOURCE",
    ],
    visibility = ["//e2e_tests/prover_fuzz:__pkg__"],
    deps = ["@env//:absl"],
)
