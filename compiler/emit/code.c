/* Putting C together: expressions, statements and functions. */
#include <math.h>
#include <string.h>

#include "emit/emitter.h"

enum { MAX_DEPTH = 24, MAX_INDENT = 12, MAX_INLINED_LENGTH = 500 };

static const struct {
    const char *declarator, *prefix, *member;
} c_types[] = {[C_INTEGER] = {"double ", "whole", "number"},
               [C_REAL] = {"double ", "real", "number"},
               [C_VALUE] = {"GpValue ", "value", "value"},
               [C_POINTER] = {"void *", "pointer", "pointer"},
               [C_INT] = {"int ", "index", "index"}};

const char *new_temporary(Emitter *e, CType type)
{
    Function *function = e->function;
    if (!function->is_scripted)
        return arena_printf(e->arena, "%s%d", c_types[type].prefix, ++function->temporaries[type]);
    int number = function->registers++;
    function->most_registers = MAX(function->most_registers, function->registers);
    return arena_printf(e->arena, "r[%d].%s", number, c_types[type].member);
}

const char *local_variable(Emitter *e, const Symbol *local)
{
    if (!e->function->is_scripted)
        return identifier(e, "local", local);
    return arena_printf(e->arena, "r[%d].%s", local->index + 1, local->array ? "pointer" : "value");
}

static char *assignment(Emitter *e, const char *temporary, Code value)
{
    return arena_printf(e->arena, "%s = %s%s", temporary, value.type == C_POINTER ? "(void *)" : "",
                        value.text);
}

static void hoist(Emitter *e, Code *value)
{
    const char *temporary = new_temporary(e, value->type);
    LIST_PUSH(e->arena, value->steps, assignment(e, temporary, *value));
    value->text = temporary;
    value->depth = 0;
}

static Code fill(Emitter *e, CType type, bool has_effect, const char *template, Code *arguments)
{
    int count = 0;
    int last_effect = -1;
    for (const char *hole = template; (hole = strchr(hole, '$')); hole++, count++)
        if (arguments[count].has_effect)
            last_effect = count;

    Code result = {.type = type, .has_effect = has_effect || last_effect >= 0};
    g_autoptr(GString) text = g_string_new(NULL);
    for (int i = 0; i < count; i++) {
        Code *argument = &arguments[i];
        bool must_precede = argument->has_effect && i < last_effect && argument->depth > 0;
        if (must_precede || argument->depth >= MAX_DEPTH)
            hoist(e, argument);
        if (!result.steps.count)
            result.steps = argument->steps;
        else
            FOR_EACH (char, step, argument->steps)
                LIST_PUSH(e->arena, result.steps, step);
        size_t length = strcspn(template, "$");
        g_string_append(g_string_append_len(text, template, (gssize)length), argument->text);
        template += length + 1;
        result.depth = MAX(result.depth, argument->depth);
    }
    result.depth++;
    result.text = arena_printf(e->arena, "%s%s", text->str, template);
    return result;
}

/* Fills in # and @, and gathers the Code for each $. */
static const char *read_template(Emitter *e, const char *template, va_list arguments, GArray *codes)
{
    g_autoptr(GString) text = g_string_new(NULL);
    for (; *template; template ++) {
        if (*template == '#') {
            g_string_append_printf(text, "%d", va_arg(arguments, int));
        } else if (*template == '@') {
            g_string_append(text, va_arg(arguments, const char *));
        } else {
            g_string_append_c(text, *template);
            if (*template == '$')
                g_array_append_vals(codes, (Code[]){va_arg(arguments, Code)}, 1);
        }
    }
    return arena_copy(e->arena, text->str, text->len);
}

Code code_from(Emitter *e, CType type, const char *template, Code *arguments)
{
    return fill(e, type, true, template, arguments);
}

static Code fill_from_list(Emitter *e, CType type, bool has_effect, const char *template,
                           va_list arguments)
{
    g_autoptr(GArray) codes = g_array_new(FALSE, FALSE, sizeof(Code));
    template = read_template(e, template, arguments, codes);
    return fill(e, type, has_effect, template, (Code *)(void *)codes->data);
}

