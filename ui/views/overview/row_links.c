/* Where each row leads: to another page, or to a class or a resource. */
#include "ui/views/overview/page.h"

#include "classfile/member.h"
#include "diff/counterpart.h"
#include "input/class_name.h"
#include "input/manifest.h"
#include "ui/core/state.h"

static void open_entry(View *view, const Entry *entry)
{
    if (!entry) {
        explorer_say(view->explorer, STYLE_PLAIN, "There is no file to show for that yet");
        return;
    }
    g_autoptr(Document) document = explorer_document(view->explorer, entry);
    scene_jump(view->explorer, document, NULL);
}

/* Failing the class, the file that names it. */
static void open_named(View *view, const char *typed, const Entry *record)
{
    g_autofree char *name = class_name_normalize(typed);
    const Entry *const entry = container_find_class(record->container, name, 0);
    open_entry(view, entry ? entry : record);
    if (!entry)
        explorer_say(view->explorer, STYLE_NOTE, "%s is not in this archive", typed);
}

static void open_large_method(View *view, const LargeMethod *method)
{
    g_autoptr(Document) document = explorer_document(view->explorer, method->entry);
    const Nodes methods = document->cls ? class_members(document->cls, F_METHODS) : (Nodes){0};
    scene_jump(view->explorer, document,
               method->position < methods.count ? &methods.items[method->position] : NULL);
}

/* The page's class may have been edited since. */
static void open_node(View *view, const Node *node)
{
    const Page *const page = page_of(view);
    g_autoptr(Document) document = explorer_document(view->explorer, page->address.entry);
    if (document != page->document)
        node = document->cls ? node_counterpart(page->document->cls, node, document->cls) : NULL;
    scene_jump(view->explorer, document, node);
}

bool row_open_class(View *view, const Row *row)
{
    const Share *const share = row->kind == ROW_SHARE ? row->item : NULL;
    if (share && share->node)
        open_node(view, share->node);
    else if (share && share->kind == SHARE_CLASS)
        open_entry(view, share->entry);
    else if (row->kind == ROW_LARGE_METHOD)
        open_large_method(view, row->item);
    else if (row->kind == ROW_DUPLICATE)
        open_entry(view, ((const Duplicate *)row->item)->later);
    else
        return false;
    return true;
}

const Entry *row_some_class(const Row *row)
{
    const Share *const share = row->kind == ROW_SHARE ? row->item : NULL;
    if (share && share->kind == SHARE_ARCHIVE)
        return share->archive->is_read ? share->archive->census.newest : NULL;
    return share && share->kind <= SHARE_FOLDER ? share->entry : NULL;
}

static void follow_fact(View *view, Fact fact)
{
    static const PageKind PAGES[FACT_COUNT] = {[FACT_SERVICES] = PAGE_SERVICES,
                                               [FACT_LIBRARIES] = PAGE_LIBRARIES,
                                               [FACT_METHODS] = PAGE_METHODS,
                                               [FACT_DUPLICATES] = PAGE_OVERLAPS};
    const Page *const page = page_of(view);
    const Archive *const archive = page->address.archive;
    Census census;
    if (PAGES[fact] != PAGE_WHOLE) {
        page_enter(view, (Address){PAGES[fact], archive});
    } else if (fact == FACT_JAVA || fact == FACT_LANGUAGES) {
        if (!archives_census(contents_within(page->survey->contents, archive), &census))
            census = (Census){0};
        open_entry(view,
                   fact == FACT_JAVA ? census.newest : census.examples[census_commonest(&census)]);
    } else if (fact == FACT_MAIN_CLASS || fact == FACT_START_CLASS) {
        open_named(view,
                   fact == FACT_MAIN_CLASS ? archive->identity.main_class
                                           : archive->identity.start_class,
                   manifest_of(archive->container)->entry);
    } else {
        const Entry *const records[FACT_COUNT] = {[FACT_ERROR] = archive->entry,
                                                  [FACT_COORDINATES] = archive->identity.own.record,
                                                  [FACT_MODULE] = archive->identity.module_record,
                                                  [FACT_SIGNATURE] =
                                                      archive->identity.signature_file};
        open_entry(view, records[fact]);
    }
}

static void follow_share(View *view, const Share *share)
{
    if (share->node)
        open_node(view, share->node);
    else if (share->kind == SHARE_ARCHIVE)
        page_enter(view, (Address){PAGE_WHOLE, share->archive});
    else if (share->kind == SHARE_PACKAGE || share->kind == SHARE_FOLDER)
        page_enter(view, (Address){PAGE_FOLDER, share->archive, share->path});
    else if (share->kind == SHARE_CLASS && entry_kind(share->entry) == ENTRY_CLASS)
        page_enter(view, (Address){PAGE_CLASS, share->archive, .entry = share->entry});
    else
        open_entry(view, share->entry);
}

static void follow_library(View *view, const KnownLibrary *library)
{
    const Slice folder = library->relocated_to
                             ? shares_find_package(library->archive, library->relocated_to)
                             : (Slice){NULL, 0};
    if (folder.data)
        page_enter(view, (Address){PAGE_FOLDER, library->archive, folder});
    else if (library_is_embedded(library))
        open_entry(view, library->record);
    else
        page_enter(view, (Address){PAGE_WHOLE, library->archive});
}

void row_follow(View *view, const Row *row)
{
    const Provider *const provider = row->item;
    switch ((RowKind)row->kind) {
    case ROW_FACT:
        follow_fact(view, (Fact)row->number);
        break;
    case ROW_HEADING:
        page_sort(view);
        break;
    case ROW_SHARE:
        follow_share(view, row->item);
        break;
    case ROW_LIBRARY:
        follow_library(view, row->item);
        break;
    case ROW_PROVIDER:
        open_named(view, provider->provider, provider->record);
        break;
    case ROW_OVERLAP:
        page_enter(view, (Address){PAGE_DUPLICATES, .overlap = row->item});
        break;
    case ROW_LARGE_METHOD:
    case ROW_DUPLICATE:
        row_open_class(view, row);
        break;
    }
}
