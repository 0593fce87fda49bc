/* Numbers and metrics as the page says them. */
#ifndef GP_WRITERS_HTML_WORDS_H
#define GP_WRITERS_HTML_WORDS_H

#include "results/digits.h"
#include "results/result.h"

/* Each gives a dash for a missing value. */

/* Three decimals, or more for a small number. */
const char *gp_readable(GpDigits *digits, double number);

/* Three digits, or all those before the point. */
const char *gp_brief(GpDigits *digits, double number);

/* A fraction in per cent, with one decimal, or with more where that would say none or all. */
const char *gp_percent(GpDigits *digits, double share);

typedef struct {
    const char *title;      /* its label, or "Mean wait, queue LINE", or else the expression */
    const char *expression; /* NULL if the title is that */
    const char *axis;       /* "Mean wait, in time units" */
    const char *unit;       /* "%", or empty */
    double scale;           /* from its values to those that are shown */
    int standing;           /* among an entity's figures, as below */
} GpMeaning;

enum { GP_STANDS_AS_WAIT, GP_STANDS_FIRST, GP_STANDS_AFTER };

/* A lone SNA gets the words and the unit that a single run's tables have for it. The label may be
 * NULL. */
GpMeaning gp_meaning_of(GpTexts *texts, const char *label, const char *expression);

/* One of its values with its unit, and with decimals enough for two digits of the half-width. */
const char *gp_amount(GpDigits *digits, const GpMeaning *meaning, double value, double half_width);

#endif
