#include "driver/warnings.h"

#include "driver/failure.h"

bool parse_warning_option(const char *word, WarningOptions *options)
{
    GpSpelling spelling;
    bool is_known = apply_warning_option(word, options, &spelling);
    if (!is_known)
        complain_of_unknown("warning", &spelling);
    return is_known;
}

void print_warning_help(FILE *out, int column)
{
    static const WarningInfo forms[] = {
        {"-Wno-NAME, -WNAME", "turn a warning off, or on again; `all` stands for every one"},
        {"-Werror", "reject a model that draws any warning"},
        {"-Werror=NAME", "reject a model that draws this one"},
        {"-Wno-error=NAME", "except this one from -Werror"}};
    fputs("\nWarning options:\n", out);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        fprintf(out, "  %-*s %s\n", column, forms[i].name, forms[i].help);
    fputs("\nWarnings:\n", out);
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        fprintf(out, "  %-*s %s\n", column, warning_infos[warning].name,
                warning_infos[warning].help);
}
