#include "ui/core/request.h"

const RequestInfo REQUESTS[REQUEST_COUNT] = {
#define GROUP(title)
#define REQUEST(id, name, keys, handler, help) [REQUEST_##id] = {name, keys, handler, help},
#include "ui/core/requests.def"
#undef REQUEST
#undef GROUP
};

Request request_named(const char *name)
{
    for (Request request = REQUEST_NONE + 1; request < REQUEST_COUNT; request++) {
        if (g_str_equal(REQUESTS[request].name, name))
            return request;
    }
    return REQUEST_NONE;
}

typedef struct {
    Key key;
    Request request;
} Binding;

Keymap *keymap_new(void)
{
    Keymap *const keymap = g_array_new(FALSE, FALSE, sizeof(Binding));
    for (Request request = REQUEST_NONE + 1; request < REQUEST_COUNT; request++) {
        g_auto(GStrv) names = g_strsplit(REQUESTS[request].keys, " ", 0);
        for (char **name = names; *name; name++)
            keymap_bind(keymap, key_from_label(*name), request);
    }
    return keymap;
}

/* The latest binding of a key counts. */
void keymap_bind(Keymap *keymap, Key key, Request request)
{
    g_array_append_vals(keymap, &(Binding){key, request}, 1);
}

void keymap_unbind(Keymap *keymap, Request request)
{
    for (uint32_t i = keymap->len; i-- > 0;) {
        if (g_array_index(keymap, Binding, i).request == request)
            g_array_remove_index(keymap, i);
    }
}

Request keymap_request(const Keymap *keymap, Key key)
{
    for (uint32_t i = keymap->len; i-- > 0;) {
        if (g_array_index(keymap, Binding, i).key == key)
            return g_array_index(keymap, Binding, i).request;
    }
    return REQUEST_NONE;
}

Key keymap_key(const Keymap *keymap, Request request, uint32_t position)
{
    for (uint32_t i = 0; i < keymap->len; i++) {
        const Binding binding = g_array_index(keymap, Binding, i);
        if (binding.request == request && keymap_request(keymap, binding.key) == request &&
            position-- == 0)
            return binding.key;
    }
    return K_NONE;
}
