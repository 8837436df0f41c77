#include "present/reports/inventory.h"

#include "classfile/version.h"
#include "present/java/declaration.h"
#include "present/text/json.h"

enum { VERSION_WIDTH = 6, RELEASE_WIDTH = 9, KIND_WIDTH = 11, SIZE_DIGITS = 6 };
enum { COUNT_WIDTH = 9, BAR_WIDTH = 30 };

static const char *const duplicate_words[] = {
    [ENTRY_UNIQUE] = NULL,
    [ENTRY_DUPLICATE_LOADED] = "loaded",
    [ENTRY_DUPLICATE_SHADOWED] = "shadowed",
};

/* A class too damaged to name itself goes by its path. */
static Slice row_name(const InventoryRow *row, const EntryPath *path)
{
    const Slice name = class_name(row->cls);
    return name.data ? name : path->name;
}

static void write_remark(Text *text, Style style, const char *remark)
{
    text_spaces(text, 2);
    text_style(text, style);
    text_add(text, remark);
}

static void write_remarks(Text *text, const InventoryRow *row, const EntryPath *path)
{
    if (row->problem)
        write_remark(text, STYLE_PROBLEM, "damaged");
    if (version_is_preview(row->cls->major, row->cls->minor))
        write_remark(text, STYLE_NOTE, "preview");
    if (path->release) {
        write_remark(text, STYLE_NOTE, "variant for ");
        text_release(text, (int32_t)path->release);
        if (!container_is_multi_release(row->entry->container))
            write_remark(text, STYLE_NOTE, "(unused: not a multi-release jar)");
    }
    const char *const duplicate = duplicate_words[entry_duplicate(row->entry)];
    if (duplicate) {
        write_remark(text, STYLE_NOTE, "duplicate, ");
        text_add(text, duplicate);
    }
}

static void write_place(Text *text, const InventoryRow *row, const EntryPath *path,
                        bool several_inputs)
{
    const Container *const container = row->entry->container;
    const ContainerKind kind = container->kind;
    const bool has_root = path->name.data != (const uint8_t *)row->entry->name && !path->release &&
                          kind != CONTAINER_IMAGE && kind != CONTAINER_JMOD;
    const bool is_elsewhere = has_root || !slice_equal(path->name, row_name(row, path));

    const char *place = NULL;
    if (is_elsewhere && kind != CONTAINER_FILE)
        place = row->source;
    else if (several_inputs || container->parent)
        place = container->source;
    if (place) {
        write_remark(text, STYLE_DIM, "");
        text_untrusted(text, place);
    }
}

void inventory_row_text(Text *text, const InventoryRow *row, bool several_inputs)
{
    const ClassFile *const cls = row->cls;
    EntryPath path;
    entry_path(row->entry, &path);
    text_style(text, STYLE_DIM);
    text_number(text, cls->major);
    text_char(text, '.');
    text_number(text, cls->minor);
    text_style(text, STYLE_PLAIN);
    text_pad(text, VERSION_WIDTH);
    text_release(text, version_release(cls->major, cls->minor));
    text_pad(text, VERSION_WIDTH + RELEASE_WIDTH);
    text_styled(text, STYLE_KEYWORD, class_kind(cls));
    text_pad(text, VERSION_WIDTH + RELEASE_WIDTH + KIND_WIDTH);
    text_number_right(text, cls->size, SIZE_DIGITS);

    /* The name comes last, as in `ls -l`: no width would suit all names. */
    write_remark(text, STYLE_TYPE, "");
    text_escaped(text, row_name(row, &path), ESCAPE_DOTTED);
    write_remarks(text, row, &path);
    write_place(text, row, &path, several_inputs);
    text_newline(text);
}

void inventory_row_json(Text *text, const InventoryRow *row)
{
    const ClassFile *const cls = row->cls;
    EntryPath path;
    entry_path(row->entry, &path);
    json_open(text, NULL, '{');
    json_string(text, "source", row->source);
    json_class(text, "class", row_name(row, &path));
    json_number(text, "major", cls->major);
    json_number(text, "minor", cls->minor);
    json_number(text, "release", version_release(cls->major, cls->minor));
    json_string(text, "kind", class_kind(cls));
    json_number(text, "size", cls->size);
    if (version_is_preview(cls->major, cls->minor))
        json_bool(text, "preview", true);
    if (path.release)
        json_number(text, "variant", path.release);
    const char *const duplicate = duplicate_words[entry_duplicate(row->entry)];
    if (duplicate)
        json_string(text, "duplicate", duplicate);
    if (row->problem)
        json_string(text, "problem", row->problem);
    text_line(text, "}");
}

static void write_bar(Text *text, const ReleaseCount *count, uint64_t largest)
{
    text_release(text, count->release);
    text_pad(text, RELEASE_WIDTH);
    text_number_right(text, count->major, VERSION_WIDTH + 1);
    text_number_right(text, (int64_t)count->classes, COUNT_WIDTH);
    text_spaces(text, 2);
    const size_t length = (count->classes * BAR_WIDTH + largest - 1) / largest;
    text_style(text, STYLE_TYPE);
    memset(text_extend(text, length), '#', length);
    if (count->optional) {
        write_remark(text, STYLE_DIM, "");
        text_count(text, count->optional, "variant or module-info", "variants or module-info");
    }
    text_newline(text);
}

void inventory_summary_text(Text *text, const GArray *counts)
{
    if (counts->len == 0)
        return;
    uint64_t total = 0;
    uint64_t largest = 1;
    const ReleaseCount *needed = NULL;
    for (guint i = 0; i < counts->len; i++) {
        const ReleaseCount *const count = &g_array_index(counts, ReleaseCount, i);
        total += count->classes;
        largest = MAX(largest, count->classes);
        if (count->classes > count->optional)
            needed = count;
    }
    text_styled(text, STYLE_DIM, "release  version  classes");
    text_newline(text);
    for (guint i = 0; i < counts->len; i++)
        write_bar(text, &g_array_index(counts, ReleaseCount, i), largest);
    text_count(text, total, "class", "classes");
    if (needed) {
        text_add(text, "; needs ");
        text_style(text, STYLE_HEADING);
        text_release(text, needed->release);
    }
    text_newline(text);
}

void inventory_summary_json(Text *text, const GArray *counts)
{
    for (guint i = 0; i < counts->len; i++) {
        const ReleaseCount *const count = &g_array_index(counts, ReleaseCount, i);
        json_open(text, NULL, '{');
        json_number(text, "release", count->release);
        json_number(text, "major", count->major);
        json_number(text, "classes", (int64_t)count->classes);
        json_number(text, "optional", (int64_t)count->optional);
        text_line(text, "}");
    }
}
