/* What the files of the listing share. */
#pragma once

#include "classfile/node.h"
#include "present/javap/listing.h"

enum { LISTING_INDENT = 2, LISTING_COMMENT_COLUMN = 40 };

/* Where in the listing a constant has been written, so that it can be copied from there. */
typedef struct {
    uint32_t offset, length;
} Written;

typedef struct {
    Text *text;
    const ClassFile *cls;
    ListingOptions options;
    const Node *problem; /* the first that has not been passed yet */
    Written *written;    /* one a pool slot */
    size_t start;        /* of the listing, in the text */
    const Node *member;  /* the field or method being listed */
    uint32_t indent;
    bool blank_pending; /* an empty line goes before the next one */
    bool in_misplaced;  /* within an attribute that stands in the wrong place */
} Listing;

/* line.c */

static inline bool listing_is_full(const Listing *listing)
{
    return listing->text->out->len >= listing->text->enough;
}

/* Runs the statement after it for each readable child, until the listing is full. */
#define LISTING_FOR_EACH(child, listing, node)                                                     \
    NODE_FOR_EACH (child, (listing)->cls, node)                                                    \
        if ((child)->field != F_DAMAGE && !listing_is_full(listing))

/* Indents, unless the line has begun. */
static inline void listing_begin(Listing *listing)
{
    if (G_UNLIKELY(listing->blank_pending))
        text_newline(listing->text);
    listing->blank_pending = false;
    if (text_column(listing->text) == 0)
        text_spaces(listing->text, listing->indent);
}

/* Ends the line, less its trailing spaces. */
static inline void listing_end(Listing *listing)
{
    GString *const out = listing->text->out;
    while (text_column(listing->text) > 0 && out->str[out->len - 1] == ' ')
        out->len--;
    text_newline(listing->text);
}

/* Moves to the column of comments and adds "// ". */
static inline void listing_comment(Listing *listing)
{
    text_pad(listing->text, listing->indent + LISTING_COMMENT_COLUMN);
    text_styled(listing->text, STYLE_DIM, "// ");
}

/* Adds `pattern`, ASCII in which a tab stands for listing_comment, a line break starts a new line,
 * and
 * %[WIDTH]VERB POSITION shows the child of `node` at POSITION, a digit, or `node` itself for ".":
 *
 *   d  decimal                        c  the constant that it points at
 *   x  hex                            k  the same, after its kind
 *   #  as a pool index                n  its text, unescaped but for control characters
 *   t  its choice's name              j  the same, with dots for slashes
 */
void listing_add(Listing *listing, const Node *node, const char *pattern);
/* The same as a whole line. */
void listing_line(Listing *listing, const Node *node, const char *pattern);
/* Such a line for each child of `table`, one step further in. */
void listing_rows(Listing *listing, const Node *table, const char *pattern);

/* Lower case, with at least `digits` digits. */
void listing_hex(Listing *listing, uint64_t number, size_t digits);

void listing_constant(Listing *listing, uint16_t index);
/* "Method a/B.c:()V", "int 3". */
void listing_kind_and_constant(Listing *listing, uint16_t index);

/* For listing_problems. */
void listing_pass_problems(Listing *listing, const Node *node);

/* Adds a line for each damage up to the end of `node` that has had none. */
static inline void listing_problems(Listing *listing, const Node *node)
{
    if (G_UNLIKELY(listing->problem) && node)
        listing_pass_problems(listing, node);
}

/* members.c */

bool listing_shows(const Listing *listing, uint16_t flags);
/* The line "flags: (0x0021) ACC_PUBLIC, ACC_SUPER". */
void listing_flags(Listing *listing, FlagSet set, uint16_t flags);
void listing_members(Listing *listing, FieldId table);
void listing_component(Listing *listing, const Node *component);

/* attributes.c */

/* Those of the root, a member, a Code attribute or a component. */
void listing_attributes(Listing *listing, const Node *owner);
/* Takes NULL too. */
void listing_attribute(Listing *listing, const Node *attribute);

/* The other files each write the content of some attributes, after the line that names them. */

void listing_code(Listing *listing, const Node *attribute);
void listing_character_range(Listing *listing, const Node *range);
void listing_frame(Listing *listing, const Node *frame);

void listing_annotation(Listing *listing, const Node *annotation);
void listing_annotated_parameter(Listing *listing, const Node *parameter);
void listing_annotation_default(Listing *listing, const Node *attribute);

void listing_module(Listing *listing, const Node *attribute);
void listing_module_hashes(Listing *listing, const Node *attribute);
void listing_module_target(Listing *listing, const Node *attribute);
void listing_module_resolution(Listing *listing, const Node *attribute);
/* The directives as Java source, for the listing without -v. */
void listing_directives(Listing *listing, const Node *attribute);
