/* Attributes: a table of their forms, and the small ones that a pattern cannot express. */
#include "classfile/pool.h"
#include "classfile/skim.h"
#include "present/java/declaration.h"
#include "present/javap/listing_private.h"
#include "present/text/escape.h"

enum { BYTES_A_LINE = 16, PARAMETER_NAME_WIDTH = 31 };

typedef void (*Writer)(Listing *listing, const Node *node);

typedef struct {
    const char *heading; /* a pattern, after the name and a colon; NULL if `content` writes all */
    const char *row;     /* a pattern for each row of its table */
    Writer write_row;    /* or a function */
    Writer content;      /* or one for the whole attribute */
} Form;

static const Node *table_of(const Listing *listing, const Node *attribute)
{
    return node_nth(listing->cls, attribute, ATTRIBUTE_TABLE_POSITION);
}

static Slice content_of(const Listing *listing, const Node *attribute)
{
    const Slice bytes = node_bytes(listing->cls, attribute);
    return slice_after(bytes, MIN(bytes.length, ATTRIBUTE_HEADER_SIZE));
}

static void write_heading(Listing *listing, const Node *attribute, const char *pattern)
{
    listing_begin(listing);
    text_styled(listing->text, STYLE_HEADING, field_name(attribute->field));
    text_char(listing->text, ':');
    listing_add(listing, attribute, pattern);
    listing_end(listing);
}

static void write_unknown(Listing *listing, const Node *attribute)
{
    Slice bytes = content_of(listing, attribute);
    listing_begin(listing);
    listing_add(listing, attribute, "  %n0: length = 0x");
    text_hex(listing->text, bytes.length, 1);
    text_add(listing->text, " (unknown attribute)");
    listing_end(listing);
    /* A full last line is followed by an empty one. */
    for (uint32_t count = BYTES_A_LINE; count == BYTES_A_LINE && !listing_is_full(listing);) {
        count = MIN(bytes.length, BYTES_A_LINE);
        text_spaces(listing->text, listing->indent + 3);
        text_hex_bytes(listing->text, bytes.data, count, count);
        listing_end(listing);
        bytes = slice_after(bytes, count);
    }
}

static void write_exceptions(Listing *listing, const Node *attribute)
{
    listing_begin(listing);
    text_styled(listing->text, STYLE_KEYWORD, "throws ");
    LISTING_FOR_EACH (thrown, listing, table_of(listing, attribute))
        listing_add(listing, thrown, node_position(thrown) == 0 ? "%j." : ", %j.");
    listing_end(listing);
}

/* From their bytes, as these are a fifth of all lines. */
static inline void write_debug_rows(Listing *listing, const Node *attribute, uint32_t row_size,
                                    void (*add_row)(Listing *listing, const uint8_t *row))
{
    const Slice rows = skim_rows(content_of(listing, attribute), row_size);
    for (uint32_t at = 0; at < rows.length && !listing_is_full(listing); at += row_size) {
        listing_begin(listing);
        add_row(listing, rows.data + at);
        listing_end(listing);
        if (listing->problem)
            listing_problems(listing,
                             node_nth(listing->cls, table_of(listing, attribute), at / row_size));
    }
}

static void add_line(Listing *listing, const uint8_t *row)
{
    text_add(listing->text, "line ");
    text_number(listing->text, read_u2(row + LINE_NUMBER_AT));
    text_add(listing->text, ": ");
    text_number(listing->text, read_u2(row));
}

static void write_lines(Listing *listing, const Node *attribute)
{
    write_debug_rows(listing, attribute, LINE_ROW_SIZE, add_line);
}

static void add_variable(Listing *listing, const uint8_t *row)
{
    enum { START_WIDTH = 5, LENGTH_WIDTH = 8, SLOT_WIDTH = 6, NAME_WIDTH = 5 };
    Text *const text = listing->text;
    const uint16_t name = read_u2(row + VARIABLE_NAME_AT);
    text_number_right(text, read_u2(row), START_WIDTH);
    text_number_right(text, read_u2(row + VARIABLE_LENGTH_AT), LENGTH_WIDTH);
    text_number_right(text, read_u2(row + VARIABLE_SLOT_AT), SLOT_WIDTH);
    text_spaces(text, 1 + NAME_WIDTH - MIN(pool_text(listing->cls, name).length, NAME_WIDTH));
    listing_constant(listing, name);
    text_add(text, "   ");
    listing_constant(listing, read_u2(row + VARIABLE_TYPE_AT));
}

static void write_variables(Listing *listing, const Node *attribute)
{
    write_debug_rows(listing, attribute, VARIABLE_ROW_SIZE, add_variable);
}

