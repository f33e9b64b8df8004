#!/usr/bin/env bash
# Fuzzes each parser for so many seconds of processor time.
#   tools/bazel run //e2e_tests/parser_fuzzers:fuzz -- SECONDS [npy|package|log|flags]...
# SEED fixes the random choices. A finding is left in the current folder, and
# the fuzzer's own program runs it again.
set -euo pipefail
here=e2e_tests/parser_fuzzers
seconds=${1:?usage: fuzz SECONDS [PARSER...]}
shift
(($# > 0)) || set -- npy package log flags
findings=${BUILD_WORKING_DIRECTORY:-${TEST_UNDECLARED_OUTPUTS_DIR:-.}}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for parser in "$@"; do
  case $parser in
    npy) seeds=(runtime/testdata/*.npy) longest=512 ;;
    package) seeds=("$here"/seeds/package/* e2e_tests/testdata/format_2.tpkg) longest=8192 ;;
    log) seeds=("$here"/seeds/log/*) longest=4096 ;;
    flags) seeds=("$here"/seeds/flags/*) longest=512 ;;
    *) echo "there is no parser '$parser'" >&2 && exit 2 ;;
  esac
  mkdir "$work/$parser"
  cp "${seeds[@]}" "$work/$parser"
  if ! (
    ulimit -S -t "$seconds"
    exec "$here/${parser}_fuzzer" "$work/$parser" -seed="${SEED:-0}" -max_len="$longest" \
      -timeout=60 -print_funcs=0 -print_final_stats=1 -artifact_prefix="$findings/$parser-"
  ) >"$work/output" 2>&1; then
    grep -av '^#[0-9]' "$work/output" >&2
    exit 1
  fi
  runs=$(sed -n 's/^stat::number_of_executed_units: *//p' "$work/output")
  edges=$(grep -ao 'cov: [0-9]*' "$work/output" | tail -n 1 | cut -d' ' -f2)
  echo "$parser: no finding in $seconds s; $runs inputs, $edges edges"
done
