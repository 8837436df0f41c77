#include "ui/views/hex.h"

#include "classfile/link.h"
#include "present/explain/label.h"
#include "present/explain/trail.h"

/* A parent larger than this would underline the whole panel, and say nothing. */
enum { LARGEST_PARENT = 160, SECTIONS = 5 };

/* Two digits, a space and a character. */
enum { BYTE_CELLS = 4 };

static void plan_trail(Hex *hex, const Scene *scene)
{
    g_autoptr(Trail) trail = trail_new(scene->document->cls, scene->step_origin);
    for (uint32_t i = 0; i <= scene->steps; i++) {
        hex->hops[i % HEX_HOPS] = trail_hop(trail, i)->target;
        hex->hop_styles[i % HEX_HOPS] = trail_style(i);
    }
    hex->target = trail_hop(trail, scene->steps)->via;
}

int32_t hex_extra_digits(const Scene *scene)
{
    const uint32_t size = scene->document ? document_bytes(scene->document).length : 0;
    return MAX((int32_t)(g_bit_storage(MAX(size, 1) - 1) + 3) / 4 - 4, 0);
}

Hex hex_plan(const Scene *scene, int32_t width)
{
    Hex hex = {.scene = scene,
               .bytes = document_bytes(scene->document),
               .digits = 4 + (uint32_t)hex_extra_digits(scene)};
    const int32_t room = width - (int32_t)hex.digits - 1;
    hex.columns = room >= 16 * BYTE_CELLS ? 16 : (uint32_t)CLAMP(room / BYTE_CELLS & ~1, 2, 8);
    hex.gap = room > (int32_t)hex.columns * BYTE_CELLS;
    const Node *const selection = scene->selection;
    hex.has_cursor = scene->focus == PANEL_BYTES || !selection;
    if (!selection)
        return hex;
    if (scene->step_origin) {
        plan_trail(&hex, scene);
        return hex;
    }
    const Node *const parent = selection->parent;
    /* Instructions are told apart by weight alone, which one line under them all would drown. */
    if (parent && parent->parent && parent->length <= LARGEST_PARENT &&
        parent->field != F_CODE_ARRAY)
        hex.parent = parent;
    if (!scene->lights)
        hex.target = link_target(scene->document->cls, selection);
    return hex;
}

static bool covers(const Node *node, uint32_t offset)
{
    return node && offset - node->offset < node->length;
}

typedef struct {
    Style style;
    uint8_t emphasis;
    const Node *part; /* the leaf, within the selection; NULL elsewhere */
} Light;

/* The item that alternates with its neighbours: an entry, an instruction, or another table's row.
 */
static const Node *item_of(const Node *leaf)
{
    const Node *node = leaf;
    while (node->parent->parent && node_field(node->parent)->shape == SHAPE_RECORD)
        node = node->parent;
    return node;
}

static bool is_changed(const Hex *hex, uint32_t offset)
{
    return change_marks_byte(hex->scene->document->changes, offset);
}

/* In a selection of several parts, those that say what follows stand out from what does. */
static Style part_style(const Node *leaf, Style otherwise)
{
    const Meaning meaning = node_field(leaf)->meaning;
    if (meaning == MEANS_TAG || meaning == MEANS_OPCODE)
        return STYLE_KEYWORD;
    return meaning == MEANS_LENGTH || meaning == MEANS_COUNT ? STYLE_PLAIN : otherwise;
}

static Light light_of(const Hex *hex, uint32_t offset)
{
    const Scene *const scene = hex->scene;
    const bool is_cursor = hex->has_cursor && offset == scene->byte;
    if (!scene->selection)
        return (Light){STYLE_PLAIN, is_cursor ? LOOK_REVERSE : 0};
    const Node *const leaf = node_at_offset(scene->document->cls, offset);
    const Finding *const finding = document_finding(scene->document, leaf);
    Light light = {label_section(leaf), node_position(item_of(leaf)) % 2 ? 0 : LOOK_BOLD};
    if (covers(hex->target, offset))
        light = (Light){STYLE_LINK, 0};
    for (uint32_t i = 0; scene->step_origin && i < HEX_HOPS; i++) {
        if (covers(hex->hops[i], offset))
            light = (Light){hex->hop_styles[i], 0};
    }
    const bool is_part = covers(scene->selection, offset) && !scene->lights;
    if (is_part && leaf != scene->selection)
        light.style = part_style(leaf, light.style);
    if (is_changed(hex, offset))
        light = (Light){STYLE_ADDED, LOOK_BOLD};
    if (leaf->field == F_DAMAGE || (finding && !finding->is_note))
        light = (Light){STYLE_PROBLEM, 0};
    if (covers(scene->selection, offset) || scene_light(scene, offset) == LIT_FULLY)
        light.emphasis = LOOK_REVERSE | (is_cursor ? LOOK_BOLD | LOOK_UNDERLINE : 0);
    else if (covers(hex->parent, offset) || scene_light(scene, offset) == LIT_AROUND)
        light.emphasis |= LOOK_UNDERLINE;
    light.part = is_part ? leaf : NULL;
    return light;
}

static void use_light(Text *text, Light light)
{
    text_style(text, light.style);
    text_emphasis(text, light.emphasis);
}