static void write_inner_class(Listing *listing, const Node *row, uint16_t flags)
{
    const bool has_name = node_u2(listing->cls, row, F_INNER_NAME) != 0;
    const bool has_outer = node_u2(listing->cls, row, F_OUTER_INFO) != 0;
    listing_begin(listing);
    text_modifiers(listing->text, listing->cls, FLAGS_INNER_CLASS,
                   flags & ~(flags & ACC_INTERFACE ? ACC_ABSTRACT : 0));
    listing_add(listing, row, has_name ? "%#2= %#0" : "%#0");
    listing_add(listing, row, has_outer ? " of %#1;\t" : ";\t");
    listing_add(listing, row, has_name ? "%n2=%k0" : "%k0");
    listing_add(listing, row, has_outer ? " of %k1" : "");
    listing_end(listing);
}

/* Left out, heading and all, if none of the classes is visible enough. */
static void write_inner_classes(Listing *listing, const Node *attribute)
{
    bool first = true;
    LISTING_FOR_EACH (row, listing, table_of(listing, attribute)) {
        const uint16_t flags = node_u2(listing->cls, row, F_INNER_FLAGS);
        if (!listing_shows(listing, flags))
            continue;
        if (first)
            write_heading(listing, attribute, "");
        first = false;
        listing->indent += LISTING_INDENT;
        write_inner_class(listing, row, flags);
        listing->indent -= LISTING_INDENT;
        listing_problems(listing, row);
    }
}

static void write_enclosing_method(Listing *listing, const Node *attribute)
{
    const uint16_t method = node_u2(listing->cls, attribute, F_ENCLOSING_METHOD_INDEX);
    listing_begin(listing);
    text_styled(listing->text, STYLE_HEADING, "EnclosingMethod");
    listing_add(listing, attribute, ": %#2.%#3\t%j2");
    Reference reference;
    if (pool_reference(listing->cls, method, &reference)) {
        text_char(listing->text, '.');
        text_name(listing->text, STYLE_MEMBER, reference.name);
    }
    listing_end(listing);
}

static void write_parameter(Listing *listing, const Node *parameter)
{
    const uint16_t flags = node_u2(listing->cls, parameter, F_PARAMETER_FLAGS);
    const bool has_name = node_u2(listing->cls, parameter, F_PARAMETER_NAME) != 0;
    listing_begin(listing);
    listing_add(listing, parameter, has_name ? "%c0" : "<no name>");
    if (text_column(listing->text) < listing->indent + PARAMETER_NAME_WIDTH)
        text_pad(listing->text, listing->indent + PARAMETER_NAME_WIDTH);
    text_style(listing->text, STYLE_KEYWORD);
    text_add(listing->text, flags & ACC_FINAL ? "final " : "");
    text_add(listing->text, flags & ACC_MANDATED ? "mandated " : "");
    text_add(listing->text, flags & ACC_SYNTHETIC ? "synthetic" : "");
    listing_end(listing);
}

static void write_bootstrap_method(Listing *listing, const Node *method)
{
    listing_begin(listing);
    text_number(listing->text, node_position(method));
    listing_add(listing, method, ": %#0 %c0\n  Method arguments:");
    listing_end(listing);
    listing_rows(listing, node_child(listing->cls, method, F_BOOTSTRAP_ARGUMENTS), "  %#. %c.");
}

static bool is_line_break_or_tab(uint8_t byte)
{
    return byte == '\r' || byte == '\n' || byte == '\t';
}

/* A line for each of the text's own, with its tabs. Empty ones are left out, but for the first. */
static void write_debug_extension(Listing *listing, const Node *attribute)
{
    const Slice content = content_of(listing, attribute);
    for (uint32_t start = 0, end = 0; start < content.length && !listing_is_full(listing);
         start = ++end) {
        while (end < content.length && !is_line_break_or_tab(content.data[end]))
            end++;
        const bool at_tab = end < content.length && content.data[end] == '\t';
        if (end > start || at_tab || start == 0)
            listing_begin(listing);
        text_escaped(listing->text, (Slice){content.data + start, end - start}, ESCAPE_NAME);
        if (at_tab)
            text_char(listing->text, '\t');
        if ((!at_tab || end + 1 == content.length) && text_column(listing->text) > 0)
            listing_end(listing);
    }
}

/* javap neither names these nor ends their line. */
static void write_stamp(Listing *listing, const Node *attribute)
{
    listing_begin(listing);
    listing_add(listing, attribute, "%k2");
}

