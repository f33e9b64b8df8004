"""Tests that run the `// RUN:` lines of MLIR files, as lit does."""

def file_check_tests(name, srcs):
    """Makes a test of each file. Its commands may use tileproof-opt and FileCheck.

    Args:
      name: the name of the suite of them all.
      srcs: the MLIR files.
    """
    tools = ["//tools:tileproof-opt", "@env//:libexec/llvm/FileCheck"]
    for src in srcs:
        native.sh_test(
            name = src + ".test",
            size = "small",
            srcs = ["//transforms:run_lines.sh"],
            args = ["$(rootpath %s)" % file for file in [src] + tools],
            data = [src] + tools,
        )
    native.test_suite(name = name, tests = [src + ".test" for src in srcs])
