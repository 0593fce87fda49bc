. "$RECIPES/common.sh"

# Debian leaves out the manual, which configure still expects.
mkdir doc
echo 'all install:' > doc/Makefile.in
configure ./configure --prefix="$PREFIX" --disable-assembly CC_FOR_BUILD=gcc
make
make install
rm "$PREFIX"/lib/*.la
