#include "ui/core/request.h"

const RequestInfo REQUESTS[REQUEST_COUNT] = {
#define GROUP(title)
#define REQUEST(id, name, keys, handler, help) [REQUEST_##id] = {name, keys, handler, help},
#include "ui/core/requests.def"
#undef REQUEST
#undef GROUP
};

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

static uint32_t find(const Keymap *keymap, Key key)
{
    uint32_t index = 0;
    while (index < keymap->len && g_array_index(keymap, Binding, index).key != key)
        index++;
    return index;
}

void keymap_bind(Keymap *keymap, Key key, Request request)
{
    const uint32_t index = find(keymap, key);
    if (index < keymap->len)
        g_array_remove_index(keymap, index);
    const Binding binding = {key, request};
    g_array_append_val(keymap, binding);
}

Request keymap_request(const Keymap *keymap, Key key)
{
    const uint32_t index = find(keymap, key);
    if (index == keymap->len)
        return REQUEST_NONE;
    return g_array_index(keymap, Binding, index).request;
}

Key keymap_key(const Keymap *keymap, Request request, uint32_t position)
{
    for (uint32_t i = 0; i < keymap->len; i++) {
        const Binding binding = g_array_index(keymap, Binding, i);
        if (binding.request == request && position-- == 0)
            return binding.key;
    }
    return K_NONE;
}
