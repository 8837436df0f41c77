#include "present/explain/trail.h"

#include "classfile/link.h"
#include "classfile/pool.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

enum { HOP_LIMIT = 300, SHOWN_TEXT = 60 };

uint32_t trail_length(const Trail *trail)
{
    return trail->hops->len - 1;
}

const Hop *trail_hop(const Trail *trail, uint32_t number)
{
    return &g_array_index(trail->hops, Hop, MIN(number, trail_length(trail)));
}

static bool is_on_the_way(const Trail *trail, uint32_t number, const Node *target)
{
    while (number > 0 && trail_hop(trail, number)->target != target)
        number = trail_hop(trail, number)->from;
    return trail_hop(trail, number)->target == target;
}

static void extend(Trail *trail, uint32_t from)
{
    g_autoptr(GPtrArray) references = link_references(trail->cls, trail_hop(trail, from)->target);
    for (uint32_t i = 0; i < references->len && trail->hops->len <= HOP_LIMIT; i++) {
        const Hop hop = {references->pdata[i], link_target(trail->cls, references->pdata[i]), from};
        if (!hop.target || is_on_the_way(trail, from, hop.target))
            continue;
        g_array_append_val(trail->hops, hop);
        extend(trail, trail_length(trail));
    }
}

Trail *trail_new(const ClassFile *cls, const Node *origin)
{
    Trail *const trail = g_new(Trail, 1);
    *trail = (Trail){cls, g_array_new(FALSE, FALSE, sizeof(Hop))};
    const Hop start = {NULL, origin, 0};
    g_array_append_val(trail->hops, start);
    extend(trail, 0);
    return trail;
}

void trail_free(Trail *trail)
{
    g_array_unref(trail->hops);
    g_free(trail);
}

Style trail_style(uint32_t number)
{
    return STYLE_HOP_1 + number % HOP_STYLES;
}

static uint32_t index_of(const Node *node)
{
    return node_field(node)->meaning == MEANS_ENTRY ? (uint32_t)node->value : 0;
}

/* The start of a long text, cut between characters. */
static void add_short_text(Text *text, Slice raw, Escape escape)
{
    uint32_t length = MIN(raw.length, SHOWN_TEXT);
    while (length > 0 && length < raw.length && (raw.data[length] & 0xC0) == 0x80)
        length--;
    text_escaped(text, (Slice){raw.data, length}, escape);
    text_add(text, length < raw.length ? "…" : "");
}

static void add_hop_name(Text *text, const Trail *trail, uint32_t number)
{
    const Node *const node = trail_hop(trail, number)->target;
    text_style(text, trail_style(number));
    if (index_of(node))
        text_printf(text, "#%u", index_of(node));
    else if (node->field == F_BOOTSTRAP_METHOD)
        text_printf(text, "bootstrap method %u", node_position(node));
    else if (node_field(node)->meaning == MEANS_INSTRUCTION)
        text_add(text, OPCODES[trail->cls->data[node->offset]].mnemonic);
    else
        text_add(text, field_name(node->field));
}

static void add_hop(Text *text, const Trail *trail, uint32_t number)
{
    const ClassFile *const cls = trail->cls;
    const uint32_t index = index_of(trail_hop(trail, number)->target);
    const Tag tag = pool_tag(cls, index);
    add_hop_name(text, trail, number);
    if (tag != TAG_NONE)
        text_printf(text, " %s", TAGS[tag].name);
    text_style(text, STYLE_PLAIN);
    if (tag == TAG_UTF8) {
        text_add(text, " \"");
        add_short_text(text, pool_utf8(cls, index), ESCAPE_STRING);
        text_char(text, '"');
    } else if (TAG_BIT(tag) & TAGS_NUMBER) {
        text_char(text, ' ');
        text_constant(text, cls, index, NOTATION_BRIEF);
    }
}

/* What stands in for a part that has not been reached. */
static void add_blank(Text *text, const Hop *hop)
{
    const char *const name = field_name(hop->via->field);
    const char *const end = g_strrstr(name, "_index");
    text_style(text, STYLE_DIM);
    text_add(text, "‹");
    text_bytes(text, name, end && end > name ? (size_t)(end - name) : strlen(name));
    text_add(text, "›");
    text_style(text, STYLE_PLAIN);
}

static const char *separator_before(const Node *whole, uint32_t position)
{
    if (position == 0)
        return "";
    switch (whole->field) {
    case F_POOL_FIELDREF:
    case F_POOL_METHODREF:
    case F_POOL_INTERFACE_METHODREF:
        return ".";
    case F_POOL_NAME_AND_TYPE:
        return ":";
    case F_BOOTSTRAP_METHOD:
        return position == 1 ? " with " : ", ";
    case F_POOL_DYNAMIC:
    case F_POOL_INVOKE_DYNAMIC:
        return " links ";
    default:
        return " ";
    }
}

