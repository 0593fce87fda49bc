# The driver, the C compiler proper and libgcc. Debian's cross-compiler is of the same release, and
# so can compile libgcc and lend its headers. With the system's root in the prefix, the driver
# looks for everything beside itself.
. "$RECIPES/common.sh"

# Most of the files are tests.
unused='--exclude=*/gcc/testsuite/* --exclude=*/libstdc++-v3/testsuite/* --exclude=*/libgo/*'
mkdir src build
tar --extract --file gcc-*.tar.xz --strip-components=1 --directory=src $unused
for name in git-updates gcc-gfdl-build; do
    filterdiff $unused "debian/patches/$name.diff" | patch -p1
done

cd build
configure ../src/configure --target="$HOST" --prefix=/cc --libexecdir=/cc/lib --with-sysroot=/cc \
    --with-gcc-major-version-only --with-tune=generic \
    --enable-languages=c --enable-threads=posix --enable-checking=release --disable-lto \
    --disable-plugin --disable-analyzer --disable-multilib --disable-nls --disable-win32-registry \
    --disable-gcov --disable-decimal-float --without-isl --without-zstd \
    --with-gmp="$PARTS/gmp" --with-mpfr="$PARTS/mpfr" --with-mpc="$PARTS/mpc" \
    CFLAGS_FOR_BUILD=-O1 CXXFLAGS_FOR_BUILD=-O1 LDFLAGS="$(program_flags)" \
    CC_FOR_TARGET="$CC" GCC_FOR_TARGET="$CC" CFLAGS_FOR_TARGET='-O2 -g0'

# libgcc would take its choice of decimal floats from Debian's compiler.
export libgcc_cv_dfp=no
mkdir -p gcc/include
make all-target-libgcc TARGET-gcc='cc1.exe xgcc.exe libgcc.mvars tconfig.h' MAKEINFO=true
cp gcc/xgcc.exe "$PREFIX/gcc.exe"
cp gcc/cc1.exe "$HOST/libgcc/libgcc.a" "$HOST"/libgcc/crt[be]*.o "$PREFIX"
