#include "classfile/pool.h"
#include "present/java/parameters.h"
#include "present/java/source/writer.h"
#include "present/text/escape.h"

static void write_described(Writer *writer, Slice descriptor)
{
    write_type(writer, unit_described_type(writer->unit, descriptor));
}

static void write_annotation(Writer *writer, const ClassFile *file, const Node *annotation)
{
    text_styled(&writer->text, STYLE_TYPE, "@");
    write_described(writer, node_utf8(file, annotation, F_ANNOTATION_TYPE));
    const Nodes elements = node_children(file, node_child(file, annotation, F_ELEMENTS));
    for (uint32_t i = 0; i < elements.count && !text_is_full(&writer->text); i++) {
        const Slice name = node_utf8(file, &elements.items[i], F_ELEMENT_NAME);
        put(writer, i == 0 ? "(" : ", ");
        if (elements.count > 1 || !slice_is(name, "value")) {
            write_identifier(writer, STYLE_PLAIN, name);
            put(writer, " = ");
        }
        write_element_value(writer, file, node_nth(file, &elements.items[i], 1));
    }
    put(writer, elements.count > 0 ? ")" : "");
}

static void write_array(Writer *writer, const ClassFile *file, Nodes items)
{
    const uint32_t indent = writer->indent + 2 * INDENT;
    put(writer, "{");
    for (uint32_t i = 0; i < items.count && !text_is_full(&writer->text); i++) {
        put(writer, i > 0 ? "," : "");
        if (i > 0 && text_column(&writer->text) > WIDEST_LINE - 20)
            start_line_at(writer, indent);
        else
            put(writer, i > 0 ? " " : "");
        write_element_value(writer, file, &items.items[i]);
    }
    put(writer, "}");
}

void write_element_value(Writer *writer, const ClassFile *file, const Node *value)
{
    const Node *const content = node_nth(file, value, 1);
    const uint16_t index = content ? node_pool_index(content) : 0;
    const int64_t tag = content ? node_value(file, value, F_VALUE_TAG) : 0;
    if (tag == 'e' || tag == 'c') {
        write_described(writer, pool_utf8(file, index));
        put(writer, ".");
        if (tag == 'c')
            put_keyword(writer, "class");
        else
            write_identifier(writer, STYLE_PLAIN, node_utf8(file, value, F_ENUM_NAME));
    } else if (tag == '@') {
        write_annotation(writer, file, content);
    } else if (tag == '[') {
        write_array(writer, file, node_children(file, node_child(file, value, F_VALUES)));
    } else if (tag == 's' && pool_utf8(file, index).data) {
        text_quoted(&writer->text, pool_utf8(file, index));
    } else if (pool_is(file, index, TAG_BIT(TAG_FLOAT) | TAG_BIT(TAG_DOUBLE))) {
        write_number(writer, pool_tag(file, index) == TAG_FLOAT ? 'F' : 'D',
                     (int64_t)pool_bits(file, index), false);
    } else if (pool_is(file, index, TAG_BIT(TAG_INTEGER) | TAG_BIT(TAG_LONG))) {
        write_number(writer, (char)(tag == 'F' || tag == 'D' ? 'I' : tag),
                     pool_integer(file, index), false);
    } else {
        text_styled(&writer->text, STYLE_PROBLEM, "?");
    }
}

void write_annotations(Writer *writer, const ClassFile *file, GPtrArray *annotations,
                       bool on_own_lines)
{
    g_autoptr(GPtrArray) list = annotations;
    GPtrArray *waiting = NULL;
    for (uint32_t i = 0; list && i < list->len && !text_is_full(&writer->text); i++) {
        const Node *const annotation = list->pdata[i];
        if (node_child(file, annotation, F_TYPE_PATH)) {
            waiting = waiting ? waiting : g_ptr_array_new();
            g_ptr_array_add(waiting, (Node *)annotation);
            continue;
        }
        if (on_own_lines && annotation_is_metadata(file, annotation)) {
            text_styled(&writer->text, STYLE_DIM, "// @");
            write_identifier(
                writer, STYLE_DIM,
                class_written_name(unit_described_type(
                                       writer->unit, node_utf8(file, annotation, F_ANNOTATION_TYPE))
                                       ->cls));
            text_styled(&writer->text, STYLE_DIM, "(...)");
        } else {
            write_annotation(writer, file, annotation);
        }
        if (on_own_lines)
            start_line(writer);
        else
            put(writer, " ");
    }
    g_clear_pointer(&writer->waiting, g_ptr_array_unref);
    writer->waiting = waiting;
    writer->waiting_file = file;
}

void write_waiting_annotations(Writer *writer)
{
    g_autoptr(GPtrArray) list = g_steal_pointer(&writer->waiting);
    for (uint32_t i = 0; list && i < list->len && !text_is_full(&writer->text); i++) {
        write_annotation(writer, writer->waiting_file, list->pdata[i]);
        put(writer, " ");
    }
}
