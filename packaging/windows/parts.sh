#!/bin/sh
# parts.sh FOLDER GROUP...: makes the parts of the groups `libraries`, `compiler` and
# `ready_made`, unless they are cached, and puts a link to each part in FOLDER.
#
# A part is made by recipes/NAME.sh, if any, in its unpacked source. The recipe finds the parts
# before it in $PARTS, and fills $PREFIX, whose name has a digest of all that goes into it.
set -eu
here=$(cd "${0%/*}" && pwd)
. "$here/debian.sh"

HOST=x86_64-w64-mingw32
MANIFEST=$here/../../runtime/os/windows/program.manifest

# Comments make no difference to what is built.
digest() {
    {
        echo "${source##*/}"
        dpkg-query --show gcc-mingw-w64-x86-64-posix mingw-w64-x86-64-dev
        grep -hv '^ *#' "$here/recipes/common.sh" "$recipe"
        for input; do
            if [ -f "$input" ]; then cat "$input"; else readlink "$links/$input"; fi
        done
    } | sha256sum | cut -c1-12
}

# The work starts afresh, since an interruption may have left half a file.
build() {
    work=$CACHE/building/$name
    echo "  BUILD   $name for Windows, once; the log is $work/log"
    rm -rf "$work" "$prefix"
    mkdir -p "$work/parts" "$prefix"
    cp -P "$links"/* "$work/parts" 2> /dev/null || true
    if ! (cd "$work" && dpkg-source --no-check --no-copy --extract "$source"/*.dsc source &&
        cd source && env -i PATH="$PATH" HOME="$HOME" HOST=$HOST PREFIX="$prefix" \
            PARTS="$work/parts" RECIPES="$here/recipes" MANIFEST="$MANIFEST" \
            MAKEFLAGS="-j$(nproc)" sh -eux "$recipe") > "$work/log" 2>&1; then
        tail -n 30 "$work/log" >&2
        exit 1
    fi
    cp "$work/source/debian/copyright" "$prefix/copyright"
    find "$prefix" -type f -exec sync {} +
    ln -s "$source" "$prefix/source"
    rm -rf "$work"
}

# part NAME PACKAGE INPUT...: each input is a file or an earlier part. The link to the source is
# made last, and shows that the part is whole.
part() {
    name=$1 source=$(fetch "$2")
    shift 2
    recipe=$here/recipes/$name.sh
    [ -e "$recipe" ] || recipe=/dev/null
    prefix=$CACHE/parts/$name-$(digest "$@")
    [ -L "$prefix/source" ] || build
    ln -sfn "$prefix" "$links/$name"
}

libraries() {
    part musl musl
    part jansson jansson
    part pcre2 pcre2
    part glib glib2.0 pcre2 "$here/recipes/libintl.h"
}

compiler() {
    part gmp gmp
    part mpfr mpfr4 gmp
    part mpc mpclib3 gmp mpfr
    part binutils binutils "$here/recipes/binutils.diff" "$MANIFEST"
    part gcc gcc-12 gmp mpfr mpc "$MANIFEST"
}

installed_source() {
    dpkg-query --show --showformat='${source:Package}=${source:Version}' "$1"
}

# What is shipped as Debian built it. These parts hold only licences, and the link to the source.
ready_made() {
    part mingw "$(installed_source mingw-w64-x86-64-dev)"
    part nsis "$(installed_source nsis)"
}

links=$1
shift
mkdir -p "$links"
open_cache
update_lists
for group; do
    "$group"
done
