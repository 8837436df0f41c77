/* The top of the listing: the file, the class's declaration and the constant pool. */
#include "classfile/link.h"
#include "classfile/pool.h"
#include "classfile/problem.h"
#include "present/java/declaration.h"
#include "present/java/directive.h"
#include "present/javap/listing_private.h"
#include "present/text/constant.h"
#include "present/text/escape.h"

#include <openssl/sha.h>
#include <time.h>

enum { KIND_WIDTH = 19 };

static void add_date(Text *text, time_t seconds)
{
    static const char MONTHS[][5] = {"Jan ", "Feb ", "Mar ", "Apr ", "May ", "Jun ",
                                     "Jul ", "Aug ", "Sep ", "Oct ", "Nov ", "Dec "};
    struct tm date;
    if (seconds == 0 || !localtime_r(&seconds, &date)) {
        text_add(text, "Size ");
        return;
    }
    text_add(text, "Last modified ");
    text_add(text, MONTHS[date.tm_mon]);
    text_number(text, date.tm_mday);
    text_add(text, ", ");
    text_number(text, date.tm_year + 1900);
    text_add(text, "; size ");
}

/* Not by GLib, which does not use the processor's instructions for it; nor by OpenSSL's EVP, which
 * takes 1.5 ms to start. */
static void add_checksum(Text *text, const ClassFile *cls)
{
    SHA256_CTX context;
    uint8_t digest[SHA256_DIGEST_LENGTH];
    SHA256_Init(&context);
    SHA256_Update(&context, cls->data, cls->size);
    SHA256_Final(digest, &context);
    for (size_t i = 0; i < sizeof digest; i++) {
        text_char(text, "0123456789abcdef"[digest[i] >> 4]);
        text_char(text, "0123456789abcdef"[digest[i] & 0xF]);
    }
}

static void write_file(Listing *listing, const ListingFile *file)
{
    Text *const text = listing->text;
    const ClassFile *const cls = listing->cls;
    text_style(text, STYLE_HEADING);
    text_add(text, "Classfile ");
    text_untrusted(text, file->source);
    text_newline(text);
    listing->indent = LISTING_INDENT;
    listing_begin(listing);
    add_date(text, (time_t)file->modified);
    text_number(text, cls->size);
    listing_add(listing, NULL, " bytes\nSHA-256 checksum ");
    add_checksum(text, cls);
    listing_end(listing);
}

static bool is_object(Slice name)
{
    return slice_is(name, "java/lang/Object");
}

static void add_supertypes(Listing *listing, const char *interfaces_keyword)
{
    const ClassFile *const cls = listing->cls;
    const Slice super = class_super_name(cls);
    if (!(cls->access_flags & ACC_INTERFACE) && super.data && !is_object(super)) {
        text_styled(listing->text, STYLE_KEYWORD, " extends ");
        text_class(listing->text, super, NAMES_JAVAP);
    }
    LISTING_FOR_EACH (interface, listing, node_child(cls, class_root(cls), F_INTERFACES)) {
        if (node_position(interface) == 0)
            text_styled(listing->text, STYLE_KEYWORD, interfaces_keyword);
        else
            text_char(listing->text, ',');
        listing_add(listing, interface, "%j.");
    }
}

static void add_generic_supertypes(Listing *listing, Signature signature,
                                   const char *interfaces_keyword)
{
    Text *const text = listing->text;
    const Names names = listing->options.verbose ? NAMES_JAVAP_VERBOSE : NAMES_JAVAP;
    text_type_parameters(text, signature.type_parameters, names);
    Slice super;
    if (signature_next_type(&signature.types, &super) &&
        !(listing->cls->access_flags & ACC_INTERFACE) &&
        (listing->options.verbose || !slice_is(super, "Ljava/lang/Object;"))) {
        text_styled(text, STYLE_KEYWORD, " extends ");
        text_type(text, super, names);
    }
    if (signature.types.length > 0)
        text_styled(text, STYLE_KEYWORD, interfaces_keyword);
    text_types(text, signature.types, ", ", names);
}

static void add_class_declaration(Listing *listing)
{
    const ClassFile *const cls = listing->cls;
    const bool is_interface = cls->access_flags & ACC_INTERFACE;
    text_modifiers(listing->text, cls, FLAGS_CLASS,
                   cls->access_flags & ~(is_interface ? ACC_ABSTRACT : 0));
    text_styled(listing->text, STYLE_KEYWORD, is_interface ? "interface " : "class ");
    listing_add(listing, node_child(cls, class_root(cls), F_THIS_CLASS), "%j.");
    const char *const keyword = is_interface ? " extends " : " implements ";
    Signature signature;
    if (signature_split(member_signature(cls, class_root(cls)), SYNTAX_CLASS_SIGNATURE, &signature))
        add_generic_supertypes(listing, signature, keyword);
    else
        add_supertypes(listing, keyword);
}

static void write_declaration(Listing *listing)
{
    const Node *const module = module_attribute(listing->cls);
    if (module)
        text_module_header(listing->text, listing->cls, module);
    else
        add_class_declaration(listing);
    if (!listing->options.verbose)
        text_add(listing->text, " {");
    listing_end(listing);
}

/* A line about one of the root's children, unless the file is cut before it. */
static void write_item(Listing *listing, FieldId field, const char *pattern)
{
    const Node *const node = node_child(listing->cls, class_root(listing->cls), field);
    if (node)
        listing_line(listing, node, pattern);
}

