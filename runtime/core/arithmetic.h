/* The operators that C does not have as GPSS wants them. */
#ifndef GP_CORE_ARITHMETIC_H
#define GP_CORE_ARITHMETIC_H

#include "core/datum.h"
#include "core/sim.h"

#define GP_MAX_WHOLE 0x1p53 /* up to here, every integer is exact */

/* Toward zero. What is out of range gives a number that is out of any table's range. */
GP_INLINE int64_t gp_index_of(double number)
{
#ifdef __x86_64__
    typedef double Pair __attribute__((vector_size(16)));
    return __builtin_ia32_cvttsd2si64((Pair){number, number});
#else
    return __builtin_fabs(number) < GP_MAX_WHOLE ? (int64_t)number : INT64_MIN;
#endif
}

GP_INLINE double gp_truncate(double number)
{
    return __builtin_fabs(number) < GP_MAX_WHOLE ? (double)(int64_t)number : number;
}

/* A value times a function. Where the fraction will be dropped, 100 * .29 must not fall short of 29
 * as it does in binary. */
GP_INLINE double gp_modified(const GpSim *sim, double value, double factor)
{
    return (gp_has(sim, GP_WHOLE_NUMBERS) ? value * (1 + 0x1p-44) : value) * factor;
}

/* For counts, priorities and the numbers of things. */
GP_INLINE int64_t gp_whole(GpSim *sim, double number)
{
    if (GP_UNLIKELY(!(__builtin_fabs(number) <= GP_MAX_WHOLE)))
        gp_stop(sim, "%g is too large for a whole number", number);
    return (int64_t)number;
}

GP_INLINE double gp_finite(GpSim *sim, double number)
{
    if (GP_UNLIKELY(!__builtin_isfinite(number)))
        gp_stop(sim, "the result is too large for a real number, or has no real value");
    return number;
}

GP_INLINE double gp_number(GpSim *sim, GpValue value, const char *what)
{
    if (GP_UNLIKELY(value.tag == GP_UNSPECIFIED))
        gp_stop(sim, "%s is used before it has a value", what);
    return value.number;
}

GP_INLINE GpValue gp_specified(GpSim *sim, GpValue value, const char *what)
{
    gp_number(sim, value, what);
    return value;
}

GP_INLINE double gp_divide_by_zero(GpSim *sim)
{
    sim->has_divided_by_zero = true;
    if (!gp_has(sim, GP_HAS_DEFAULTS))
        gp_stop(sim, "division by zero");
    return 0;
}

GP_INLINE double gp_divide(GpSim *sim, double left, double right)
{
    return GP_LIKELY(right != 0) ? left / right : gp_divide_by_zero(sim);
}

GP_INLINE double gp_quotient(GpSim *sim, double left, double right)
{
    return gp_truncate(gp_divide(sim, gp_truncate(left), gp_truncate(right)));
}

GP_INLINE double gp_remainder(GpSim *sim, double left, double right)
{
    int64_t modulus = gp_whole(sim, right);
    if (GP_UNLIKELY(modulus <= 0) && !gp_has(sim, GP_HAS_DEFAULTS))
        gp_stop(sim, "the modulus of @ must be positive, not %g", right);
    return modulus ? (double)(gp_whole(sim, left) % modulus) : 0;
}

GP_INLINE double gp_power(GpSim *sim, double base, double exponent)
{
    return gp_finite(sim, exponent == 2 ? base * base : __builtin_pow(base, exponent));
}

GP_INLINE GpValue gp_sum(GpValue left, GpValue right)
{
    return gp_mixed(left.number + right.number, left, right);
}

GP_INLINE GpValue gp_difference(GpValue left, GpValue right)
{
    return gp_mixed(left.number - right.number, left, right);
}

GP_INLINE GpValue gp_product(GpValue left, GpValue right)
{
    return gp_mixed(left.number * right.number, left, right);
}

/* GPSS/H's division. */
GP_INLINE GpValue gp_typed_ratio(GpSim *sim, GpValue left, GpValue right)
{
    GpValue ratio = gp_mixed(gp_divide(sim, left.number, right.number), left, right);
    return ratio.tag == GP_INTEGER ? gp_integer(gp_truncate(ratio.number)) : ratio;
}

GP_INLINE bool gp_relates(double left, GpRelation relation, double right)
{
    switch (relation) {
    case GP_NE:
        return left != right;
    case GP_G:
        return left > right;
    case GP_GE:
        return left >= right;
    case GP_L:
        return left < right;
    case GP_LE:
        return left <= right;
    default:
        return left == right;
    }
}

/* A statistic with no observations reads as 0. */
GP_INLINE double gp_ratio(double total, double count)
{
    return count > 0 ? total / count : 0;
}

GP_COLD double gp_wrap(GpSim *sim, double number, int bits);

/* What a cell of the given type keeps of a value. */
GP_INLINE GpValue gp_fit(GpSim *sim, GpValue value, GpFamily family)
{
    gp_finite(sim, value.number);
    if (family == GP_FLOAT)
        return gp_real(value.number);
    if (family == GP_PLAIN && !gp_has(sim, GP_WHOLE_NUMBERS | GP_HAS_DEFAULTS))
        return value;
    double whole = gp_truncate(value.number);
    int bits = family == GP_BYTE ? 8 : family == GP_HALF ? 16 : 32;
    double limit = (double)((int64_t)1 << (bits - 1));
    if (family != GP_PLAIN && GP_UNLIKELY(whole >= limit || whole < -limit))
        whole = gp_wrap(sim, whole, bits);
    return gp_integer(whole);
}

/* `sign` is '+', '-', or 0 to replace. */
GP_INLINE void gp_update(GpSim *sim, GpValue *cell, char sign, GpValue value, GpFamily family)
{
    if (sign) {
        gp_numeric(sim, *cell);
        gp_numeric(sim, value);
        value = sign == '+' ? gp_sum(*cell, value) : gp_difference(*cell, value);
    }
    *cell = gp_fit(sim, value, family);
}

#endif