Code code(Emitter *e, CType type, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    Code result = fill_from_list(e, type, true, template, arguments);
    va_end(arguments);
    return result;
}

Code pure(Emitter *e, CType type, const char *template, ...)
{
    va_list arguments;
    va_start(arguments, template);
    Code result = fill_from_list(e, type, false, template, arguments);
    va_end(arguments);
    return result;
}

const char *holes(Emitter *e, int count)
{
    char *text = arena_alloc(e->arena, 3 * (size_t)count + 1);
    for (char *end = text; count > 0; count--)
        end = g_stpcpy(end, count > 1 ? "$, " : "$");
    return text;
}

/* The shorter text that reads back as the same double. */
Code number_code(Emitter *e, double number, bool is_integer)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];
    if (g_ascii_strtod(g_ascii_formatd(text, sizeof text, "%.15g", number), NULL) != number)
        g_ascii_dtostr(text, sizeof text, number);
    const char *point = strpbrk(text, ".e") ? "" : ".";
    const char *literal =
        isinf(number) ? "__builtin_inf()" : arena_printf(e->arena, "%s%s", text, point);
    return (Code){.type = is_integer ? C_INTEGER : C_REAL, .text = constant(e, REAL, literal)};
}

Code as_number(Emitter *e, Code value)
{
    if (value.type == C_VALUE && has_trait(e, GP_COMPUTES_WITH_LINES))
        value = code(e, C_VALUE, "gp_numeric(sim, $)", value);
    return value.type == C_VALUE ? pure(e, C_REAL, "$.number", value) : value;
}

Code as_value(Emitter *e, Code number)
{
    if (number.type == C_VALUE)
        return number;
    return pure(e, C_VALUE, number.type == C_REAL ? "gp_real($)" : "gp_integer($)", number);
}

CType c_type_of(GpType type)
{
    return type == GP_TYPE_INTEGER ? C_INTEGER : type == GP_TYPE_REAL ? C_REAL : C_VALUE;
}

Code as_known(Emitter *e, Code value, GpType type)
{
    return c_type_of(type) == C_VALUE ? value : pure(e, c_type_of(type), "$.number", value);
}

Code as_string(Emitter *e, Code value)
{
    return code(e, C_POINTER, "gp_as_string(sim, $)", as_value(e, value));
}

Code held(Emitter *e, Code value)
{
    hoist(e, &value);
    return value;
}

Code kept_steady(Emitter *e, Code value)
{
    g_autoptr(GString) whole = g_string_new(NULL);
    FOR_EACH (char, step, value.steps)
        g_string_append_printf(whole, "%s, ", step);
    value.text = arena_printf(e->arena, "%s%s", whole->str, value.text);
    value.steps.count = 0;
    value.depth = 0;
    return code(e, value.type, "GP_STEADY(sim, @, @, $)", whole_constant(e, e->steady_count++),
                c_types[value.type].member, value);
}

/* In a script, a step has a line of its own, unless it stands within a statement. */
static bool may_end_line(const Function *function)
{
    const GString *body = function->body;
    return function->is_scripted &&
           (!function->is_mid_line || g_str_has_suffix(body->str + body->len - 2, "; "));
}

static void write_steps(Emitter *e, Code *value)
{
    FOR_EACH (char, step, value->steps)
        say(e, may_end_line(e->function) ? "@;\n" : "@; ", step);
    value->steps.count = 0;
}

Code keep(Emitter *e, Code value)
{
    hoist(e, &value);
    write_steps(e, &value);
    return (Code){.type = value.type, .text = value.text};
}

/* Nothing of the text can end the literal, form a trigraph, or be taken for a template's hole. */
const char *c_string(Emitter *e, const char *text)
{
    g_autoptr(GString) literal = g_string_new("\"");
    for (; *text; text++) {
        if (g_ascii_isprint(*text) && !strchr("\"\\?$", *text))
            g_string_append_c(literal, *text);
        else
            g_string_append_printf(literal, "\\%03o", (unsigned char)*text);
    }
    return arena_printf(e->arena, "%s\"", literal->str);
}

