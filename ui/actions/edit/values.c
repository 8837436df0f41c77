/* The e key: changing the selected constant, flags, number or bytes. */
#include "classfile/code.h"
#include "classfile/link.h"
#include "code/idioms/bootstrap.h"
#include "edit/draft/literal.h"
#include "present/text/escape.h"
#include "present/text/text.h"
#include "ui/actions/edit/editing.h"
#include "ui/core/program.h"
#include "ui/core/revision.h"
#include "ui/views/hex.h"

typedef enum { EDITABLE_CONSTANT, EDITABLE_FLAGS, EDITABLE_NUMBER, EDITABLE_BYTES } EditableKind;

/* A reload cancels the prompt, so the node outlives it. */
typedef struct {
    EditableKind kind;
    const Node *node;
    uint32_t offset; /* for EDITABLE_BYTES */
} Editable;

static bool is_settable(const ClassFile *cls, uint32_t index)
{
    return pool_is(cls, index, TAGS_NUMBER | TAG_BIT(TAG_UTF8) | TAG_BIT(TAG_STRING));
}

/* The entry with a concatenation's text, or NULL. */
static const Node *find_recipe(const ClassFile *cls, uint16_t index)
{
    CallSite call;
    call_site_read(cls, index, &call);
    const uint16_t recipe = bootstrap_argument(&call.bootstrap, 0);
    return call.bootstrap.kind == BOOTSTRAP_RECIPE && pool_tag(cls, recipe) == TAG_STRING
               ? link_pool_entry(cls, recipe)
               : NULL;
}

/* A row of the Pool view, and a concatenation, stand for the constant that they show. */
static Editable find_editable(const Scene *scene)
{
    const ClassFile *const cls = scene->document->cls;
    const Node *node = scene->selection;
    if (scene->focus == PANEL_BYTES || node->field == F_DAMAGE)
        return (Editable){EDITABLE_BYTES, node, scene->byte};
    const Meaning meaning = node_field(node)->meaning;
    Instruction instruction;
    if (instruction_of_node(cls, node, &instruction)) {
        const Node *const recipe = find_recipe(cls, instruction_pool_index(&instruction));
        return recipe ? (Editable){EDITABLE_CONSTANT, recipe}
                      : (Editable){EDITABLE_BYTES, node, node->offset};
    }
    if (scene->shown == SLOT_POOL && is_settable(cls, node_pool_index(node)))
        return (Editable){EDITABLE_CONSTANT, link_target(cls, node)};
    const Node *const entry = node_ancestor_meaning(node, MEANS_ENTRY);
    const bool is_content =
        meaning == MEANS_ENTRY || meaning == MEANS_TEXT || meaning == MEANS_BITS;
    if (entry && is_content && is_settable(cls, (uint32_t)entry->value))
        return (Editable){EDITABLE_CONSTANT, entry};
    NODE_FOR_EACH (child, cls, node) {
        if (node_field(child)->meaning == MEANS_FLAGS)
            return (Editable){EDITABLE_FLAGS, child};
    }
    if (node_field(node)->shape == SHAPE_NUMBER)
        return (Editable){meaning == MEANS_FLAGS ? EDITABLE_FLAGS : EDITABLE_NUMBER, node};
    return (Editable){EDITABLE_BYTES, node_is_leaf(node) && node->length > 0 ? node : NULL,
                      node->offset};
}

GBytes *edit_constant(const ClassFile *cls, const Node *entry, const char *typed, GError **error)
{
    g_autoptr(GString) value = g_string_new(NULL);
    if (!literal_read_escapes(slice_of(typed), value, error))
        return NULL;
    g_autoptr(Draft) draft = draft_new(cls);
    literal_set_constant(draft, (uint32_t)entry->value, value->str);
    GBytes *const bytes = draft_finish(draft);
    if (!bytes)
        g_propagate_error(error, g_steal_pointer(&draft->error));
    return bytes;
}

static bool read_bytes(const char *typed, GString *patch, GError **error)
{
    return hex_read(typed, patch) || refuse(error, "expected pairs of hex digits, such as CA FE");
}

static bool read_number(const ClassFile *cls, const Node *leaf, const char *typed, GString *patch,
                        GError **error)
{
    const Field *const field = node_field(leaf);
    uint16_t flags = (uint16_t)leaf->value;
    uint64_t bits = 0;
    const bool is_words = field->meaning == MEANS_FLAGS && !g_ascii_isdigit(*typed);
    const bool read = is_words ? literal_read_flags(cls, field->flag_set, typed, &flags, error)
                               : literal_read_integer(typed + (*typed == '#'), leaf->length,
                                                      field->is_signed, &bits, error);
    put_number(patch, is_words ? flags : bits, leaf->length);
    return read;
}