/* The readable form of hop `number`, with the parts up to hop `last` filled in. */
static void add_partial(Text *text, const Trail *trail, uint32_t number, uint32_t last)
{
    const ClassFile *const cls = trail->cls;
    const Hop *const hop = trail_hop(trail, number);
    const uint32_t index = index_of(hop->target);
    if (number > last) {
        add_blank(text, hop);
    } else if (pool_tag(cls, index) == TAG_UTF8) {
        const bool is_string = hop->via && hop->via->field == F_STRING_INDEX;
        text_style(text, trail_style(number));
        text_add(text, is_string ? "\"" : "");
        add_short_text(text, pool_utf8(cls, index), is_string ? ESCAPE_STRING : ESCAPE_NAME);
        text_add(text, is_string ? "\"" : "");
        text_style(text, STYLE_PLAIN);
    } else if (pool_is(cls, index, TAGS_NUMBER)) {
        text_constant(text, cls, index, NOTATION_BRIEF);
    } else {
        uint32_t position = 0;
        for (uint32_t part = number + 1; part <= trail_length(trail); part++) {
            if (trail_hop(trail, part)->from != number)
                continue;
            text_add(text, separator_before(hop->target, position++));
            add_partial(text, trail, part, last);
        }
    }
}

void trail_heading(Text *text, const Trail *trail, uint32_t reached)
{
    text_style(text, STYLE_HEADING);
    text_printf(text, "Step %u of %u", reached, trail_length(trail));
    text_styled(text, STYLE_DIM, " · ");
    add_partial(text, trail, 0, reached);
}

static bool has_later_sibling(const Trail *trail, uint32_t number)
{
    const uint32_t from = trail_hop(trail, number)->from;
    for (uint32_t later = number + 1; later <= trail_length(trail); later++) {
        if (trail_hop(trail, later)->from <= from)
            return trail_hop(trail, later)->from == from;
    }
    return false;
}

static bool is_only_child(const Trail *trail, uint32_t number)
{
    return trail_hop(trail, number)->from == number - 1 && !has_later_sibling(trail, number);
}

GArray *trail_tree(const Trail *trail, uint32_t reached)
{
    GArray *const lines = g_array_new(FALSE, FALSE, sizeof(TrailLine));
    for (uint32_t number = 0; number <= trail_length(trail); number++) {
        if (trail_hop(trail, number)->from > reached)
            continue;
        if (number > 0 && is_only_child(trail, number))
            g_array_index(lines, TrailLine, lines->len - 1).last = number;
        else
            g_array_append_vals(lines, &(TrailLine){number, number}, 1);
    }
    return lines;
}

/* The branches that pass by on the left of what hangs from a hop. */
static void add_branches(Text *text, const Trail *trail, uint32_t number)
{
    if (number == 0)
        return;
    add_branches(text, trail, trail_hop(trail, number)->from);
    if (!is_only_child(trail, number))
        text_styled(text, STYLE_BORDER, has_later_sibling(trail, number) ? "│  " : "   ");
}

static void add_line(Text *text, const Trail *trail, TrailLine line, uint32_t reached)
{
    if (line.first > 0) {
        add_branches(text, trail, trail_hop(trail, line.first)->from);
        text_styled(text, STYLE_BORDER, has_later_sibling(trail, line.first) ? "├─ " : "└─ ");
    }
    for (uint32_t number = line.first; number <= line.last; number++) {
        text_add(text, number > line.first ? " → " : "");
        if (number <= reached)
            add_hop(text, trail, number);
        else
            add_blank(text, trail_hop(trail, number));
    }
}

void trail_line(Text *text, const Trail *trail, TrailLine line, uint32_t reached)
{
    text_styled(text, STYLE_FOCUS, line.first <= reached && reached <= line.last ? "► " : "  ");
    add_line(text, trail, line, reached);
}

/* How many hops branch from this one, if they all end there; else 0. */
static uint32_t count_twigs(const Trail *trail, uint32_t number)
{
    uint32_t end = number + 1;
    for (; end <= trail_length(trail) && trail_hop(trail, end)->from >= number; end++) {
        if (trail_hop(trail, end)->from > number)
            return 0;
    }
    return end - number - 1;
}

void trail_outline(Text *text, const Trail *trail, uint32_t most_lines)
{
    g_autoptr(GArray) tree = trail_tree(trail, trail_length(trail));
    for (uint32_t next = 0; next < tree->len && most_lines-- > 0;) {
        const TrailLine line = g_array_index(tree, TrailLine, next);
        const uint32_t twigs = count_twigs(trail, line.last);
        add_line(text, trail, line, trail_length(trail));
        for (uint32_t i = 1; i <= twigs; i++) {
            text_add(text, i == 1 ? " → " : ", ");
            add_hop(text, trail, line.last + i);
        }
        next += 1 + twigs;
        text_styled(text, STYLE_DIM, most_lines == 0 && next < tree->len ? " …" : "");
        text_newline(text);
    }
}

void trail_explain(Text *text, const Trail *trail, uint32_t number)
{
    const Hop *const hop = trail_hop(trail, number);
    if (!hop->via)
        return;
    text_printf(text, "%s at 0x%04X is ", field_name(hop->via->field), hop->via->offset);
    text_style(text, trail_style(hop->from));
    text_hex_bytes(text, trail->cls->data + hop->via->offset, hop->via->length, SIZE_MAX);
    text_styled(text, STYLE_PLAIN, " = ");
    text_styled_number(text, trail_style(number), hop->via->value);
    text_printf(text, ". %s", node_field(hop->via)->help);
    text_newline(text);
    text_line(text, node_field(hop->target)->help);
}
