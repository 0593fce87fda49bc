# What the recipes share. parts.sh says what they are given.

CC=$HOST-gcc-posix

# Arguments are for cmake.
build_with_cmake() {
    cmake -B build -G Ninja -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER="$CC" \
        -DCMAKE_C_FLAGS=-O2 -DCMAKE_INSTALL_PREFIX="$PREFIX" "$@"
    ninja -C build install
}

# Runs the configure script named by the first argument.
configure() {
    "$@" --build="$(gcc -dumpmachine)" --host="$HOST" --disable-shared --disable-maintainer-mode \
        --disable-dependency-tracking CC="$CC" CXX="$HOST-g++-posix" CFLAGS=-O2 CXXFLAGS=-O2
}

# Prints the flags that link a program which stands alone, and takes file names in UTF-8.
program_flags() {
    cp "$MANIFEST" manifest
    echo '1 24 "manifest"' | "$HOST-windres" --output-format=coff --output=manifest.o
    echo "-static -s -Wl,$PWD/manifest.o"
}
