/* The : prompt. */
#include "classfile/debug.h"
#include "classfile/member.h"
#include "input/class_name.h"
#include "query/place.h"
#include "query/target.h"
#include "ui/actions/catalog.h"
#include "ui/core/program.h"
#include "ui/core/revision.h"
#include "ui/core/state.h"

static const Entry *find_in_catalog(Explorer *explorer, const char *name, NameHints *hints)
{
    while (catalog_grow(explorer)) {
    }
    const GArray *const items = catalog_items(explorer);
    const CatalogItem *best = NULL;
    const uint32_t input_count = catalog_input_count(explorer);
    for (uint32_t i = 0; i < items->len && !(best && i == input_count); i++) {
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
    const Entry *entry = find_in_catalog(explorer, name, hints);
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

/* The first instruction of the line, or the one at the pc, that was typed; or NULL. */
static const Node *find_instruction(const ClassFile *cls, const Node *method,
                                    const TypedName *typed)
{
    Code code;
    if (!code_read(cls, method, &code))
        return NULL;
    g_autoptr(DebugInfo) debug = debug_info_new(cls, &code);
    NODE_FOR_EACH (instruction, cls, code.array) {
        const uint32_t pc = instruction->offset - code.array->offset;
        if ((int32_t)pc == typed->pc || (typed->line && debug_info_line(debug, pc) == typed->line))
            return instruction;
    }
    return NULL;
}

/* Of several overloads, a line or a pc picks one; else the first is taken. */
static void go_to_declaration(Explorer *explorer, const Target *target)
{
    const GPtrArray *const members = target->declarations;
    for (uint32_t i = 0; i < members->len; i++) {
        const SummaryMember *const member = members->pdata[i];
        g_autoptr(Document) document = explorer_document(explorer, member->owner->entry);
        const ClassFile *const cls = document->cls;
        const Node *const method =
            cls ? member_find(cls, F_METHODS, member->name, member->descriptor) : NULL;
        const Node *const instruction =
            method ? find_instruction(cls, method, &target->typed) : NULL;
        if (instruction) {
            scene_jump(explorer, document, instruction);
            return;
        }
    }
    const SummaryMember *const first = members->pdata[0];
    program_show(explorer, first->owner, first, true);
    if (target->typed.line)
        explorer_say(explorer, STYLE_NOTE, "This version of the method has no line %u",
                     target->typed.line);
    else if (target->typed.pc >= 0)
        explorer_say(explorer, STYLE_NOTE, "No instruction starts at %d", target->typed.pc);
}

/* False unless the text names a member together with its class. */
static bool go_to_member(Explorer *explorer, const char *typed)
{
    if (!strpbrk(typed, ".#:"))
        return false;
    g_autoptr(Target) target = target_parse(program_loader(explorer), typed, false, NULL);
    if (!target || !target->member || !target->summary)
        return false;
    if (target->declarations->len > 0) {
        go_to_declaration(explorer, target);
    } else {
        g_autofree char *remark =
            (target->any_package ? target_remark_on_no_use : target_remark)(target);
        explorer_say(explorer, STYLE_PROBLEM, "%s", remark);
    }
    return true;
}

void explorer_go_to(Explorer *explorer, const char *typed)
{
    const Scene *const scene = &explorer->scene;
    g_autoptr(GError) error = NULL;
    Place place;
    if (go_to_member(explorer, typed))
        return;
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
    prompt_open(
        explorer,
        &(Question){.label = ":",
                    .placeholder =
                        "#12, 0x1a4, main@17, a member, a class, or a line of a stack trace",
                    .accept = on_accept});
}
