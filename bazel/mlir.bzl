"""C++ rules for code that includes MLIR's headers, which they precompile."""

_HEADERS = "//bazel:mlir_headers"

def _with_mlir(rule, name, copts = [], deps = [], **kwargs):
    rule(
        name = name,
        copts = copts + ["-include-pch", "$(location %s)" % _HEADERS],
        deps = deps + [_HEADERS, "@env//:absl", "@env//:mlir"],
        **kwargs
    )

def mlir_cc_library(name, **kwargs):
    """A cc_library that depends on MLIR and absl."""
    _with_mlir(native.cc_library, name, **kwargs)

def mlir_cc_binary(name, linkopts = [], **kwargs):
    """A cc_binary that depends on MLIR and absl.

    Args:
      name: the target's name.
      linkopts: as for cc_binary.
      **kwargs: as for cc_binary.
    """

    # A fixed load address saves relocating MLIR's tables at every start.
    # Keeping LLVM's static initialisers together saves a page fault for each.
    quick_start = [] if kwargs.get("linkshared") else ["-no-pie"]
    quick_start.append("-Wl,-z,keep-text-section-prefix")
    _with_mlir(native.cc_binary, name, linkopts = linkopts + quick_start, **kwargs)

def mlir_cc_test(name, deps = [], **kwargs):
    """A GoogleTest binary that depends on MLIR and absl."""
    _with_mlir(native.cc_test, name, deps = deps + ["@env//:gtest_main"], **kwargs)
