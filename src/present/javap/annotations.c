/* Annotations, which javap writes twice: as pool indexes, then resolved. */
#include "classfile/pool.h"
#include "present/java/type.h"
#include "present/javap/listing_private.h"
#include "present/text/escape.h"

typedef void (*ValueWriter)(Listing *listing, const Node *value);

static void add_indexes(Listing *listing, const Node *value);
static void add_resolved(Listing *listing, const Node *value);

static void add_array(Listing *listing, const Node *value, ValueWriter add_item)
{
    text_char(listing->text, '[');
    LISTING_FOR_EACH (item, listing, node_child(listing->cls, value, F_VALUES)) {
        if (node_position(item) > 0)
            text_char(listing->text, ',');
        add_item(listing, item);
    }
    text_char(listing->text, ']');
}

static void add_annotation_indexes(Listing *listing, const Node *annotation)
{
    listing_add(listing, node_child(listing->cls, annotation, F_ANNOTATION_TYPE), "%#.(");
    LISTING_FOR_EACH (element, listing, node_child(listing->cls, annotation, F_ELEMENTS)) {
        listing_add(listing, element, node_position(element) > 0 ? ",%#0=" : "%#0=");
        add_indexes(listing, node_nth(listing->cls, element, 1));
    }
    text_char(listing->text, ')');
}

static void add_indexes(Listing *listing, const Node *value)
{
    const char tag = (char)node_value(listing->cls, value, F_VALUE_TAG);
    if (tag == '[') {
        add_array(listing, value, add_indexes);
        return;
    }
    if (tag)
        text_char(listing->text, tag);
    if (tag == '@')
        add_annotation_indexes(listing, node_nth(listing->cls, value, 1));
    else
        listing_add(listing, value, tag == 'e' ? "%#1.%#2" : "%#1");
}

static void add_annotation_resolved(Listing *listing, const Node *annotation)
{
    const ClassFile *const cls = listing->cls;
    text_type(listing->text, node_utf8(cls, annotation, F_ANNOTATION_TYPE), NAMES_JAVAP);
    const Node *const elements = node_child(cls, annotation, F_ELEMENTS);
    if (node_children(cls, elements).count == 0)
        return;
    text_char(listing->text, '(');
    listing->indent += LISTING_INDENT;
    LISTING_FOR_EACH (element, listing, elements) {
        listing_add(listing, element, "\n%c0=");
        add_resolved(listing, node_nth(cls, element, 1));
    }
    listing->indent -= LISTING_INDENT;
    listing_add(listing, NULL, "\n)");
}

/* javap escapes nothing here. In a pipe we follow it as far as a terminal would come to no harm. */
static void add_character(Listing *listing, uint16_t character)
{
    enum { ENQUIRY = 5 };
    const bool is_harmless = character < ENQUIRY || character == '\t' || character == '\n';
    if (!listing->text->keeps_invisible || !is_harmless)
        text_character(listing->text, character, ESCAPE_NAME);
    else if (character == '\n')
        listing_add(listing, NULL, "'\n'");
    else
        text_bytes(listing->text, (const char[]){'\'', (char)character, '\''}, 3);
}

static void add_resolved(Listing *listing, const Node *value)
{
    static const char *const PATTERNS[UINT8_MAX + 1] = {
        ['B'] = "(byte) %c1", ['S'] = "(short) %c1", ['s'] = "\"%c1\"",
        ['e'] = "%c1.%c2",    ['c'] = "class %c1",
    };
    const ClassFile *const cls = listing->cls;
    const uint8_t tag = (uint8_t)node_value(cls, value, F_VALUE_TAG);
    const uint16_t index = node_u2(cls, value, F_INT_CONSTANT);
    const bool is_integer = pool_tag(cls, index) == TAG_INTEGER;
    const int64_t number = pool_integer(cls, index);
    if (tag == '[') {
        add_array(listing, value, add_resolved);
    } else if (tag == '@') {
        text_char(listing->text, '@');
        add_annotation_resolved(listing, node_nth(cls, value, 1));
    } else if (tag == 'C' && is_integer) {
        add_character(listing, (uint16_t)number);
    } else if (tag == 'Z' && is_integer && (number == 0 || number == 1)) {
        text_styled(listing->text, STYLE_KEYWORD, number ? "true" : "false");
    } else if (tag == 'Z') {
        listing_add(listing, value, "%#1");
    } else {
        listing_add(listing, value, PATTERNS[tag] ? PATTERNS[tag] : "%c1");
    }
}

