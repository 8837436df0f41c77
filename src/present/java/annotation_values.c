#include "present/java/annotation_values.h"

#include "classfile/pool.h"
#include "input/open_class.h"
#include "present/java/declaration.h"
#include "present/text/json.h"
#include "present/text/text.h"

#include <math.h>

typedef struct {
    Slice *name;
    char *java[TEXT_MARKED + 1]; /* by TextMode */
    char *json;
} Default;

void json_pool_number(Text *text, const char *key, const ClassFile *cls, uint16_t index)
{
    const Tag tag = pool_tag(cls, index);
    if (tag != TAG_FLOAT && tag != TAG_DOUBLE) {
        json_number(text, key, pool_integer(cls, index));
        return;
    }
    const double value = pool_real(cls, index);
    json_key(text, key);
    text_add(text, isfinite(value) ? "" : "\"");
    text_real(text, value, tag == TAG_FLOAT);
    text_add(text, isfinite(value) ? "" : "\"");
}

static Slice element_name(const ClassFile *cls, const Node *element)
{
    return node_utf8(cls, element, F_ELEMENT_NAME);
}

/* An element's name comes from the file, so it cannot be a trusted key. The value that follows is
 * written as if it began a line, which keeps a comma from coming before it. */
static Text json_named(Text *text, Slice name)
{
    json_slice(text, NULL, name.data ? name : slice_of(""));
    text_char(text, ':');
    return text_part_of(text, text->out);
}

static void json_value(Text *text, const ClassFile *cls, const Node *value);

static void json_elements(Text *text, const ClassFile *cls, const Node *annotation)
{
    NODE_FOR_EACH (element, cls, node_child(cls, annotation, F_ELEMENTS)) {
        Text inner = json_named(text, element_name(cls, element));
        json_value(&inner, cls, node_nth(cls, element, 1));
    }
}

static void json_type(Text *text, const char *key, Slice descriptor)
{
    g_auto(Text) plain = text_new(TEXT_PLAIN);
    text_type(&plain, descriptor, NAMES_QUALIFIED);
    json_string(text, key, plain.out->str);
}

static void json_value(Text *text, const ClassFile *cls, const Node *value)
{
    if (text_is_full(text))
        return;
    const Node *const content = node_nth(cls, value, 1);
    const uint16_t index = content ? node_pool_index(content) : 0;
    const int64_t tag = content ? node_value(cls, value, F_VALUE_TAG) : 's';
    if (tag == 's' || tag == 'e') {
        json_slice(text, NULL,
                   pool_utf8(cls, tag == 's' ? index : node_u2(cls, value, F_ENUM_NAME)));
    } else if (tag == 'Z') {
        json_bool(text, NULL, pool_integer(cls, index) != 0);
    } else if (tag == 'C') {
        char bytes[6];
        const int length = g_unichar_to_utf8((uint16_t)pool_integer(cls, index), bytes);
        json_slice(text, NULL, slice_of_chars(bytes, length));
    } else if (tag == 'c') {
        json_type(text, NULL, pool_utf8(cls, index));
    } else if (tag == '@') {
        json_open(text, NULL, '{');
        json_type(text, "@", node_utf8(cls, content, F_ANNOTATION_TYPE));
        json_elements(text, cls, content);
        text_char(text, '}');
    } else if (tag == '[') {
        json_open(text, NULL, '[');
        NODE_FOR_EACH (item, cls, node_child(cls, value, F_VALUES))
            json_value(text, cls, item);
        text_char(text, ']');
    } else {
        json_pool_number(text, NULL, cls, index);
    }
}

static void add_default(Defaults *defaults, const ClassFile *cls, Slice name, const Node *value)
{
    Default item = {.name = slice_copy(name)};
    for (TextMode mode = TEXT_PLAIN; mode <= TEXT_MARKED; mode++) {
        Text java = text_on(g_string_new(NULL), mode);
        text_set_limit(&java);
        text_element_value(&java, cls, value, NAMES_SIMPLE);
        item.java[mode] = g_string_free(java.out, FALSE);
    }
    Text json = text_on(g_string_new(NULL), TEXT_PLAIN);
    text_set_limit(&json);
    json_value(&json, cls, value);
    item.json = g_string_free(json.out, FALSE);
    g_array_append_val(defaults, item);
}

