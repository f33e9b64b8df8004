#!/usr/bin/env bash
# The action of relocatable.bzl.
#   gather.sh PATCHELF STRIP FOLDER [FILE PATH_IN_FOLDER]...
set -euo pipefail
patchelf=$1 strip=$2 folder=$3
shift 3
toolchain=$(dirname "$(realpath "$strip")")/../lib
private=$folder/lib/tileproof

# A program that links one of our libraries loads its own libstdc++ first, which
# may be too old for ours. So ours has another name.
private_name() { echo "${1/#libstdc++/libstdc++-tileproof}"; }

# The toolchain's libraries look for one another in their own folder already.
# What it does not have is glibc's.
gather_libraries() {
  local name library
  for name in $("$patchelf" --print-needed "$1"); do
    [[ -e $toolchain/$name ]] || continue
    library=$private/$(private_name "$name")
    [[ ${library##*/} == "$name" ]] || "$patchelf" --replace-needed "$name" "${library##*/}" "$1"
    [[ -e $library ]] && continue
    "$strip" --strip-unneeded -o "$library" "$toolchain/$name"
    [[ ${library##*/} == "$name" ]] || "$patchelf" --set-soname "${library##*/}" "$library"
    gather_libraries "$library"
  done
}

mkdir -p "$private"
while (($# > 0)); do
  file=$1 copy=$folder/$2
  shift 2
  mkdir -p "$(dirname "$copy")"
  if cmp -s -n 4 "$file" <(printf '\x7fELF'); then
    "$strip" --strip-unneeded -o "$copy" "$file"
    chmod u+w "$copy"
    # An RPATH, unlike a RUNPATH, comes before the user's LD_LIBRARY_PATH.
    "$patchelf" --force-rpath --set-rpath \
      "\$ORIGIN/$(realpath -m --relative-to="$(dirname "$copy")" "$private")" "$copy"
    gather_libraries "$copy"
  else
    cp "$file" "$copy"
  fi
done
