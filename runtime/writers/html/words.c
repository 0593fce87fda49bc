#include "writers/html/words.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "language/tables.h"

enum { MOST_DECIMALS = 9, LONGEST_AXIS_LABEL = 60 };

/* Those that give it so many significant digits. */
static int decimals_for(double number, int significant)
{
    return number != 0 ? significant - 1 - (int)floor(log10(fabs(number))) : 0;
}

static const char *with_decimals(GpDigits *digits, double number, int decimals)
{
    if (!isfinite(number))
        return "–";
    decimals = decimals < 0 ? 0 : decimals > MOST_DECIMALS ? MOST_DECIMALS : decimals;
    if (fabs(number) < 1e15 && (fabs(number) >= 1e-6 || number == 0))
        return gp_fixed_digits(digits, number, decimals);
    snprintf(digits->text, sizeof digits->text, "%.4g", number);
    return digits->text;
}

const char *gp_readable(GpDigits *digits, double number)
{
    bool is_whole = !isfinite(number) || number == floor(number);
    return with_decimals(digits, number,
                         is_whole               ? 0
                         : fabs(number) >= 0.01 ? 3
                                                : decimals_for(number, 3));
}

const char *gp_brief(GpDigits *digits, double number)
{
    bool is_whole = !isfinite(number) || number == floor(number);
    return with_decimals(digits, number, is_whole ? 0 : decimals_for(number, 3));
}

const char *gp_percent(GpDigits *digits, double share)
{
    double margin = 100 * fmin(fabs(share), fabs(1 - share));
    bool is_near = margin < 0.05 && margin > 1e-6;
    return with_decimals(digits, 100 * share, is_near ? decimals_for(margin, 1) : 1);
}

const char *gp_amount(GpDigits *digits, const GpMeaning *meaning, double value, double half_width)
{
    double shown = meaning->scale * value;
    double least = meaning->scale * half_width;
    bool is_share = *meaning->unit;
    GpDigits bare;
    const char *number =
        isfinite(least) && least > 1e-9 * fabs(shown)
            ? with_decimals(&bare, shown, (int)fmax(decimals_for(least, 2), is_share ? 1 : 3))
        : is_share ? gp_percent(&bare, shown / 100)
                   : gp_readable(&bare, shown);
    stpcpy(stpcpy(digits->text, number), isfinite(shown) ? meaning->unit : "");
    return digits->text;
}

// clang-format off
enum {
#define GP_ON_SECTION(prefix, kind, ...) SECTION_OF_##prefix = GP_SECTION_##kind,
#define GP_ON_END(prefix)
#include "language/figures.def"
};
// clang-format on

static const struct {
    int section;
    const char *key;
} figures[GP_SNA_COUNT] = {
#define GP_ON_SNA(class, key, id, ...) [GP_SNA_##id] = {SECTION_OF_##class, #key},
#include "language/figures.def"
};

/* NULL if the report has no column for the SNA. */
static const GpColumn *column_of(GpSna sna)
{
    const GpLayout *layout = &gp_layouts[figures[sna].section];
    for (size_t i = 0; figures[sna].key && i < layout->column_count; i++)
        if (strcmp(layout->columns[i].key, figures[sna].key) == 0)
            return &layout->columns[i];
    return NULL;
}

/* The entity of an SNA that stands alone, as in QT$LINE, QT3 or QT(LINE); or NULL. */
static const char *lone_entity(GpTexts *texts, const char *expression, GpSna *sna)
{
    size_t length = strcspn(expression, "$(0123456789");
    const char *entity =
        expression + length + (expression[length] == '$' || expression[length] == '(');
    size_t end = strcspn(entity, " +-#*/\\^@<>=&|'(),");
    bool is_lone = end && strcmp(entity + end, expression[length] == '(' ? ")" : "") == 0;
    bool is_sna = is_lone && (gp_find_sna(expression, length, GP_DIALECT_WORLD, sna) ||
                              gp_find_sna(expression, length, GP_DIALECT_H, sna));
    return is_sna && gp_snas[*sna].form == GP_FORM_ENTITY ? gp_keep(texts, "%.*s", (int)end, entity)
                                                          : NULL;
}

static GpMeaning describe_figure(GpTexts *texts, GpSna sna, const char *entity)
{
    const GpColumn *column = column_of(sna);
    const GpSnaInfo *info = &gp_snas[sna];
    const char *key = figures[sna].key;
    /* Only what is gathered over the run reads the same in a table as in a plot. */
    const char *words = column && info->flags & GP_GATHERS ? column->title
                        : key                              ? info->help
                                                           : "value";
    words = gp_keep(texts, "%c%s", toupper(*words), words + 1);
    bool is_share = column && column->type == GP_COLUMN_SHARE;
    bool is_time = key && strstr(key, "time");
    bool is_first = column && column->place == 2;
    return (GpMeaning){.title =
                           gp_keep(texts, "%s, %s %s", words, gp_classes[info->class].noun, entity),
                       .axis = gp_keep(texts, "%s%s", words,
                                       is_share  ? ", %"
                                       : is_time ? ", time units"
                                                 : ""),
                       .unit = is_share ? "%" : "",
                       .scale = is_share ? 0.1 : 1,
                       .standing = !is_first ? GP_STANDS_AFTER
                                   : is_time ? GP_STANDS_AS_WAIT
                                             : GP_STANDS_FIRST};
}

GpMeaning gp_meaning_of(GpTexts *texts, const char *label, const char *expression)
{
    GpSna sna = 0;
    const char *name = label ? label : expression;
    const char *entity = lone_entity(texts, expression, &sna);
    GpMeaning meaning = {name, NULL, strlen(name) <= LONGEST_AXIS_LABEL ? name : "Value",
                         "",   1,    GP_STANDS_AFTER};
    if (entity)
        meaning = describe_figure(texts, sna, entity);
    if (label)
        meaning.title = label;
    meaning.expression = label || entity ? expression : NULL;
    return meaning;
}