static void add_live_ranges(Listing *listing, const Node *ranges)
{
    if (node_children(listing->cls, ranges).count == 0) {
        text_add(listing->text, ", lvarOffset is Null!");
        return;
    }
    LISTING_FOR_EACH (range, listing, ranges) {
        text_add(listing->text, node_position(range) == 0 ? ", {" : "; ");
        listing_add(listing, range, "start_pc=%d0, length=%d1, index=%d2");
    }
    text_char(listing->text, '}');
}

static void add_type_path(Listing *listing, const Node *path)
{
    enum { TYPE_ARGUMENT = 3 };
    if (node_children(listing->cls, path).count == 0)
        return;
    text_add(listing->text, ", location=[");
    LISTING_FOR_EACH (step, listing, path) {
        listing_add(listing, step, node_position(step) == 0 ? "%t0" : ", %t0");
        if (node_value(listing->cls, step, F_PATH_KIND) == TYPE_ARGUMENT)
            listing_add(listing, step, "(%d1)");
    }
    text_char(listing->text, ']');
}

static void add_target(Listing *listing, const Node *annotation)
{
    static const char *const PATTERNS[FIELD_COUNT] = {
        [F_TYPE_PARAMETER_TARGET] = ", param_index=%d0",
        [F_SUPERTYPE_TARGET] = ", type_index=%d0",
        [F_BOUND_TARGET] = ", param_index=%d0, bound_index=%d1",
        [F_FORMAL_PARAMETER_TARGET] = ", param_index=%d0",
        [F_THROWS_TARGET] = ", type_index=%d0",
        [F_CATCH_TARGET] = ", exception_index=%d0",
        [F_OFFSET_TARGET] = ", offset=%d0",
        [F_TYPE_ARGUMENT_TARGET] = ", offset=%d0, type_index=%d1",
    };
    const ClassFile *const cls = listing->cls;
    listing_add(listing, annotation, ": %t0");
    const Node *const target = node_nth(cls, annotation, 1);
    if (target && target->field == F_LOCALVAR_TARGET)
        add_live_ranges(listing, node_child(cls, target, F_LIVE_RANGES));
    else if (target && PATTERNS[target->field])
        listing_add(listing, target, PATTERNS[target->field]);
    add_type_path(listing, node_child(cls, node_child(cls, annotation, F_TYPE_PATH), F_PATH));
}

/* Ends the line of indexes and writes the resolved form under it. */
static void write_below(Listing *listing, const Node *node, ValueWriter add)
{
    listing->indent += LISTING_INDENT;
    listing_add(listing, NULL, "\n");
    add(listing, node);
    listing_end(listing);
    listing->indent -= LISTING_INDENT;
}

void listing_annotation(Listing *listing, const Node *annotation)
{
    listing_begin(listing);
    text_number(listing->text, node_position(annotation));
    text_add(listing->text, ": ");
    add_annotation_indexes(listing, annotation);
    if (annotation->field == F_TYPE_ANNOTATION)
        add_target(listing, annotation);
    write_below(listing, annotation, add_annotation_resolved);
}

void listing_annotated_parameter(Listing *listing, const Node *parameter)
{
    listing_begin(listing);
    text_add(listing->text, "parameter ");
    text_number(listing->text, node_position(parameter));
    text_char(listing->text, ':');
    listing_end(listing);
    listing->indent += LISTING_INDENT;
    LISTING_FOR_EACH (annotation, listing, node_child(listing->cls, parameter, F_ANNOTATIONS))
        listing_annotation(listing, annotation);
    listing->indent -= LISTING_INDENT;
}

void listing_annotation_default(Listing *listing, const Node *attribute)
{
    const Node *const value = node_nth(listing->cls, attribute, 2);
    listing_begin(listing);
    text_add(listing->text, "default_value: ");
    add_indexes(listing, value);
    write_below(listing, value, add_resolved);
}
