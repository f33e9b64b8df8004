#!/usr/bin/env bash
# Runs each `// RUN:` line of a file, with %s for the file and %S for its folder.
#   run_lines.sh FILE TOOL...
set -euo pipefail
file=$1
for tool in "${@:2}"; do PATH=$PWD/$(dirname "$tool"):$PATH; done

commands=$(sed -n 's|^// RUN: ||p' "$file")
[[ -n $commands ]] || {
  echo "$file has no RUN line" >&2
  exit 1
}
commands=${commands//%s/$file}
bash -euxo pipefail -c "${commands//%S/$(dirname "$file")}"
