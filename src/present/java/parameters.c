#include "present/java/parameters.h"

#include "classfile/debug.h"
#include "present/java/declaration.h"
#include "present/text/escape.h"

enum { TARGET_FIELD = 0x13, TARGET_RETURN = 0x14, TARGET_PARAMETER = 0x16 };

/* No method can take more, and no more annotations are searched for a repeat. */
enum { MOST_PARAMETERS = 255, MOST_COMPARED = 64 };

static void append(GPtrArray **list, const Node *annotation)
{
    if (annotation->field == F_DAMAGE)
        return;
    if (!*list)
        *list = g_ptr_array_new();
    g_ptr_array_add(*list, (Node *)annotation);
}

/* An annotation that may stand on both declarations and types is stored as both. */
static bool is_repeat(const ClassFile *cls, const GPtrArray *list, const Node *annotation)
{
    for (uint32_t i = 0; list && i < MIN(list->len, MOST_COMPARED); i++) {
        if (node_u2(cls, list->pdata[i], F_ANNOTATION_TYPE) ==
            node_u2(cls, annotation, F_ANNOTATION_TYPE))
            return true;
    }
    return false;
}

/* Whether a type annotation is on that parameter or, for -1, on the field's or result's type; and
 * on the part of `type` that Java writes first, which for an array is its element. */
static bool leads_type(const ClassFile *cls, const Node *annotation, int64_t parameter, Slice type)
{
    const int64_t target = node_value(cls, annotation, F_TARGET_TYPE);
    const int64_t index = node_value(cls, node_nth(cls, annotation, 1), F_FORMAL_PARAMETER_INDEX);
    if (parameter < 0 ? target != TARGET_FIELD && target != TARGET_RETURN
                      : target != TARGET_PARAMETER || index != parameter)
        return false;
    uint32_t dimensions = 0;
    while (dimensions < type.length && type.data[dimensions] == '[')
        dimensions++;
    return node_value(cls, node_child(cls, annotation, F_TYPE_PATH), F_PATH_LENGTH) == dimensions;
}

static void append_type_annotations(GPtrArray **list, const ClassFile *cls, const Node *owner,
                                    int64_t parameter, Slice type)
{
    NODE_FOR_EACH (attribute, cls, node_child(cls, owner, F_ATTRIBUTES)) {
        if (attribute->field != F_VISIBLE_TYPE_ANNOTATIONS &&
            attribute->field != F_INVISIBLE_TYPE_ANNOTATIONS)
            continue;
        NODE_FOR_EACH (annotation, cls, node_child(cls, attribute, F_TYPE_ANNOTATIONS)) {
            if (leads_type(cls, annotation, parameter, type) && !is_repeat(cls, *list, annotation))
                append(list, annotation);
        }
    }
}

GPtrArray *annotations_of(const ClassFile *cls, const Node *owner)
{
    GPtrArray *list = NULL;
    NODE_FOR_EACH (attribute, cls, node_child(cls, owner, F_ATTRIBUTES)) {
        if (attribute->field != F_VISIBLE_ANNOTATIONS &&
            attribute->field != F_INVISIBLE_ANNOTATIONS)
            continue;
        NODE_FOR_EACH (annotation, cls, node_child(cls, attribute, F_ANNOTATIONS))
            append(&list, annotation);
    }
    const FieldId field = owner->field == F_METHOD_INFO ? F_METHOD_DESCRIPTOR : F_FIELD_DESCRIPTOR;
    append_type_annotations(&list, cls, owner, -1, slice_tail(node_utf8(cls, owner, field), ')'));
    return list;
}

bool annotation_is_metadata(const ClassFile *cls, const Node *annotation)
{
    static const char *const TYPES[] = {
        "Lkotlin/Metadata;", "Lkotlin/coroutines/jvm/internal/DebugMetadata;",
        "Lkotlin/jvm/internal/SourceDebugExtension;", "Lscala/reflect/ScalaSignature;",
        "Lscala/reflect/ScalaLongSignature;"};
    const Slice type = node_utf8(cls, annotation, F_ANNOTATION_TYPE);
    for (size_t i = 0; i < G_N_ELEMENTS(TYPES); i++) {
        if (slice_is(type, TYPES[i]))
            return true;
    }
    return false;
}

void text_annotations(Text *text, const ClassFile *cls, GPtrArray *annotations)
{
    g_autoptr(GPtrArray) list = annotations;
    for (uint32_t i = 0; list && i < list->len && text->out->len < text->enough; i++) {
        text_annotation(text, cls, list->pdata[i], NAMES_SOURCE);
        text_char(text, ' ');
    }
}

/* A method's descriptor lists every parameter; its other tables may leave out made-up ones. */
typedef struct {
    const ClassFile *cls;
    const Member *method;
    uint32_t count;
    uint32_t made_up; /* how many the compiler put in front of those in the source */
    uint32_t slots[MOST_PARAMETERS];
    Slice types[MOST_PARAMETERS];
} Parameters;

