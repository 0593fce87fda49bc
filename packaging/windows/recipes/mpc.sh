. "$RECIPES/common.sh"

configure ./configure --prefix="$PREFIX" --with-gmp="$PARTS/gmp" --with-mpfr="$PARTS/mpfr"
make -C src install
install -D -m 644 -t "$PREFIX/include" src/mpc.h
rm "$PREFIX"/lib/*.la