#define VARIABLES "\n  Start  Length  Slot  Name   Signature", .content = write_variables

static const Form FORMS[FIELD_COUNT] = {
    [F_CONSTANT_VALUE] = {" %k2"},
    [F_SIGNATURE] = {" %#2\t%n2"},
    [F_SOURCE_FILE] = {" \"%n2\""},
    [F_SYNTHETIC] = {" true"},
    [F_DEPRECATED] = {" true"},
    [F_NEST_HOST] = {" %k2"},
    [F_NEST_MEMBERS] = {"", "%c."},
    [F_PERMITTED_SUBCLASSES] = {"", "%c."},
    [F_EXCEPTIONS] = {"", .content = write_exceptions},
    [F_INNER_CLASSES] = {.content = write_inner_classes},
    [F_ENCLOSING_METHOD] = {.content = write_enclosing_method},
    [F_METHOD_PARAMETERS] = {"\n  Name                           Flags",
                             .write_row = write_parameter},
    [F_BOOTSTRAP_METHODS] = {"", .write_row = write_bootstrap_method},
    [F_RECORD] = {"", .write_row = listing_component},
    [F_SOURCE_DEBUG_EXTENSION] = {"", .content = write_debug_extension},
    [F_SOURCE_ID] = {.content = write_stamp},
    [F_COMPILATION_ID] = {.content = write_stamp},

    [F_CODE] = {"", .content = listing_code},
    [F_LINE_NUMBER_TABLE] = {"", .content = write_lines},
    [F_LOCAL_VARIABLE_TABLE] = {VARIABLES},
    [F_LOCAL_VARIABLE_TYPE_TABLE] = {VARIABLES},
    [F_CHARACTER_RANGE_TABLE] = {"", .write_row = listing_character_range},
    [F_STACK_MAP_TABLE] = {" number_of_entries = %d2", .write_row = listing_frame},

    [F_VISIBLE_ANNOTATIONS] = {"", .write_row = listing_annotation},
    [F_INVISIBLE_ANNOTATIONS] = {"", .write_row = listing_annotation},
    [F_VISIBLE_TYPE_ANNOTATIONS] = {"", .write_row = listing_annotation},
    [F_INVISIBLE_TYPE_ANNOTATIONS] = {"", .write_row = listing_annotation},
    [F_VISIBLE_PARAMETER_ANNOTATIONS] = {"", .write_row = listing_annotated_parameter},
    [F_INVISIBLE_PARAMETER_ANNOTATIONS] = {"", .write_row = listing_annotated_parameter},
    [F_ANNOTATION_DEFAULT] = {"", .content = listing_annotation_default},

    [F_MODULE] = {"", .content = listing_module},
    [F_MODULE_PACKAGES] = {"", "%#.\t%j."},
    [F_MODULE_MAIN_CLASS] = {" %#2\t%j2"},
    [F_MODULE_HASHES] = {"", .content = listing_module_hashes},
    [F_MODULE_TARGET] = {"", .content = listing_module_target},
    [F_MODULE_RESOLUTION] = {"", .content = listing_module_resolution},
};

static void write_known(Listing *listing, const Node *attribute, const Form *form)
{
    if (!form->heading) {
        form->content(listing, attribute);
        return;
    }
    write_heading(listing, attribute, form->heading);
    if (form->row)
        listing_rows(listing, table_of(listing, attribute), form->row);
    listing->indent += LISTING_INDENT;
    if (form->content)
        form->content(listing, attribute);
    LISTING_FOR_EACH (row, listing, form->write_row ? table_of(listing, attribute) : NULL) {
        form->write_row(listing, row);
        listing_problems(listing, row);
    }
    listing->indent -= LISTING_INDENT;
}

void listing_attribute(Listing *listing, const Node *attribute)
{
    if (!attribute)
        return;
    /* javap goes by the name alone, also where a JVM would not know the attribute. */
    const bool was_in_misplaced = listing->in_misplaced;
    const Node *const named = was_in_misplaced ? NULL : node_misplaced(listing->cls, attribute);
    listing->in_misplaced |= named != NULL;
    const Node *const shown = named ? named : attribute;
    const Form *const form = &FORMS[shown->field];
    if (form->heading || form->content)
        write_known(listing, shown, form);
    else
        write_unknown(listing, shown);
    listing->in_misplaced = was_in_misplaced;
    listing_problems(listing, attribute);
}

void listing_attributes(Listing *listing, const Node *owner)
{
    LISTING_FOR_EACH (attribute, listing, node_child(listing->cls, owner, F_ATTRIBUTES))
        listing_attribute(listing, attribute);
}
