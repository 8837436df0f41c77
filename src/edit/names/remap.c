#include "edit/names/remap.h"

#include "edit/draft/draft.h"

/* The class type being read at one depth of type arguments. */
typedef struct {
    size_t start;      /* of its name in `out` */
    size_t name_start; /* of its old binary name in `names` */
} Level;

typedef struct {
    NameMap map;
    const void *data;
    GString *out;
    const uint8_t *copied; /* the text before this has been dealt with */
    GString *names;        /* the old binary name at each depth, one after another */
    Level levels[CLASS_NESTING_LIMIT + 1];
    uint32_t depth;
} Remap;

static void put_mapped(const Remap *remap, Slice name, GString *out)
{
    if (!remap->map(name, out, remap->data))
        put_slice(out, name);
}

/* Outer<T>.Inner stands for Outer$Inner. If the new name does not continue the new Outer, the type
 * is written whole, without Outer's arguments. */
static void put_inner(Remap *remap, const Level *level, Slice simple)
{
    g_autoptr(GString) outer = g_string_new(NULL);
    g_autoptr(GString) inner = g_string_new(NULL);
    put_mapped(remap, slice_after(slice_of_string(remap->names), level->name_start), outer);
    g_string_append_c(outer, '$');
    g_string_append_c(remap->names, '$');
    put_slice(remap->names, simple);
    put_mapped(remap, slice_after(slice_of_string(remap->names), level->name_start), inner);
    const bool continues = inner->len > outer->len && g_str_has_prefix(inner->str, outer->str);
    if (!continues)
        g_string_truncate(remap->out, level->start);
    g_string_append(remap->out, inner->str + (continues ? outer->len : 0));
}

static void visit(TypePart part, Slice text, void *data)
{
    Remap *const remap = data;
    Level *const level = &remap->levels[remap->depth];
    if (part == PART_ARGUMENTS) {
        remap->levels[++remap->depth].name_start = remap->names->len;
    } else if (part == PART_ARGUMENTS_END) {
        g_string_truncate(remap->names, level->name_start);
        remap->depth--;
    }
    if (part != PART_CLASS && part != PART_INNER_CLASS)
        return;
    put_slice(remap->out, (Slice){remap->copied, (uint32_t)(text.data - remap->copied)});
    remap->copied = text.data + text.length;
    if (part == PART_INNER_CLASS) {
        put_inner(remap, level, text);
        return;
    }
    level->start = remap->out->len;
    put_slice(g_string_truncate(remap->names, level->name_start), text);
    put_mapped(remap, text, remap->out);
}

bool remap_text(Slice text, Syntax syntax, NameMap map, const void *data, GString *out)
{
    g_autoptr(GString) names = g_string_new(NULL);
    Remap remap = {map, data, g_string_truncate(out, 0), text.data, names, {{0, 0}}, 0};
    if (!text.data || !signature_walk(text, syntax, visit, &remap, NULL))
        return false;
    put_slice(out, slice_after(text, (uint32_t)(remap.copied - text.data)));
    return !slice_equal(text, slice_of_string(out));
}

bool remap_leaf(const ClassFile *cls, const Node *leaf, NameMap map, const void *data, GString *out)
{
    const Slice text = pool_utf8(cls, node_pool_index(leaf));
    Syntax syntax = node_syntax(leaf);
    if (leaf->field == F_ANY_DESCRIPTOR)
        syntax = descriptor_syntax(text);
    return syntax != SYNTAX_ANY && remap_text(text, syntax, map, data, out);
}

bool remap_dotted(Slice name, NameMap map, const void *data, GString *out)
{
    g_autoptr(GString) internal = g_string_new(NULL);
    put_slice(internal, name);
    g_strdelimit(internal->str, ".", '/');
    if (!map(slice_of_string(internal), g_string_truncate(out, 0), data))
        return false;
    g_strdelimit(out->str, "/", '.');
    return true;
}
