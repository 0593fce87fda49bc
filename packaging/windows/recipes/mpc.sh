. "$RECIPES/common.sh"

configure ./configure --prefix="$PREFIX" --with-gmp="$PARTS/gmp" --with-mpfr="$PARTS/mpfr"
make -C src install
rm "$PREFIX"/lib/*.la
