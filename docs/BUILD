exports_files(
    ["ops.md"],
    visibility = [
        "//e2e_tests/prover_fuzz:__pkg__",
        "//verify/op_page:__pkg__",
    ],
)

filegroup(
    name = "docs",
    srcs = glob(
        [
            "**/*.md",
            "*.png",
        ],
    ),
    visibility = [
        "//e2e_tests/validator:__pkg__",
        "//packaging:__pkg__",
    ],
)

cc_test(
    name = "docs_test",
    srcs = [
        "docs_test.cc",
        "transcript.cc",
        "transcript.h",
    ],
    data = [
        ":docs",
        "//:CHANGELOG.md",
        "//:LICENSE",
        "//:README.md",
        "//e2e_tests:programs",
        "//e2e_tests:testdata",
        "//e2e_tests/corpus:cases",
        "//examples",
        "//examples:compiler",
        "//packaging:tileproof",
        "@env//:bin/jq",
        "@python//:bin/lit",
    ],
    deps = [
        "//e2e_tests:shell",
        "//support:file",
        "@env//:absl",
        "@env//:gtest_main",
    ],
)
