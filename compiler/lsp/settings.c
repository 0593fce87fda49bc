#include "lsp/settings.h"

/* Editors have no other way to leave a setting alone than to make it null or empty. */
static const json_t *member(const json_t *object, const char *key)
{
    const json_t *value = json_object_get(object, key);
    bool is_empty = json_is_null(value) || (json_is_string(value) && !json_string_length(value));
    return is_empty ? NULL : value;
}

static bool set_dialect(ParseOptions *parse, const char *name)
{
    if (g_strcmp0(name, "auto") == 0)
        return true;
    if (!name || !gp_find_dialect(name, &parse->dialect))
        return false;
    parse->has_dialect = true;
    return true;
}

static bool set_encoding(Arena *arena, ParseOptions *parse, const char *name)
{
    if (!name || !source_knows_encoding(name))
        return false;
    parse->encoding = arena_printf(arena, "%s", name);
    return true;
}

static bool set_warnings(WarningOptions *warnings, const json_t *words)
{
    bool is_sound = json_is_array(words);
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        is_sound &= word && apply_warning_option(word, warnings, &(GpSpelling){0});
    }
    return is_sound;
}

static bool add_folders(Arena *arena, ParseOptions *parse, const json_t *paths)
{
    LIST(const char) folders = {0};
    for (const char *const *folder = parse->allowed_folders; folder && *folder; folder++)
        LIST_PUSH(arena, folders, *folder);
    for (size_t i = 0; i < json_array_size(paths); i++) {
        const char *path = json_string_value(json_array_get(paths, i));
        if (!path)
            return false;
        LIST_PUSH(arena, folders, arena_printf(arena, "%s", path));
    }
    LIST_PUSH(arena, folders, NULL);
    parse->allowed_folders = folders.items;
    return json_is_array(paths);
}

const char *settings_apply(Arena *arena, Settings *settings, const json_t *object)
{
    ParseOptions *parse = &settings->parse;
    const char *problem = NULL;
    const json_t *value = member(object, "dialect");
    if (value && !set_dialect(parse, json_string_value(value)))
        problem = "'dialect' must be auto, or a dialect that 'gpssc --help' lists";
    value = member(object, "encoding");
    if (value && !set_encoding(arena, parse, json_string_value(value)))
        problem = "'encoding' must be the name of an encoding, such as CP1251";
    value = member(object, "warnings");
    if (value && !set_warnings(&settings->warnings, value))
        problem = "'warnings' must be a list of warning options, such as no-unreachable";
    value = member(object, "allowFolders");
    if (value && !add_folders(arena, parse, value))
        problem = "'allowFolders' must be a list of paths";
    value = member(object, "compat");
    if (json_is_boolean(value))
        parse->compat = json_is_true(value);
    else if (value)
        problem = "'compat' must be true or false";
    return problem;
}
