#!/bin/sh
# bundle-compiler.sh PARTS RUNTIME LIBS...: lays out the C compiler in RUNTIME/cc, with just the
# headers that the runtime's own include, and the libraries that a link with LIBS reads.
set -eu
parts=$1 runtime=$2
shift 2

host=x86_64-w64-mingw32
cc=$host-gcc-posix
root=$runtime/cc
own=$root/lib/gcc/$host/$($cc -dumpversion | sed 's/[^0-9].*//')
debians=$(dirname "$($cc -print-libgcc-file-name)")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

install -D -t "$own" "$parts/gcc/cc1.exe" "$parts/binutils/as.exe" "$parts/binutils/ld.exe"

find "$runtime/include" -name '*.h' -exec grep -h '^#include <' {} + > "$scratch/model.c"
echo 'int main(void) { return 0; }' >> "$scratch/model.c"
$cc -std=c11 -O2 -MD -MF "$scratch/headers" -o "$scratch/model.exe" "$scratch/model.c" "$@" \
    -Wl,--trace > "$scratch/libraries"

for header in $(grep -o '/usr/[^ ]*' "$scratch/headers"); do
    case $header in
    */mingw*/include/* | */$host/include/*) place=$root/mingw/include/${header##*/include/} ;;
    *) place=$own/${header#"$debians"/} ;;
    esac
    install -D -m 644 "$header" "$place"
done

# GCC's own come from its part, and the mathematics from musl's.
libraries=$(grep "^/usr/.*/$host/lib/" "$scratch/libraries" | sort -u)
for library in $libraries "$parts"/gcc/*.[ao] "$parts/musl/libm.a"; do
    $host-objcopy --strip-debug --enable-deterministic-archives "$library" "$own/${library##*/}"
done

# This comes last, since make takes it for the whole.
install -D -t "$root/bin" "$parts/gcc/gcc.exe"
