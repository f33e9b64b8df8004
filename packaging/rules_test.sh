#!/usr/bin/env bash
# Runs the example workspace on an unpacked release.
set -euo pipefail
toolchain=$(dirname "$(realpath ../env/bin/bazel-real)")/..
offline=$(dirname "$(realpath ../rules_cc/WORKSPACE)")
archive=$(realpath packaging/*.tar.gz)
cd "$TEST_TMPDIR"
work=$PWD
unset RUNFILES_DIR TEST_TMPDIR

# Each release has a Bazel server and outputs of its own. They share only a cache.
bazel() {
  JAVA_HOME=$toolchain/lib/jvm "$toolchain/bin/bazel-real" --ignore_all_rc_files --max_idle_secs=60 \
    --host_jvm_args=-XX:TieredStopAtLevel=1 --output_user_root="$toolchain/share/bazel" \
    --output_base="${PWD%/examples/bazel}.out" "$@" 2>&1 | tee "$work/log"
}
said() { grep -qE "$1" "$work/log" || { echo "FAILED: the output lacks '$1'" && exit 1; }; }
fails() { ! "$@" || { echo "FAILED: '$*' succeeds" && exit 1; }; }
enter() {
  mkdir "$work/$1"
  tar -xf "$archive" -C "$work/$1" --strip-components=1
  cd "$work/$1/examples/bazel"
}

flags=(--disk_cache="$work/cache" --incompatible_strict_action_env --test_output=errors --noshow_progress)
for name in rules_java_builtin rules_cc remote_coverage_tools; do
  flags+=(--override_repository="$name=$offline")
done
# As on a remote worker, an action sees its declared inputs and the system only.
hermetic=(--experimental_use_hermetic_linux_sandbox --sandbox_add_mount_pair={/bin,/lib,/lib64,/proc,/usr})

echo "With a WORKSPACE file, each action runs on its declared inputs alone."
enter first
bazel test //... --noenable_bzlmod "${flags[@]}" "${hermetic[@]}"
said 'Executed 3 out of 3 tests: 3 tests pass'
bazel shutdown

echo "A second checkout gets every result from the cache."
enter second
bazel test //... --noenable_bzlmod "${flags[@]}" "${hermetic[@]}"
said 'Executed 0 out of 3 tests: 3 tests pass'
said 'processes: [0-9]+ disk cache hit, [0-9]+ internal\.$'

echo "An unexpected verdict fails a test, and an unproved kernel its build. The libraries link."
mkdir more
cat >more/BUILD <<'END'
load("@tileproof//:defs.bzl", "tileproof_check_test", "tileproof_kernel")
tileproof_check_test(name = "wrong", src = "it's a.mlir", tgt = "b.mlir", allow = ["nsz", "reassoc"], function = "add")
tileproof_check_test(name = "right", src = "b.mlir", tgt = "b.mlir", expect = "refuted")
tileproof_kernel(name = "unproved", src = "b.mlir", flags = ["--timeout=1ns"])
cc_test(name = "library", srcs = ["library.cc"], deps = ["@tileproof//cc:tileproof"], copts = ["-std=c++17"])
tileproof_kernel(name = "kernel", src = "multiply.mlir")
cc_test(name = "launcher", srcs = ["multiply.c"], deps = ["@tileproof//cc:runtime"], args = ["$(rootpath :kernel)"], data = [":kernel"])
END
cat >more/library.cc <<'END'
#include "tileproof/tileproof.h"
const char* f = "func.func @f() { return }";
int main() { return static_cast<int>(tileproof::api::Check(f, f).outcome); }
END
cp add.mlir "more/it's a.mlir"
cp add_wrong.mlir more/b.mlir
cp ../c_api/multiply.* more
fails bazel test //more:all --keep_going --noenable_bzlmod "${flags[@]}" --repo_env=CC="$toolchain/bin/clang"
said '@add is refuted'
said 'Expected exit code 1 \(refuted\), but got 0'
said 'step .* is unknown'
said 'library +PASSED'
said 'launcher +PASSED'
said '2 tests pass and 2 fail'
grep -q '<failure message="more/b.mlir:3' bazel-testlogs/more/wrong/test.xml
rm -r more

echo "With bzlmod. Empty modules stand in for those that Bazel itself would download."
mkdir "$work/modules"
cp -R "$(bazel info --noenable_bzlmod install_base | tail -1)/platforms" "$work/modules"
for name in apple_support buildozer platforms protobuf rules_cc rules_java rules_license rules_proto rules_python zlib; do
  [[ -d $work/modules/$name ]] || cp -R "$offline" "$work/modules/$name"
  echo "module(name = '$name')" >"$work/modules/$name/MODULE.bazel"
  flags+=(--override_module="$name=$work/modules/$name")
done
echo "use_repo(use_extension('//host:extension.bzl', 'host_platform'), 'host_platform')" >>"$work/modules/platforms/MODULE.bazel"
bazel test //... --enable_bzlmod --noenable_workspace --registry="file://$work/modules" --lockfile_mode=off "${flags[@]}"
said '3 tests pass'
bazel shutdown