static void clear_default(void *data)
{
    Default *const item = data;
    g_free(item->name);
    g_free(item->json);
    for (size_t i = 0; i < G_N_ELEMENTS(item->java); i++)
        g_free(item->java[i]);
}

Defaults *defaults_new(const Summary *annotation)
{
    Defaults *const defaults = g_array_new(FALSE, FALSE, sizeof(Default));
    g_array_set_clear_func(defaults, clear_default);
    g_auto(OpenClass) open = {0};
    if (!annotation || !open_class(annotation->entry, &open))
        return defaults;
    const ClassFile *const cls = open.cls;
    NODE_FOR_EACH (method, cls, node_child(cls, class_root(cls), F_METHODS)) {
        const Node *const value =
            node_nth(cls, node_attribute(cls, method, F_ANNOTATION_DEFAULT), 2);
        Member member;
        if (value && member_read(cls, method, &member))
            add_default(defaults, cls, member.name, value);
    }
    return defaults;
}

/* The Defaults that apply to an annotation. */
static GPtrArray *left_out(const Defaults *defaults, const ClassFile *cls, const Node *annotation)
{
    g_autoptr(GHashTable) given = slice_table_new(g_free, NULL);
    NODE_FOR_EACH (element, cls, node_child(cls, annotation, F_ELEMENTS))
        g_hash_table_add(given, slice_copy(element_name(cls, element)));
    GPtrArray *const found = g_ptr_array_new();
    for (uint32_t i = 0; i < defaults->len; i++) {
        Default *const item = &g_array_index(defaults, Default, i);
        if (!g_hash_table_contains(given, item->name))
            g_ptr_array_add(found, item);
    }
    return found;
}

/* As it was when the use was compiled, which is what decides whether reflection sees it. */
static const char *retention(const Node *annotation)
{
    const bool is_invisible = node_ancestor(annotation, F_INVISIBLE_ANNOTATIONS) ||
                              node_ancestor(annotation, F_INVISIBLE_PARAMETER_ANNOTATIONS) ||
                              node_ancestor(annotation, F_INVISIBLE_TYPE_ANNOTATIONS);
    return is_invisible ? "CLASS" : "RUNTIME";
}

static void add_name(Text *text, Slice name, bool first)
{
    text_add(text, first ? "(" : ", ");
    text_name(text, STYLE_PLAIN, name);
    text_add(text, " = ");
}

void annotation_values_text(Text *text, const Defaults *defaults, const ClassFile *cls,
                            const Node *annotation, Names names)
{
    g_autoptr(GPtrArray) implied = left_out(defaults, cls, annotation);
    uint32_t count = 0;
    text_styled(text, STYLE_TYPE, "@");
    text_type(text, node_utf8(cls, annotation, F_ANNOTATION_TYPE), names);
    NODE_FOR_EACH (element, cls, node_child(cls, annotation, F_ELEMENTS)) {
        if (text_is_full(text))
            break;
        add_name(text, element_name(cls, element), count++ == 0);
        text_element_value(text, cls, node_nth(cls, element, 1), NAMES_SIMPLE);
    }
    for (uint32_t i = 0; i < implied->len; i++) {
        const Default *const item = implied->pdata[i];
        add_name(text, *item->name, count++ == 0);
        text_add(text, item->java[text->mode]);
        text_styled(text, STYLE_DIM, " by default");
    }
    text_add(text, count > 0 ? ")  " : "  ");
    text_styled(text, STYLE_DIM, retention(annotation));
}

void annotation_values_json(Text *text, const Defaults *defaults, const ClassFile *cls,
                            const Node *annotation)
{
    g_autoptr(GPtrArray) implied = left_out(defaults, cls, annotation);
    json_open(text, "values", '{');
    json_elements(text, cls, annotation);
    for (uint32_t i = 0; i < implied->len; i++) {
        const Default *const item = implied->pdata[i];
        json_named(text, *item->name);
        text_add(text, item->json);
    }
    text_char(text, '}');
    json_open(text, "defaults", '[');
    for (uint32_t i = 0; i < implied->len; i++)
        json_slice(text, NULL, *((const Default *)implied->pdata[i])->name);
    text_char(text, ']');
    json_string(text, "retention", retention(annotation));
}
