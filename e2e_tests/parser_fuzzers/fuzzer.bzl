"""A libFuzzer program, whose own dependencies alone are built with sanitizers."""

_SANITIZE = ["-fsanitize=fuzzer,address,undefined,float-cast-overflow"]

_COPTS = _SANITIZE + [
    "-fno-sanitize-recover=all",
    "-O1",
    "-gline-tables-only",
    # Finds an index that is past a container's size but inside its memory.
    "-D_GLIBCXX_ASSERTIONS",
    # The toolchain's absl is not sanitized, and its tables must keep their layout.
    "-DNDEBUG_SANITIZER",
]

_COPT = "//command_line_option:copt"

def _add_copts(settings, _):
    return {_COPT: settings[_COPT] + _COPTS}

def _forward(ctx):
    return [ctx.attr.library[0][CcInfo]]

_sanitized = rule(
    implementation = _forward,
    attrs = {"library": attr.label(
        cfg = transition(implementation = _add_copts, inputs = [_COPT], outputs = [_COPT]),
        providers = [CcInfo],
    )},
)

def fuzzer(name, deps):
    """The program of NAME.cc, which defines LLVMFuzzerTestOneInput.

    Args:
      name: the target's name.
      deps: what is fuzzed. It is compiled again, so it must not hold MLIR.
    """
    native.cc_library(
        name = name + "_library",
        testonly = True,
        srcs = [name + ".cc"],
        deps = deps + ["@env//:absl"],
        alwayslink = True,
    )
    _sanitized(name = name + "_sanitized", testonly = True, library = name + "_library")
    native.cc_binary(
        name = name,
        testonly = True,
        linkopts = _SANITIZE + ["-fsanitize-link-c++-runtime"],
        deps = [name + "_sanitized", ":hooks"],
    )