static bool is_class(Slice type, Slice name)
{
    return name.data && type.length == name.length + 2 &&
           memcmp(type.data + 1, name.data, name.length) == 0;
}

static void read_descriptor(Parameters *parameters)
{
    const ClassFile *const cls = parameters->cls;
    const bool is_constructor = slice_is(parameters->method->name, "<init>");
    Signature signature;
    if (!signature_split(parameters->method->descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature))
        return;
    uint32_t slot = !(parameters->method->flags & ACC_STATIC);
    Slice type;
    while (parameters->count < MOST_PARAMETERS && signature_next_type(&signature.types, &type)) {
        if (is_constructor && parameters->count == 0)
            parameters->made_up =
                is_class(type, class_outer_name(cls)) &&
                !(node_u2(cls, class_nesting(cls, class_name(cls)), F_INNER_FLAGS) & ACC_STATIC);
        parameters->types[parameters->count] = type;
        parameters->slots[parameters->count++] = slot;
        slot += signature_slots(type);
    }
    if (is_constructor && (cls->access_flags & ACC_ENUM))
        parameters->made_up = 2;
}

/* Where in the descriptor a list of `count` parameters starts. */
static uint32_t start_of(const Parameters *parameters, uint32_t count)
{
    return count < parameters->count ? MIN(parameters->made_up, parameters->count - count) : 0;
}

/* The row of such a list for the descriptor's parameter at `position`, or NULL. */
static const Node *row_for(const Parameters *parameters, FieldId attribute, FieldId table_field,
                           uint32_t position)
{
    const ClassFile *const cls = parameters->cls;
    const Node *const table =
        node_child(cls, node_attribute(cls, parameters->method->node, attribute), table_field);
    return node_nth(cls, table, position - start_of(parameters, node_children(cls, table).count));
}

static GPtrArray *parameter_annotations(const Parameters *parameters, uint32_t position, Slice type)
{
    static const FieldId KINDS[] = {F_VISIBLE_PARAMETER_ANNOTATIONS,
                                    F_INVISIBLE_PARAMETER_ANNOTATIONS};
    const ClassFile *const cls = parameters->cls;
    GPtrArray *list = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(KINDS); i++) {
        const Node *const row = row_for(parameters, KINDS[i], F_ANNOTATED_PARAMETERS, position);
        NODE_FOR_EACH (annotation, cls, node_child(cls, row, F_ANNOTATIONS))
            append(&list, annotation);
    }
    if (position >= parameters->made_up)
        append_type_annotations(&list, cls, parameters->method->node,
                                position - parameters->made_up, type);
    return list;
}

GPtrArray *annotations_of_parameter(const ClassFile *cls, const Member *method, uint32_t position)
{
    if (!node_attribute(cls, method->node, F_VISIBLE_PARAMETER_ANNOTATIONS) &&
        !node_attribute(cls, method->node, F_INVISIBLE_PARAMETER_ANNOTATIONS) &&
        !node_attribute(cls, method->node, F_VISIBLE_TYPE_ANNOTATIONS) &&
        !node_attribute(cls, method->node, F_INVISIBLE_TYPE_ANNOTATIONS))
        return NULL;
    Parameters parameters = {cls, method};
    read_descriptor(&parameters);
    return position < parameters.count
               ? parameter_annotations(&parameters, position, parameters.types[position])
               : NULL;
}

static void add_parameter(Text *text, const Parameters *parameters, const DebugInfo *debug,
                          uint32_t position, Slice type)
{
    const ClassFile *const cls = parameters->cls;
    const Node *const row = row_for(parameters, F_METHOD_PARAMETERS, F_PARAMETERS, position);
    text_annotations(text, cls, parameter_annotations(parameters, position, type));
    text_modifiers(text, cls, FLAGS_PARAMETER, node_u2(cls, row, F_PARAMETER_FLAGS));
    text_type(text, type, NAMES_SOURCE);
    Slice name = node_utf8(cls, row, F_PARAMETER_NAME);
    if (!name.data && debug && position < parameters->count) {
        const LocalName *const local = debug_info_local(debug, parameters->slots[position], 0);
        name = local ? local->name : name;
    }
    if (name.data) {
        text_char(text, ' ');
        text_name(text, STYLE_PLAIN, name);
    }
}

void text_parameters(Text *text, const ClassFile *cls, const Member *method, Slice types)
{
    Parameters parameters = {cls, method};
    read_descriptor(&parameters);
    const uint32_t count = signature_count_types(types);
    Slice type;
    Code code;
    g_autoptr(DebugInfo) debug =
        count > 0 && code_read(cls, method->node, &code) ? debug_info_new(cls, &code) : NULL;
    const uint32_t start = start_of(&parameters, count);
    for (uint32_t i = 0; signature_next_type(&types, &type) && text_next_item(text, i == 0); i++)
        add_parameter(text, &parameters, debug, start + i, type);
}
