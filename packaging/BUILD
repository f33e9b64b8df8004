load("//bazel:version.bzl", "VERSION")
load(":relocatable.bzl", "relocatable")

exports_files(["gather.sh"])

filegroup(
    name = "licenses",
    srcs = glob(["licenses/*"]),
    visibility = ["//visibility:public"],
)

genrule(
    name = "empty",
    outs = ["empty_file"],
    cmd = "touch $@",
)

relocatable(
    name = "tileproof",
    files = {
        ":empty": "WORKSPACE",
        "rules/cc.BUILD": "cc/BUILD.bazel",
        "rules/defs.bzl": "defs.bzl",
        "rules/module.bazel": "MODULE.bazel",
        "rules/program.bzl": "program.bzl",
        "rules/root.BUILD": "BUILD.bazel",
        "//:CHANGELOG.md": "./",
        "//:README.md": "./",
        "//api:headers": "include/tileproof/",
        "//api:libtileproof.so": "lib/",
        "//docs": "docs/",
        "//examples": "examples/",
        "//runtime/c:libtileproof_runtime.so": "lib/",
        "//runtime/c:runtime.h": "include/tileproof/",
        "//runtime/sim:libtileproof_sim.so": "lib/tileproof/",
        "//runtime/sim:libtileproof_sim_cuda.so": "lib/tileproof/",
        "//tools:tileproof": "bin/",
        "//tools:tileproof-launch": "bin/",
        "//tools:tileproof-opt": "bin/",
    },
    visibility = ["//docs:__pkg__"],
)

ARCHIVE = "tileproof-%s-linux-x86_64.tar.gz" % VERSION

CONDA_PACKAGE = "tileproof-%s-0.conda" % VERSION

genrule(
    name = "packaging",
    srcs = [
        "recipe.yaml",
        ":tileproof",
    ],
    outs = [
        ARCHIVE,
        CONDA_PACKAGE,
    ],
    cmd = "$(location pack.sh) $(location @conda_tools//:bin/rattler-build) $(location recipe.yaml) %s $(location :tileproof) $(OUTS)" % VERSION,
    message = "Packing",
    tags = ["no-cache"],
    tools = [
        "pack.sh",
        "@conda_tools//:bin/rattler-build",
    ],
)

sh_test(
    name = "install_test",
    srcs = ["install_test.sh"],
    data = [
        ARCHIVE,
        CONDA_PACKAGE,
        "@conda_tools//:bin/bwrap",
        "@conda_tools//:bin/micromamba",
        "@env//:bin/mlir-opt",
    ],
)

sh_test(
    name = "rules_test",
    timeout = "long",
    srcs = ["rules_test.sh"],
    data = [
        ARCHIVE,
        "@env//:bin/bazel-real",
        "@rules_cc//:WORKSPACE",
    ],
    # Bazel writes under the toolchain, and makes sandboxes of its own.
    tags = ["no-sandbox"],
)
