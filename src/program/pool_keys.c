#include "program/pool_keys.h"

#include "classfile/names.h"
#include "code/idioms/switch_labels.h"
#include "program/uses.h"

enum { RECENT_KEYS = 512 };

typedef struct {
    GString *out;
    uint32_t recent[RECENT_KEYS]; /* of classes, by their low bits */
} Keys;

uint32_t key_of_member(uint32_t owner_key, Slice name, Slice descriptor)
{
    /* Constructors are much alike, and never inherited. */
    const uint32_t hash = slice_hash(name) * 31 + slice_hash(descriptor) +
                          (slice_has_prefix(name, "<") ? owner_key : 0);
    return hash - hash % POSTING_VARIANTS + owner_key % POSTING_VARIANTS;
}

static void add_key(Keys *keys, uint32_t key)
{
    g_string_append_len(keys->out, (const char *)&key, sizeof key);
}

static bool add_class(Slice name, void *data)
{
    Keys *const keys = data;
    const uint32_t key = key_of_class(name);
    uint32_t *const recent = &keys->recent[key % RECENT_KEYS];
    if (*recent != key || key == 0)
        add_key(keys, key);
    *recent = key;
    return false;
}

/* Any text may be a descriptor or signature. Without generics, each name lies between an L and a
 * semicolon, which is several times faster to find than to parse. */
static void add_types(Keys *keys, Slice text)
{
    if (text.length < 3 ||
        (text.data[0] != '(' && text.data[0] != '<' && text.data[text.length - 1] != ';'))
        return;
    if (memchr(text.data, '<', text.length)) {
        uses_each_class(text, add_class, keys);
        return;
    }
    const uint8_t *const end = text.data + text.length;
    for (const uint8_t *at = text.data; at < end; at++) {
        if (*at != 'L')
            continue;
        const uint8_t *const name = at + 1;
        at = memchr(name, ';', (size_t)(end - name));
        if (!at)
            return;
        add_class((Slice){name, (uint32_t)(at - name)}, keys);
    }
}

static void add_member(Keys *keys, const ClassFile *cls, uint32_t index)
{
    Reference reference;
    if (!pool_reference(cls, index, &reference))
        return;
    if (reference.tag == TAG_INVOKE_DYNAMIC) {
        reference.owner = name_in_descriptor(slice_tail(reference.descriptor, ')'));
        reference.descriptor.length = 0;
    }
    add_key(keys,
            key_of_member(key_of_class(reference.owner), reference.name, reference.descriptor));
}

static void add_label(const ClassFile *cls G_GNUC_UNUSED, const Use *use, void *keys)
{
    if (use->by_name)
        add_class(use->reference.owner, keys);
}

void pool_keys(const ClassFile *cls, GString *out)
{
    Keys keys = {out};
    for (uint32_t index = 1; index < cls->pool_readable; index++) {
        if (pool_tag(cls, index) == TAG_UTF8)
            add_types(&keys, pool_utf8(cls, index));
        else if (pool_tag(cls, index) == TAG_CLASS)
            add_class(pool_class_name(cls, index), &keys);
        else if (pool_is(cls, index, TAGS_MEMBER | TAG_BIT(TAG_INVOKE_DYNAMIC)))
            add_member(&keys, cls, index);
    }
    /* These name their enum in a string. */
    if (switch_labels_may_be_in(cls))
        uses_walk(cls, &(UseFilter){.wanted = WANT_LABELS, .visit = add_label, .data = &keys});
}
