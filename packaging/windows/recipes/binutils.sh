# The assembler and the linker.
. "$RECIPES/common.sh"

patch -p1 < "$RECIPES/binutils.diff"
mkdir build
cd build
configure ../configure --target="$HOST" --prefix=/cc --with-sysroot=/cc --with-lib-path==/lib \
    --disable-nls --disable-werror --disable-plugins --disable-libctf --without-zstd \
    LDFLAGS="$(program_flags)"
make all-gas all-ld MAKEINFO=true
cp gas/as-new.exe "$PREFIX/as.exe"
cp ld/ld-new.exe "$PREFIX/ld.exe"