/* The cell between two bytes, either of which may be outside the row. */
static void add_gap(Text *text, const Hex *hex, uint32_t offset, const Light *left,
                    const Light *right)
{
    const Node *const target = hex->target;
    const bool opens = right && target && target->length > 0 && offset == target->offset;
    const bool closes = left && covers(target, offset - 1) && !covers(target, offset);
    if (right && is_changed(hex, offset)) {
        use_light(text,
                  (Light){STYLE_ADDED, LOOK_BOLD | (left ? left->emphasis & right->emphasis : 0)});
        text_char(text, '*');
        return;
    }
    if (opens || closes) {
        use_light(text, (Light){STYLE_LINK, 0});
        text_char(text, opens ? '[' : ']');
        return;
    }
    const bool divides =
        !left || !right || (left->part && right->part && left->part != right->part);
    const uint8_t shared = divides ? 0 : left->emphasis & right->emphasis;
    use_light(text, (Light){left ? left->style : STYLE_PLAIN, shared});
    text_char(text, ' ');
}

void hex_row(Text *text, const Hex *hex, uint32_t row)
{
    const uint32_t start = row * hex->columns;
    const uint32_t count = MIN(hex->columns, hex->bytes.length - start);
    Light lights[16];
    text_style(text, STYLE_DIM);
    text_hex(text, start, hex->digits);
    for (uint32_t i = 0; i < count; i++) {
        lights[i] = light_of(hex, start + i);
        add_gap(text, hex, start + i, i > 0 ? &lights[i - 1] : NULL, &lights[i]);
        use_light(text, lights[i]);
        text_hex(text, hex->bytes.data[start + i], 2);
    }
    add_gap(text, hex, start + count, count > 0 ? &lights[count - 1] : NULL, NULL);
    text_spaces(text, 3 * (hex->columns - count) + hex->gap);
    for (uint32_t i = 0; i < count; i++) {
        const uint8_t byte = hex->bytes.data[start + i];
        use_light(text, lights[i]);
        text_char(text, g_ascii_isprint(byte) ? (char)byte : '.');
    }
    use_light(text, (Light){STYLE_PLAIN, 0});
}

uint32_t hex_column_at(const Hex *hex, int32_t x)
{
    const int32_t columns = (int32_t)hex->columns;
    const int32_t cell = x - (int32_t)hex->digits;
    const int32_t characters = 3 * columns + 1 + (int32_t)hex->gap;
    const int32_t column = cell >= characters ? cell - characters : cell / 3;
    return (uint32_t)CLAMP(column, 0, columns - 1);
}

static void add_section(Text *text, const Scene *scene, uint32_t section, uint32_t start,
                        uint32_t size, int32_t cells)
{
    static const char *const NAMES[SECTIONS][2] = {{"header", "head"},
                                                   {"pool", "pool"},
                                                   {"fields", "flds"},
                                                   {"methods", "meth"},
                                                   {"attributes", "attr"}};
    const char *const name = NAMES[section][(int32_t)strlen(NAMES[section][0]) >= cells];
    const int32_t letters = (int32_t)strlen(name) < cells ? (int32_t)strlen(name) : 0;
    const int64_t first = MAX(scene->selection->offset, scene->byte);
    const int64_t last = scene->selection->offset + MAX(scene->selection->length, 1) - 1;
    for (int64_t cell = 0; cell < cells; cell++) {
        const int64_t from = start + cell * size / cells;
        const int64_t to = MAX(start + (cell + 1) * size / cells, from + 1);
        const bool is_here = from <= last && to > first;
        text_style(text, STYLE_SECTION_HEADER + section);
        text_emphasis(text, is_here && cell < letters ? LOOK_REVERSE : 0);
        if (cell < letters)
            text_char(text, name[cell]);
        else
            text_add(text, is_here ? "█" : letters == 0 ? "•" : "━");
    }
}

void hex_section_bar(Text *text, const Scene *scene, int32_t width)
{
    const ClassFile *const cls = scene->document->cls;
    /* The header's two parts, before and after the pool, are each a stretch of their own. */
    struct {
        uint32_t section, start, size;
    } stretches[SECTIONS + 1] = {{0, 0, 0}};
    uint32_t count = 1;
    NODE_FOR_EACH (child, cls, class_root(cls)) {
        const uint32_t section = (uint32_t)label_section(child) - STYLE_SECTION_HEADER;
        if (section < SECTIONS && section != stretches[count - 1].section) {
            stretches[count].section = section;
            stretches[count++].start = child->offset;
        }
        stretches[count - 1].size += child->length;
    }
    /* Each gets one cell, and its share of the rest. */
    const int64_t spare = MAX(0, width - (int32_t)count);
    const uint32_t total = MAX(cls->size, 1);
    for (uint32_t i = 0; i < count; i++) {
        const int64_t start = stretches[i].start;
        const int64_t share = (start + stretches[i].size) * spare / total - start * spare / total;
        add_section(text, scene, stretches[i].section, stretches[i].start, stretches[i].size,
                    1 + (int32_t)share);
    }
    use_light(text, (Light){STYLE_PLAIN, 0});
}

bool hex_read(const char *typed, GString *bytes)
{
    for (const char *at = typed; *(at += strspn(at, " ")); at += 2) {
        if (!g_ascii_isxdigit(at[0]) || !g_ascii_isxdigit(at[1]))
            return false;
        g_string_append_c(bytes,
                          (char)(g_ascii_xdigit_value(at[0]) << 4 | g_ascii_xdigit_value(at[1])));
    }
    return true;
}
