"""Exposes the toolchain that tools/bazel created as a Bazel repository."""

def _environment_repository(ctx):
    prefix = ctx.os.environ.get("CONDA_PREFIX")
    if not prefix:
        fail("CONDA_PREFIX is not set: run Bazel through tools/bazel")
    for folder in ["bin", "include", "lib", "libexec"]:
        ctx.symlink(prefix + "/" + folder, folder)
    ctx.template("BUILD", ctx.attr.build_file, {"%PREFIX%": prefix})

environment_repository = repository_rule(
    implementation = _environment_repository,
    attrs = {"build_file": attr.label(mandatory = True)},
    environ = ["CONDA_PREFIX"],
)
