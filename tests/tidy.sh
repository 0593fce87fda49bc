#!/bin/sh
# tidy.sh FILE FLAG...: checks clang's warnings, and then runs clang-tidy, unless that has passed
# exactly the same input before.
#
# Its analyser takes a third of the time of continuous integration. So each pass is remembered, as
# an empty file that is named by a digest of all that the verdict depends on.
set -eu
file=$1
shift

passes=${XDG_CACHE_HOME:-$HOME/.cache}/gpssc-tidy
inputs=$(clang "$@" -O2 -Werror -fsyntax-only -MD -MF - -MT '' "$file")
inputs=$(echo "$inputs" | tr -d ':\\')
digests=$(sha256sum "$0" .clang-tidy "$(command -v clang-tidy)" $inputs)
pass=$passes/$(printf '%s\n' "$@" "$digests" | sha256sum | cut -d' ' -f1)

[ ! -e "$pass" ] || exit 0
clang-tidy --quiet "$file" -- "$@" -fno-caret-diagnostics
mkdir -p "$passes"
touch "$pass"
