/* Writes nodes back as bytes. What holds no change is copied. */
#include "classfile/skim.h"
#include "edit/draft/draft_private.h"

#include <inttypes.h>

static void write_number(Draft *draft, const Node *leaf, GString *out)
{
    const int64_t value = draft_value(draft, leaf);
    const int64_t range = (int64_t)1 << (8 * leaf->length);
    const int64_t lowest = node_field(leaf)->is_signed ? -range / 2 : 0;
    if (value < lowest || value >= lowest + range)
        refuse(&draft->error, "the %s at 0x%04X would be %" PRId64 ", more than %u bytes can hold",
               field_name(leaf->field), leaf->offset, value, leaf->length);
    put_number(out, (uint64_t)value, leaf->length);
}

static void write_composite(Draft *draft, const Node *node, const Patch *patch, GString *out)
{
    const size_t start = out->len;
    if (!patch->holds_changes) {
        put_slice(out, node_bytes(draft->cls, node));
    } else {
        NODE_FOR_EACH (child, draft->cls, node)
            draft_write(draft, child, out);
    }
    if (patch->added)
        put_slice(out, slice_of_string(patch->added));
    /* A damaged attribute may end before its length. */
    if (node->parent && node->parent->field == F_ATTRIBUTES &&
        out->len - start >= ATTRIBUTE_HEADER_SIZE)
        set_number(out, start + 2, out->len - start - ATTRIBUTE_HEADER_SIZE, 4);
}

void draft_write(Draft *draft, const Node *node, GString *out)
{
    const Patch *const patch = g_hash_table_lookup(draft->patches, node);
    if (!patch)
        put_slice(out, node_bytes(draft->cls, node));
    else if (patch->instead)
        put_slice(out, slice_of_string(patch->instead));
    else if (node_field(node)->shape == SHAPE_NUMBER)
        write_number(draft, node, out);
    else
        write_composite(draft, node, patch, out);
}
