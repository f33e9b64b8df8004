#!/usr/bin/env bash
# run.sh [--device=hip|cuda|sim] [--logs=FOLDER] [tests] [sanitizer] [benchmark]
#
# Runs the named parts, or all three, on a GPU of the bundle's target, and prints
# a summary. Exits 1 if a result is wrong or a part ran out of time.
set -uo pipefail

root=$(dirname "$(realpath "$0")")
device=hip
[[ $(<"$root/target") == sm_* ]] && device=cuda
logs=$root/logs
parts=()
for word; do
  case $word in
    --device=hip | --device=cuda | --device=sim) device=${word#*=} ;;
    --logs=?*) logs=$(realpath -m -- "${word#*=}") ;;
    tests | sanitizer | benchmark) parts+=("$word") ;;
    *) sed -n '2s/#/usage:/p' "$0" >&2 && exit 2 ;;
  esac
done
((${#parts[@]} > 0)) || parts=(tests sanitizer benchmark)
mkdir -p "$logs" && cd "$root" || exit 2
PATH=$PATH:/usr/local/cuda/bin
launches=(launches/*.json)
summary=()
code=0

# within SECONDS COMMAND...: on a GPU, the limits add up to under ten minutes.
within() {
  local seconds=$1
  [[ $device == sim ]] && seconds=0
  timeout --kill-after=2 "$seconds" "${@:2}"
}

# replay SECONDS [WRAPPER...]: runs all launches, several processes at a time.
replay() {
  printf '%s\0' "${launches[@]}" |
    within "$1" xargs -0 -n 32 -P "$(($(nproc) < 8 ? $(nproc) : 8))" "${@:2}" bin/replay "$device"
}

# conclude NAME STATUS LOG
conclude() {
  local passed remark=
  passed=$(grep '^ok ' "$3" | sort -u | wc -l)
  (($2 == 0 && passed == ${#launches[@]})) || { code=1 && remark=": FAILED, see $3"; }
  (($2 == 124)) && remark=": OUT OF TIME"
  summary+=("$1: $passed of ${#launches[@]} launches right$remark")
}

tests() {
  local log=$logs/tests.log status
  replay 70 >"$log" 2>&1
  status=$?
  # A fault spoils a GPU for the rest of its process, so each failure runs again alone.
  sed -n 's/^FAILED \([^:]*\):.*/\1/p' "$log" >"$logs/failed.txt"
  within 30 xargs -r -n 1 -P 8 bin/replay "$device" <"$logs/failed.txt" 2>&1 |
    tee -a "$log" | grep '^FAILED' | sed -n 1,10p
  conclude "tests $(grep -m 1 '^on ' "$log" || echo 'on no device')" "$status" "$log"
}

sanitizer() {
  if [[ $device != cuda ]] || ! command -v compute-sanitizer >/dev/null; then
    summary+=("compute-sanitizer: not run, as it needs to be installed and --device=cuda")
    return
  fi
  local tool
  for tool in memcheck racecheck synccheck; do
    replay 60 compute-sanitizer --tool "$tool" --error-exitcode 1 >"$logs/$tool.log" 2>&1
    conclude "$tool" $? "$logs/$tool.log"
  done
}

# The system's, the toolkit's, or the one that came with PyTorch.
find_cublas() {
  {
    /sbin/ldconfig -p | awk '$1 ~ /^libcublas\.so\./ { print $NF }'
    compgen -G '/usr/local/cuda/lib64/libcublas.so.*'
    python3 -c 'import nvidia; print(*nvidia.__path__, sep="\n")' |
      xargs -r -d '\n' -I {} find {} -name 'libcublas.so.*'
  } 2>/dev/null | sed 1q
}

benchmark() {
  local rows=$logs/benchmark.tsv log=$logs/benchmark.log end=$((SECONDS + 140)) cublas='' name
  [[ $device == cuda ]] && cublas=$(find_cublas)
  while read -r name _; do
    echo "$name, with ${cublas:-no cuBLAS}" >&2
    within $((end > SECONDS ? end - SECONDS : 1)) \
      bin/benchmark "$device" "benchmarks/$name.tpkg" ${cublas:+"$cublas"} | sed "s/^/$name\t/" ||
      { code=1 && summary+=("benchmark $name: FAILED, see $log"); }
  done <shapes.txt >"$rows" 2>"$log"
  if [[ $device != sim ]]; then
    within 140 python3 peers.py shapes.txt >>"$rows" 2>>"$log" ||
      summary+=("PyTorch and Triton: not all were timed, see $log")
  fi
  summary+=("$(awk -f table.awk "$rows")")
}

for part in "${parts[@]}"; do
  echo "Running the $part"
  case $part in
    tests) tests ;;
    sanitizer) sanitizer ;;
    benchmark) benchmark ;;
  esac
done
printf '%s\n' "" "${summary[@]}"
exit $code
