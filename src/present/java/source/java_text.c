/* The file as a whole. Its head is written last, when the imports are known. */
#include "classfile/names.h"
#include "present/java/directive.h"
#include "present/java/parameters.h"
#include "present/java/source/writer.h"
#include "present/text/escape.h"

static void write_package(Writer *writer, const Class *top)
{
    put_keyword(writer, "package ");
    write_dotted(writer, STYLE_PLAIN, name_package(top->name));
    put(writer, ";");
}

static bool describes_package(const Class *top)
{
    return slice_is(slice_tail(top->name, '/'), "package-info") &&
           name_package(top->name).length > 0 && top->summary->member_count == 0;
}

static void write_imports(Writer *writer)
{
    const Classes imports = unit_imports(writer->unit);
    for (uint32_t i = 0; i < imports.count; i++) {
        Arena *const arena = &writer->java->arena;
        const JavaImport import = {(uint32_t)writer->text.out->len,
                                   arena_keep(arena, (const char *)imports.items[i]->name.data)};
        ARENA_ADD(arena, writer->java->imports, import);
        put_keyword(writer, "import ");
        write_dotted(writer, STYLE_PLAIN, imports.items[i]->name);
        text_line(&writer->text, ";");
    }
    if (imports.count > 0)
        text_newline(&writer->text);
}

static void write_top(Writer *writer, const Declaration *top)
{
    const ClassFile *const file = top->cls->file;
    const Node *const module = module_attribute(file);
    if (!module && !describes_package(top->cls)) {
        write_declaration(writer, top);
        return;
    }
    span_open_part(writer, SPAN_CLASS, top->number);
    write_annotations(writer, file, annotations_of(file, class_root(file)), true);
    if (module)
        write_module(writer, file, module);
    else
        write_package(writer, top->cls);
    span_close(writer);
}

static void add_head(Writer *writer, const Class *top)
{
    const Text body = writer->text;
    writer->text = text_new(body.mode);
    text_styled(&writer->text, STYLE_DIM, JAVA_TEXT_MARK);
    text_newline(&writer->text);
    if (name_package(top->name).length > 0 && !describes_package(top)) {
        write_package(writer, top);
        text_newline(&writer->text);
        text_newline(&writer->text);
    }
    if (!describes_package(top))
        write_imports(writer);
    const uint32_t length = (uint32_t)writer->text.out->len;
    g_string_prepend_len(body.out, writer->text.out->str, length);
    text_clear(&writer->text);
    writer->text = body;
    for (guint i = 0; i < writer->java->spans->len; i++) {
        Span *const span = &g_array_index(writer->java->spans, Span, i);
        span->start += length;
        span->end += length;
        span->declared_at += span->declared_at ? length : 0;
    }
}

JavaText *java_text_new(Unit *unit, TextMode mode, JavaOptions options)
{
    JavaText *const java = g_new0(JavaText, 1);
    java->text = g_string_sized_new(4096);
    java->parts = g_array_new(FALSE, FALSE, sizeof(JavaPart));
    java->spans = g_array_new(FALSE, FALSE, sizeof(Span));
    Writer writer = {text_on(java->text, mode), unit, java, options,
                     unit_enter(unit, NULL, NULL, NULL)};
    const Declaration *const top = unit_top(unit);
    text_set_limit(&writer.text);
    spans_start(&writer);
    if (!declaration_is_shown(&writer, top))
        return java;
    write_top(&writer, top);
    text_newline(&writer.text);
    if (describes_package(top->cls) && unit_imports(unit).count > 0) {
        text_newline(&writer.text);
        write_imports(&writer);
        g_string_truncate(java->text, java->text->len - 1);
    }
    java->is_cut = text_is_full(&writer.text);
    g_clear_pointer(&writer.waiting, g_ptr_array_unref);
    add_head(&writer, top->cls);
    spans_finish(&writer);
    return java;
}

void java_text_free(JavaText *java)
{
    g_string_free(java->text, TRUE);
    g_array_unref(java->parts);
    g_array_unref(java->spans);
    arena_clear(&java->arena);
    g_free(java);
}
