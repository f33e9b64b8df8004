#!/usr/bin/env bash
# Makes the folder that runs the end-to-end suite and the benchmark on another
# machine. See docs/gpu-bundle.md.
set -euo pipefail

if (($# != 2)); then
  echo "usage: tools/bazel run //e2e_tests/bundle:make -- TARGET NEW_FOLDER" >&2
  exit 2
fi
target=$1
here=e2e_tests/bundle
folder=$(cd "${BUILD_WORKING_DIRECTORY:-.}" && realpath -m -- "$2")
if [[ -e $folder ]]; then
  echo "$folder: error: it exists already" >&2
  exit 2
fi
scratch=$(mktemp -d "$folder.XXXXXX")
trap 'rm -rf "$scratch"' EXIT
bundle=$scratch/bundle

cp -RL --no-preserve=mode $here/programs "$bundle"
chmod +x "$bundle"/bin/* "$bundle/run.sh"
echo "$target" >"$bundle/target"
if [[ $target == sm_* ]]; then
  rm "$bundle/lib/tileproof/libtileproof_sim.so"
else
  rm "$bundle/lib/tileproof/libtileproof_sim_cuda.so"
fi

echo "Compiling the benchmark for $target"
mkdir "$bundle/benchmarks"
while read -r name type op a b r; do
  template=product
  [[ $op == conv* ]] && template=convolution
  program=$bundle/benchmarks/$name
  sed "s/@TYPE@/$type/g; s/@OP@/$op/; s/@A@/$a/; s/@B@/$b/; s/@R@/$r/; s/@N@/${r##*x}/" \
    $here/$template.mlir.in >"$program.mlir"
  tools/tileproof compile "$program.mlir" --target="$target" -o "$program.tpkg" >"$scratch/log" ||
    { cat "$scratch/log" && exit 1; }
done <$here/shapes.txt

echo "Recording the end-to-end tests"
TILEPROOF_TEST_TARGET=$target TILEPROOF_TEST_RECORD=$bundle e2e_tests/kernels_test --gtest_brief=1

mv "$bundle" "$folder"
echo "$folder: $(find "$folder/launches" -type f | wc -l) launches, $(du -sm "$folder" | cut -f1) MiB"