static void write_counts(Listing *listing)
{
    static const struct {
        FieldId field;
        const char *pattern;
    } COUNTS[] = {{F_INTERFACES_COUNT, "interfaces: %d."},
                  {F_FIELDS_COUNT, ", fields: %d."},
                  {F_METHODS_COUNT, ", methods: %d."},
                  {F_ATTRIBUTES_COUNT, ", attributes: %d."}};
    listing_begin(listing);
    for (size_t i = 0; i < G_N_ELEMENTS(COUNTS); i++)
        listing_add(listing, node_child(listing->cls, class_root(listing->cls), COUNTS[i].field),
                    COUNTS[i].pattern);
    listing_end(listing);
}

static void write_header(Listing *listing)
{
    const ClassFile *const cls = listing->cls;
    write_item(listing, F_MINOR_VERSION, "minor version: %d.");
    write_item(listing, F_MAJOR_VERSION, "major version: %d.");
    if (!cls->has_header)
        return;
    listing_flags(listing, FLAGS_CLASS, cls->access_flags);
    write_item(listing, F_THIS_CLASS, "this_class: %#.\t%n.");
    write_item(listing, F_SUPER_CLASS,
               cls->super_class ? "super_class: %#.\t%n." : "super_class: %#.");
    write_counts(listing);
}

static size_t digit_count(uint32_t number)
{
    return 1U + (number > 9) + (number > 99) + (number > 999) + (number > 9999);
}

/* The indexes in an entry. They are read from its bytes, as the pool is half of most listings. */
static void add_entry_indexes(Listing *listing, Tag tag, const uint8_t *payload)
{
    Text *const text = listing->text;
    if (tag == TAG_METHOD_HANDLE)
        text_number(text, payload[0]);
    else
        text_index(text, read_u2(payload));
    if (!(TAG_BIT(tag) & TAGS_NAMED)) {
        text_char(text, TAG_BIT(tag) & TAGS_MEMBER ? '.' : ':');
        text_index(text, read_u2(payload + (tag == TAG_METHOD_HANDLE ? 1 : 2)));
    }
    listing_comment(listing);
    if (tag == TAG_METHOD_TYPE)
        text_char(text, ' ');
}

static void write_entry(Listing *listing, uint32_t index, size_t width)
{
    Text *const text = listing->text;

    const Tag tag = pool_tag(listing->cls, index);
    if (tag == TAG_NONE)
        return;
    text_spaces(text, listing->indent + width - digit_count(index));
    text_index(text, index);
    text_add(text, " = ");
    const size_t content_column = text_column(text) + KIND_WIDTH;
    text_style(text, STYLE_KEYWORD);
    if (tag == TAG_UTF8)
        text_add(text, "Utf8");
    else
        text_add(text, TAGS[tag].name);
    text_style(text, STYLE_PLAIN);
    text_pad(text, content_column);
    if (!(TAG_BIT(tag) & (TAG_BIT(TAG_UTF8) | TAGS_NUMBER)))
        add_entry_indexes(listing, tag, pool_payload(listing->cls, index));
    listing_constant(listing, (uint16_t)index);
    listing_end(listing);
}

static void write_pool(Listing *listing)
{
    const Node *const pool = node_child(listing->cls, class_root(listing->cls), F_POOL);
    if (!pool)
        return;
    text_styled(listing->text, STYLE_HEADING, "Constant pool:");
    listing_end(listing);
    const size_t width = digit_count(listing->cls->pool_count);
    for (uint32_t index = 1; index < listing->cls->pool_readable && !listing_is_full(listing);
         index++) {
        write_entry(listing, index, width);
        if (listing->problem)
            listing_problems(listing, link_pool_entry(listing->cls, index));
    }
}

static void write_body(Listing *listing)
{
    const ClassFile *const cls = listing->cls;
    listing_problems(listing, node_child(cls, class_root(cls), F_FIELDS_COUNT));
    if (listing->options.verbose) {
        text_char(listing->text, '{');
        listing_end(listing);
    } else {
        listing_directives(listing, module_attribute(cls));
    }
    listing_members(listing, F_FIELDS);
    listing_members(listing, F_METHODS);
    listing->indent = 0;
    listing->blank_pending = false;
    listing_line(listing, NULL, "}");
    if (listing->options.verbose)
        listing_attributes(listing, class_root(cls));
}

static void write_class(Listing *listing, const ListingFile *file)
{
    const ClassFile *const cls = listing->cls;
    if (listing->options.file)
        write_file(listing, file);
    const Node *const source = node_attribute(cls, class_root(cls), F_SOURCE_FILE);
    if (source)
        listing_line(listing, source, "Compiled from \"%n2\"");
    if (cls->has_header)
        write_declaration(listing);
    listing->indent = LISTING_INDENT;
    if (listing->options.verbose) {
        write_header(listing);
        listing_problems(listing, node_child(cls, class_root(cls), F_POOL_COUNT));
        write_pool(listing);
    }
    if (cls->has_header)
        write_body(listing);
    listing_problems(listing, class_root(cls));
    if (text_column(listing->text) > 0)
        listing_end(listing);
}

bool listing_write(Text *text, const ClassFile *cls, const ListingFile *file,
                   const ListingOptions *options)
{
    g_autofree Written *written = g_new0(Written, cls->pool_readable);
    Listing listing = {text, cls, *options, class_next_problem(cls, NULL), written, text->out->len};
    listing.options.file |= options->verbose;
    listing.options.descriptors |= options->verbose;
    text->enough = text->out->len + ((size_t)LISTING_LIMIT_MB << 20);
    write_class(&listing, file);
    const bool is_whole = !listing_is_full(&listing);
    if (!is_whole) {
        text_styled(text, STYLE_PROBLEM,
                    "Error: the listing stops at " G_STRINGIFY(LISTING_LIMIT_MB) " MB");
        text_newline(text);
    }
    text->enough = SIZE_MAX;
    return is_whole;
}
