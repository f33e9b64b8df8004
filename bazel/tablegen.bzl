"""Generates C++ from MLIR's TableGen files."""

# Upstream's .td files lie with the toolchain's headers. The pragma exempts
# generated code from our warnings.
_COMMAND = """
echo '#pragma clang system_header' > "$2"
"$1" -I"$(dirname "$(realpath "$1")")/../include" "${@:3}" >> "$2"
"""

def _tablegen(ctx):
    tool = ctx.executable._tool
    for output, flags in zip(ctx.outputs.outs, ctx.attr.flags):
        args = ctx.actions.args().add_all(flags.split(" "))
        args.add(ctx.file.src).add("-I.")
        ctx.actions.run_shell(
            command = _COMMAND,
            arguments = [tool.path, output.path, args],
            tools = [tool],
            inputs = [ctx.file.src] + ctx.files.includes,
            outputs = [output],
            mnemonic = "TableGen",
        )
    outputs = depset(ctx.outputs.outs)
    return [
        DefaultInfo(files = outputs),
        CcInfo(compilation_context = cc_common.create_compilation_context(headers = outputs)),
    ]

_tablegen_rule = rule(
    implementation = _tablegen,
    attrs = {
        "flags": attr.string_list(),
        "includes": attr.label_list(allow_files = [".td"]),
        "outs": attr.output_list(),
        "src": attr.label(allow_single_file = [".td"]),
        "_tool": attr.label(
            default = "@env//:bin/mlir-tblgen",
            allow_single_file = True,
            executable = True,
            cfg = "exec",
        ),
    },
)

def tablegen(name, src, outs, includes = [], **kwargs):
    """Runs mlir-tblgen. A C++ target lists `name` in its deps to see the outputs.

    Args:
      name: the target's name.
      src: the .td file.
      outs: each output and its flags, as in {"ops.h.inc": "-gen-op-decls"}.
      includes: the project's .td files that `src` includes.
      **kwargs: common attributes, such as visibility.
    """
    _tablegen_rule(
        name = name,
        src = src,
        outs = outs.keys(),
        flags = outs.values(),
        includes = includes,
        **kwargs
    )
