#include "support/structure.h"

#include "support/assembler.h"

#define HEADER "cafebabe 0000 u2:61 pool 0021 class:A class:java/lang/Object 0000 "
#define METHOD "0000 0001 0009 utf8:f 'utf8:(I)V' "
#define CODE "utf8:Code { 0008 ffff "

Sample sample_open(GBytes *bytes)
{
    gsize size = 0;
    const uint8_t *data = g_bytes_get_data(bytes, &size);
    return (Sample){bytes, class_open(data, size)};
}

void sample_clear(Sample *sample)
{
    class_free(sample->cls);
    g_bytes_unref(sample->bytes);
}

Sample sample_with_attribute(Places place, const char *attribute)
{
    switch (place) {
    case IN_FIELD:
        return sample_open(
            assemble_printf(HEADER "0001 0018 utf8:n utf8:I 0001 %s 0000 0000", attribute));
    case IN_METHOD:
        return sample_open(assemble_printf(
            HEADER METHOD "0002 " CODE "{ 000000b1 } 0000 0000 } %s 0000", attribute));
    case IN_CODE:
        return sample_open(assemble_printf(
            HEADER METHOD "0001 " CODE "{ 000000b1 } 0000 0001 %s } 0000", attribute));
    default:
        return sample_open(assemble_printf(HEADER "0000 0000 0001 %s", attribute));
    }
}

Sample sample_with_code(const char *code)
{
    return sample_open(assemble_printf(
        HEADER METHOD "0001 " CODE "{ %s } 0000 0000 } "
                      "0001 utf8:BootstrapMethods { 0001 'handle:6:method:A:boot:()V' 0000 }",
        code));
}

const Node *sample_find(const Sample *sample, FieldId field)
{
    const Node *root = class_root(sample->cls);
    const Node *node = root;
    while (node && node->field != field)
        node = node_next(sample->cls, node, root);
    if (!node)
        g_error("the class has no %s", field_name(field));
    return node;
}

static bool children_tile(const ClassFile *cls, const Node *node)
{
    uint32_t at = node->offset;
    NODE_FOR_EACH (child, cls, node) {
        if (child->parent != node || child->offset != at || !children_tile(cls, child))
            return false;
        at += child->length;
    }
    return node_is_leaf(node) || at == node->offset + node->length;
}

bool structure_covers(const ClassFile *cls)
{
    const Node *root = class_root(cls);
    return root->offset == 0 && root->length == cls->size && children_tile(cls, root);
}

void assert_slice(Slice slice, const char *expected)
{
    g_autofree char *text = g_strndup(slice.length ? (const char *)slice.data : "", slice.length);
    g_assert_cmpstr(text, ==, expected);
}
