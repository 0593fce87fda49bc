# Only libglib is built. libffi and zlib serve GObject and GIO, which gpssc does not use.
. "$RECIPES/common.sh"

cp "$RECIPES/libintl.h" .
sed -i -E -e "s/^(libffi_dep|libz_dep) = .*/\1 = declare_dependency()/" \
    -e "s/subproject\('proxy-libintl'\).*/declare_dependency()/" meson.build

cat > cross.ini << END
[binaries]
c = '$CC'
cpp = '$HOST-g++-posix'
ar = '$HOST-ar'
windres = '$HOST-windres'
pkgconfig = 'pkg-config'
[host_machine]
system = 'windows'
cpu_family = 'x86_64'
cpu = 'x86_64'
endian = 'little'
END

PKG_CONFIG_LIBDIR=$PARTS/pcre2/lib/pkgconfig meson setup build --cross-file=cross.ini \
    --prefix="$PREFIX" --libdir=lib --default-library=static --buildtype=plain -Doptimization=2 \
    --wrap-mode=nodownload -Dnls=disabled -Dtests=false -Dglib_debug=disabled
ninja -C build glib/libglib-2.0.a

headers=$PREFIX/include/glib-2.0
install -D -m 644 -t "$headers" glib/glib.h
install -D -m 644 -t "$headers/glib" glib/*.h
install -D -m 644 -t "$headers/glib/deprecated" glib/deprecated/*.h
install -D -m 644 -t "$PREFIX/lib/glib-2.0/include" build/glib/glibconfig.h
install -D -m 644 -t "$PREFIX/lib" build/glib/libglib-2.0.a
install -D -m 644 -t "$PREFIX/lib/pkgconfig" build/meson-private/glib-2.0.pc
