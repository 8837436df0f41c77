/* The : prompt. */
#include "classfile/place.h"
#include "input/class_name.h"
#include "ui/catalog.h"
#include "ui/revision.h"
#include "ui/state.h"

static const Entry *find_in_inputs(Explorer *explorer, const char *name, NameHints *hints)
{
    while (catalog_grow(explorer)) {
    }
    const GArray *const items = catalog_items(explorer);
    const CatalogItem *best = NULL;
    for (uint32_t i = 0; i < items->len; i++) {
        const CatalogItem *const item = &g_array_index(items, CatalogItem, i);
        if (!class_name_matches(name, item->name, item->length))
            name_hints_offer(hints, item->name, item->length);
        else if (!best || item->length < best->length ||
                 (item->length == best->length &&
                  !entry_is_loaded(best->entry, inputs_release(explorer->inputs))))
            best = item;
    }
    return best ? best->entry : NULL;
}

static const Entry *find_in_libraries(Inputs *inputs, const char *name)
{
    const GArray *const items = inputs_class_path(inputs)->items;
    Container *const jdk = inputs_jdk_classes(inputs, NULL);
    const unsigned release = inputs_release(inputs);
    g_autofree char *reading = g_strdup(name);
    do {
        const Entry *entry = jdk ? container_find_class(jdk, reading, release) : NULL;
        for (uint32_t i = 0; !entry && i < items->len; i++)
            entry = container_find_class(g_array_index(items, ClassPathItem, i).container, reading,
                                         release);
        if (entry)
            return entry;
    } while (class_name_next_reading(reading));
    return NULL;
}

static void go_to_class(Explorer *explorer, const char *typed)
{
    g_autofree char *name = class_name_normalize(typed);
    NameHints *const hints = name_hints_new(typed);
    const Entry *entry = find_in_inputs(explorer, name, hints);
    g_autofree char *suggestion = name_hints_finish(hints);
    entry = entry ? entry : find_in_libraries(explorer->inputs, name);
    if (!entry) {
        explorer_say(explorer, STYLE_PROBLEM, "No member or class is called %s%s", typed,
                     suggestion);
        return;
    }
    g_autoptr(Document) document = explorer_document(explorer, entry);
    scene_jump(explorer, document, NULL);
}

static void go_to_node(Explorer *explorer, const char *typed, Place place)
{
    Scene *const scene = &explorer->scene;
    if (!g_str_has_prefix(typed, "0")) {
        scene_jump(explorer, scene->document, place.node);
        return;
    }
    /* An offset is no reason to change the view, or to leave the bytes. */
    history_remember(explorer);
    scene_select(explorer, place.node, NULL);
    scene->byte = place.offset;
    if (scene->focus != PANEL_BYTES)
        scene_close_list(explorer);
}

static bool go_to_resource_offset(Explorer *explorer, const char *typed)
{
    Scene *const scene = &explorer->scene;
    const uint32_t size = scene->document ? document_bytes(scene->document).length : 0;
    guint64 offset = 0;
    if (size == 0 || !g_str_has_prefix(typed, "0x") ||
        !g_ascii_string_to_unsigned(typed + 2, 16, 0, size - 1, &offset, NULL))
        return false;
    history_remember(explorer);
    scene->byte = (uint32_t)offset;
    scene->focus = PANEL_BYTES;
    return true;
}

void explorer_go_to(Explorer *explorer, const char *typed)
{
    const Scene *const scene = &explorer->scene;
    g_autoptr(GError) error = NULL;
    Place place;
    if (!scene->selection) {
        if (!go_to_resource_offset(explorer, typed))
            go_to_class(explorer, typed);
    } else if (place_find(scene->document->cls, typed, scene->selection, &place, &error)) {
        go_to_node(explorer, typed, place);
    } else if (error->code == PLACE_ERROR_UNKNOWN_NAME && !strchr(typed, '@')) {
        go_to_class(explorer, typed);
    } else {
        explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
    }
}

static void on_accept(Explorer *explorer, const char *answer, void *data G_GNUC_UNUSED)
{
    g_autofree char *typed = g_strstrip(g_strdup(answer));
    if (strcmp(typed, "q") == 0)
        explorer_request(explorer, REQUEST_QUIT);
    else if (*typed && !explorer_write(explorer, typed))
        explorer_go_to(explorer, typed);
}

void request_go_to(Explorer *explorer, Request request G_GNUC_UNUSED)
{
    prompt_open(explorer, &(Question){.label = ":",
                                      .placeholder = "#12, 0x1a4, main@17, a member or a class",
                                      .accept = on_accept});
}