static void write_text(Function *function, const char *text, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (!function->is_mid_line && text[i] != '#')
            g_string_append_printf(function->body, "%*s", 4 * MIN(function->indent, MAX_INDENT),
                                   "");
        if (text[i] == '\n' && g_str_has_suffix(function->body->str + function->body->len - 1, " "))
            g_string_truncate(function->body, function->body->len - 1);
        g_string_append_c(function->body, text[i]);
        function->is_mid_line = text[i] != '\n';
    }
}

static void write_code(Function *function, Code value)
{
    size_t before = function->body->len;
    FOR_EACH (char, step, value.steps) {
        write_text(function, step_index ? ", " : "(", step_index ? 2 : 1);
        write_text(function, step, strlen(step));
    }
    write_text(function, ", ", value.steps.count ? 2 : 0);
    write_text(function, value.text, strlen(value.text));
    write_text(function, ")", value.steps.count ? 1 : 0);
    function->code_length += function->body->len - before;
}

void say(Emitter *e, const char *template, ...)
{
    g_autoptr(GArray) codes = g_array_new(FALSE, FALSE, sizeof(Code));
    va_list arguments;
    va_start(arguments, template);
    template = read_template(e, template, arguments, codes);
    va_end(arguments);
    for (guint i = 0; i < codes->len; i++) {
        size_t length = strcspn(template, "$");
        Code *value = &g_array_index(codes, Code, i);
        const char *last_end = g_strrstr_len(template, (gssize)length, "; ");
        size_t whole = last_end ? (size_t)(last_end + 2 - template) : 0;
        write_text(e->function, template, whole);
        if (may_end_line(e->function))
            write_steps(e, value);
        write_text(e->function, template + whole, length - whole);
        write_code(e->function, *value);
        template += length + 1;
    }
    write_text(e->function, template, strlen(template));
}

void end_line(Emitter *e)
{
    if (e->function->is_mid_line)
        say(e, "\n");
}

void begin_function(Emitter *e, Function *function, const char *xact)
{
    *function =
        (Function){.body = g_string_new(NULL), .indent = 1, .xact = xact, .outer = e->function};
    e->function = function;
}

void end_function(Emitter *e, const char *heading)
{
    Function *function = e->function;
    end_line(e);
    g_string_append_printf(e->functions, "\n%s\n{\n", heading);
    for (CType type = 0; type < C_TYPE_COUNT; type++)
        for (int i = 1; i <= function->temporaries[type]; i++)
            g_string_append_printf(e->functions, "    %s%s%d;\n", c_types[type].declarator,
                                   c_types[type].prefix, i);
    if (function->collects)
        g_string_append(e->functions, "    GpStringMark mark = gp_string_mark(sim);\n");
    g_string_append_printf(e->functions, "%s}\n", function->body->str);
    g_string_free(function->body, TRUE);
    e->function = function->outer;
}

const char *end_text(Emitter *e)
{
    Function *function = e->function;
    end_line(e);
    e->function = function->outer;
    return arena_adopt(e->arena, g_string_free(function->body, FALSE), g_free);
}

void end_callable(Emitter *e, CodeFacts facts, const char *declarator, const char *name)
{
    const Function *function = e->function;
    bool is_inlined = (!facts.calls_model || facts.is_shallow) && !e->facts->pauses_everywhere &&
                      function->code_length <= MAX_INLINED_LENGTH;
    const char *heading =
        arena_printf(e->arena, "%s %s%s", is_inlined ? "GP_INLINE" : "static inline",
                     c_types[c_type_of(facts.result.type)].declarator, declarator);
    g_string_append_printf(e->declarations, "%s;\n", heading);
    if (facts.calls_model && name)
        g_string_prepend(function->body, arena_printf(e->arena, "    gp_check_stack(sim, %s);\n",
                                                      c_string(e, name)));
    end_function(e, heading);
}
