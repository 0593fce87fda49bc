. "$RECIPES/common.sh"

configure ./configure --prefix="$PREFIX" --with-gmp="$PARTS/gmp"
make -C src install
rm "$PREFIX"/lib/*.la
