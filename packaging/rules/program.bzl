"""Makes a released program a Bazel executable."""

# A program finds its libraries by its own path. Only among the runfiles are they
# sure to lie as in the release: a remote worker gets a link as a copy.
_SCRIPT = """#!/usr/bin/env bash
runfiles=$0.runfiles
[[ -d $runfiles ]] || runfiles=$RUNFILES_DIR
exec "$runfiles/{workspace}/{path}" "$@"
"""

def _program(ctx):
    script = ctx.actions.declare_file(ctx.label.name)
    content = _SCRIPT.format(workspace = ctx.workspace_name, path = ctx.file.src.short_path)
    ctx.actions.write(script, content, is_executable = True)
    return [DefaultInfo(executable = script, runfiles = ctx.runfiles(ctx.files.src + ctx.files.libraries))]

program = rule(
    implementation = _program,
    attrs = {
        "libraries": attr.label_list(allow_files = True),
        "src": attr.label(allow_single_file = True, mandatory = True),
    },
    executable = True,
)
