#include "lsp/request.h"

json_t *request_fail(Request *request, ErrorCode code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    request->code = code;
    request->problem = arena_vprintf(request->arena, format, arguments);
    va_end(arguments);
    return NULL;
}

json_t *json_markdown(const char *text)
{
    return json_pack("{ssso}", "kind", "markdown", "value", json_text(text));
}

void json_append_at(json_t *object, const char *key, json_t *item)
{
    if (!json_object_get(object, key))
        json_object_set_new(object, key, json_array());
    json_array_append_new(json_object_get(object, key), item);
}
