"""The command line that Bazel's own rules compile C++ with."""

load("@bazel_tools//tools/cpp:toolchain_utils.bzl", "find_cpp_toolchain")

TOOLCHAIN_ATTRS = {
    "_cc_toolchain": attr.label(default = "@bazel_tools//tools/cpp:current_cc_toolchain"),
}

def compile_flags(ctx):
    """Works out how a C++ file of this configuration is compiled.

    Args:
      ctx: the context of a rule or aspect with TOOLCHAIN_ATTRS.

    Returns:
      The compiler's path, and its flags without inputs and outputs.
    """
    toolchain = find_cpp_toolchain(ctx)
    features = cc_common.configure_features(ctx = ctx, cc_toolchain = toolchain)
    variables = cc_common.create_compile_variables(
        cc_toolchain = toolchain,
        feature_configuration = features,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.fragments.cpp.cxxopts,
        use_pic = True,
    )
    return toolchain.compiler_executable, cc_common.get_memory_inefficient_command_line(
        feature_configuration = features,
        action_name = "c++-compile",
        variables = variables,
    )

def target_flags(context):
    """Works out what a target adds to those flags.

    Args:
      context: its compilation context.

    Returns:
      The flags for its precompiled header, definitions and include paths.
    """
    flags = []
    for header in context.headers.to_list():
        if header.extension == "pch":
            flags += ["-include-pch", header.path]
    flags += ["-D" + name for name in context.defines.to_list() + context.local_defines.to_list()]
    flags += ["-I" + path for path in context.includes.to_list()]
    for path in context.quote_includes.to_list():
        flags += ["-iquote", path]
    for path in context.system_includes.to_list():
        flags += ["-isystem", path]
    return flags
