"""Gathers programs into a folder that works wherever it is copied."""

def _relocatable(ctx):
    folder = ctx.actions.declare_directory(ctx.label.name)
    args = ctx.actions.args().add_all([ctx.file._patchelf, ctx.file._strip, folder.path])
    for target, place in ctx.attr.files.items() + ctx.attr._licenses.items():
        for file in target.files.to_list():
            within_package = file.short_path.removeprefix(target.label.package).lstrip("/")
            args.add_all([file, place + within_package if place.endswith("/") else place])
    ctx.actions.run(
        executable = ctx.file._gather,
        arguments = [args],
        inputs = ctx.files.files + ctx.files._licenses,
        tools = [ctx.file._patchelf, ctx.file._strip],
        outputs = [folder],
        mnemonic = "Gather",
        # It is large, and made in seconds.
        execution_requirements = {"no-cache": ""},
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([folder]), runfiles = ctx.runfiles([folder]))]

relocatable = rule(
    doc = """A folder with `files`, the licences, and in lib/tileproof/ the toolchain's libraries that they load.

    Programs and libraries are stripped, and need nothing of a machine but glibc 2.34.""",
    implementation = _relocatable,
    attrs = {
        "files": attr.label_keyed_string_dict(
            doc = 'The path of each, or a folder such as "bin/", in which it keeps the path that it has in its package.',
            allow_files = True,
        ),
        "_gather": attr.label(default = "//packaging:gather.sh", allow_single_file = True),
        "_licenses": attr.label_keyed_string_dict(
            default = {"//:LICENSE": "./", "//packaging:licenses": "./"},
            allow_files = True,
        ),
        "_patchelf": attr.label(default = "@patchelf//:bin/patchelf", allow_single_file = True),
        "_strip": attr.label(default = "@env//:bin/strip", allow_single_file = True),
    },
)
