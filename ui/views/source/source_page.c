#include "ui/views/source/source_page.h"

#include "classfile/debug.h"
#include "classfile/member.h"
#include "ui/views/code/code_page.h"

/* Each has to be read before the page shows. */
enum { MOST_CLASSES = 200 };

static void add_pieces(GArray *pieces, const ClassFile *cls, const Node *method)
{
    Code code;
    if (!code_read(cls, method, &code))
        return;
    g_autoptr(DebugInfo) debug = debug_info_new(cls, &code);
    Instruction instruction;
    for (uint32_t pc = 0; pc < code.bytes.length; pc += instruction.length) {
        instruction_decode(code.bytes, pc, &instruction);
        const LinePiece piece = {code.array->offset + pc, instruction.length,
                                 debug_info_line(debug, pc), pc == 0};
        g_array_append_val(pieces, piece);
    }
}

GArray *source_pieces(const ClassFile *cls, const Node *method)
{
    GArray *const pieces = g_array_new(FALSE, FALSE, sizeof(LinePiece));
    const Nodes methods = method ? (Nodes){method, 1} : class_members(cls, F_METHODS);
    for (uint32_t i = 0; i < methods.count; i++)
        add_pieces(pieces, cls, &methods.items[i]);
    return pieces;
}

static void add_class(SourcePage *page, const Document *document)
{
    g_autoptr(GArray) pieces = source_pieces(document->cls, NULL);
    for (guint i = 0; i < pieces->len; i++) {
        const LinePiece piece = g_array_index(pieces, LinePiece, i);
        if (piece.line == 0 || piece.line > page->count)
            continue;
        SourceLine *const line = &page->lines[piece.line];
        const Novelty novelty =
            change_marks_instruction(document->changes, &(Node){.offset = piece.offset});
        line->owner = line->owner ? line->owner : document->entry;
        line->novelty = MAX(line->novelty, novelty);
    }
}

/* The name up to its first $. */
static Slice outermost_of(Slice name)
{
    if (!name.data)
        return slice_of("");
    const uint8_t *const dollar = memchr(name.data, '$', name.length);
    return (Slice){name.data, dollar ? (uint32_t)(dollar - name.data) : name.length};
}

static Slice package_of(const ClassFile *cls)
{
    const Slice name = class_name(cls);
    return (Slice){name.data, name.length - slice_tail(name, '/').length};
}

/* All that were compiled with it may be of its file; elsewhere only nested ones are looked at. */
static void add_other_classes(SourcePage *page, Explorer *explorer)
{
    const Document *const own = page->document;
    const Container *const container = own->entry->container;
    const Slice outermost = outermost_of(entry_class_name(own->entry));
    for (size_t i = 0, read = 0; i < container->count && read < MOST_CLASSES; i++) {
        const Entry *const entry = &container->entries[i];
        if (entry == own->entry || !entry_class_name(entry).data ||
            (!container->build && !slice_equal(outermost_of(entry_class_name(entry)), outermost)))
            continue;
        g_autoptr(Document) other = explorer_document(explorer, entry);
        read++;
        if (other->cls && slice_equal(class_source_file(other->cls), class_source_file(own->cls)) &&
            slice_equal(package_of(other->cls), package_of(own->cls)))
            add_class(page, other);
    }
}

SourcePage *source_page_new(Explorer *explorer, Document *document)
{
    const Source *const source = code_source_of(explorer, document);
    if (!source || !document->entry)
        return NULL;
    SourcePage *const page = g_rc_box_new(SourcePage);
    *page = (SourcePage){document_ref(document), source, g_new0(SourceLine, source->lines->len + 1),
                         source->lines->len};
    for (uint32_t number = 1; number < page->count; number++)
        page->lines[number + 1].is_in_comment = source_colour_line(
            NULL, source_line(source, number), page->lines[number].is_in_comment);
    add_class(page, document);
    add_other_classes(page, explorer);
    return page;
}

void source_page_clear(void *data)
{
    SourcePage *const page = data;
    document_unref(page->document);
    g_free(page->lines);
}
