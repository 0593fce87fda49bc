#!/bin/sh
# cc.sh COMPILER ARGUMENT...: takes off the .exe that MinGW adds to the name of its output.
set -e
for word; do
    [ "$previous" != -o ] || output=$word
    previous=$word
done
"$@"
mv "$output.exe" "$output"
