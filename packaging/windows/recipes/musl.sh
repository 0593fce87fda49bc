# Only its mathematics, in place of MinGW's empty libm.a. MinGW's own functions use the x87 and take
# up to ten times as long, and those that it leaves to Windows differ from one version to the next.
. "$RECIPES/common.sh"

functions='acos asin asinh atan cos erf exp hypot lgamma_r log log10 log1p log2 pow sin tan'
helpers='__cos __math_divzero __math_invalid __math_oflow __math_uflow __math_xflow __rem_pio2
    __rem_pio2_large __sin __tan exp_data log2_data log_data pow_data'

# MinGW's headers serve, with empty ones for those that it lacks.
mkdir build
cd build
touch endian.h features.h fp_arch.h
for name in $functions $helpers; do
    $CC -std=c99 -O2 -ffp-contract=off -fno-builtin -I. -iquote ../src/internal -Dhidden= \
        '-Dweak_alias(old, new)=' -D_CRTIMP= -c "../src/math/$name.c"
done
$HOST-ar qcsD "$PREFIX/libm.a" ./*.o

{
    printf '\nIts mathematical functions are those of musl.\n\n'
    sed -n '/^Copyright .* Rich Felker/,/^SOFTWARE OR THE USE/p' ../COPYRIGHT
    printf '\nSome of them also carry these notices.\n\n'
    sed -n 's/^ \* \(Copyright .* Arm Limited.*\)/\1\n/p' ../src/math/exp.c
    sed -n '/Sun Microsystems/,/is preserved/s/^ \* *//p' ../src/math/sin.c
} > "$PREFIX/NOTICE"