/* Whatever this does to the class is allowed: the views then show the damage. */
static GBytes *with_patch(const ClassFile *cls, const Editable *editable, const char *typed,
                          GError **error)
{
    g_autoptr(GString) patch = g_string_new(NULL);
    const bool is_raw = editable->kind == EDITABLE_BYTES;
    const uint32_t offset = is_raw ? editable->offset : editable->node->offset;
    if (!(is_raw ? read_bytes(typed, patch, error)
                 : read_number(cls, editable->node, typed, patch, error)))
        return NULL;
    if (patch->len > cls->size - offset) {
        refuse(error, "that runs past the end of the file");
        return NULL;
    }
    uint8_t *const bytes = g_memdup2(cls->data, cls->size);
    memcpy(bytes + offset, patch->str, patch->len);
    return g_bytes_new_take(bytes, cls->size);
}

static void ask(Explorer *explorer, const Editable *editable, const char *initial);

static void on_answer(Explorer *explorer, const char *answer, void *data)
{
    const Editable *const editable = data;
    const ClassFile *const cls = explorer->scene.document->cls;
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = editable->kind == EDITABLE_CONSTANT
                                  ? edit_constant(cls, editable->node, answer, &error)
                                  : with_patch(cls, editable, answer, &error);
    if (!error) {
        revision_add(explorer, bytes);
        return;
    }
    ask(explorer, editable, answer);
    explorer_say(explorer, STYLE_PROBLEM, "%s", error->message);
}

static void add_value(Text *text, const ClassFile *cls, const Editable *editable)
{
    const Node *const node = editable->node;
    const uint32_t index = (uint32_t)node->value;
    const Meaning meaning = node_field(node)->meaning;
    if (editable->kind == EDITABLE_BYTES)
        text_hex(text, cls->data[editable->offset], 2);
    else if (editable->kind == EDITABLE_NUMBER && (meaning == MEANS_MAGIC || meaning == MEANS_BITS))
        text_printf(text, "0x%08X", index);
    else if (editable->kind == EDITABLE_NUMBER)
        text_number(text, node->value);
    else if (editable->kind == EDITABLE_FLAGS)
        return;
    else if (node->field == F_POOL_INTEGER || node->field == F_POOL_LONG)
        text_number(text, pool_integer(cls, index));
    else if (pool_is(cls, index, TAGS_NUMBER))
        text_real(text, pool_real(cls, index), node->field == F_POOL_FLOAT);
    else
        text_escaped(text, pool_text(cls, index), ESCAPE_STRING);
}

static void ask(Explorer *explorer, const Editable *editable, const char *initial)
{
    const ClassFile *const cls = explorer->scene.document->cls;
    const uint32_t index = (uint32_t)editable->node->value;
    g_autofree char *label =
        editable->kind == EDITABLE_BYTES ? g_strdup_printf("Bytes from 0x%04X: ", editable->offset)
        : editable->kind == EDITABLE_CONSTANT
            ? g_strdup_printf("#%u %s: ", index, TAGS[pool_tag(cls, index)].name)
            : g_strdup_printf("%s: ", field_name(editable->node->field));
    prompt_open(explorer, &(Question){.label = label,
                                      .initial = initial,
                                      .placeholder = editable->kind == EDITABLE_FLAGS
                                                         ? "+public,-final or 0x0021"
                                                         : NULL,
                                      .accept = on_answer,
                                      .data = g_memdup2(editable, sizeof *editable),
                                      .free_data = g_free});
}

void request_edit(Explorer *explorer, Request request)
{
    const ClassFile *const cls = explorer_need_class(explorer);
    if (!cls || !revision_is_possible(explorer))
        return;
    const Editable editable = find_editable(&explorer->scene);
    const bool is_instruction = editable.kind == EDITABLE_BYTES && editable.node &&
                                node_field(editable.node)->meaning == MEANS_INSTRUCTION &&
                                explorer->scene.focus != PANEL_BYTES;
    if (is_instruction && (program_defer(explorer, request) || edit_instruction(explorer)))
        return;
    if (!editable.node || editable.offset >= cls->size) {
        explorer_say(explorer, STYLE_PLAIN,
                     "Select an instruction, a constant, flags, a number or a byte to edit");
        return;
    }
    /* The keys that move in a list would change the class under the prompt. */
    scene_close_list(explorer);
    g_auto(Text) text = text_new(TEXT_PLAIN);
    add_value(&text, cls, &editable);
    ask(explorer, &editable, text.out->str);
}
