#include "ui/views/overview/page.h"

#include "ui/core/state.h"

void page_clear(void *data)
{
    Page *const page = data;
    view_free(page->above);
    document_unref(page->document);
    g_clear_pointer(&page->shares, g_array_unref);
    survey_unref(page->survey);
}

static Archives archives_of(const Page *page)
{
    return contents_within(page->survey->contents, page->address.archive);
}

static bool is_read(const Page *page)
{
    Census census;
    return archives_census(archives_of(page), &census);
}

static uint32_t stage_of(const Page *page)
{
    const Survey *const survey = page->survey;
    return (uint32_t)(survey->contents->is_surveyed + (survey->overlaps != NULL) + is_read(page));
}

bool page_is_waiting(const Page *page)
{
    return page->address.kind == PAGE_METHODS ? !is_read(page) : page->stage == 0;
}

/* Takes the items over. */
static void add_items(GArray *rows, RowKind kind, GPtrArray *items)
{
    for (uint32_t i = 0; i < items->len; i++)
        rows_add(rows, (Row){.item = items->pdata[i], .kind = (uint8_t)kind});
    g_ptr_array_unref(items);
}

static void add_elements(GArray *rows, RowKind kind, GArray *elements)
{
    for (size_t i = 0; i < elements->len; i++)
        rows_add(rows, (Row){.item = elements->data + i * g_array_get_element_size(elements),
                             .kind = (uint8_t)kind});
}

/* Takes the shares over. */
static void add_shares(Page *page, GArray *shares, GArray *rows)
{
    page->shares = shares;
    page->table = size_table(shares, page->address.order);
    for (uint32_t i = 0; i < shares->len; i++) {
        page->packed += g_array_index(shares, Share, i).packed;
        weight_add(&page->weight, &g_array_index(shares, Share, i).weight);
    }
    if (shares->len > 0)
        rows_add(rows, (Row){.kind = ROW_HEADING});
    add_elements(rows, ROW_SHARE, shares);
}

static void add_whole(Page *page, GArray *rows)
{
    const Archive *const archive = page->address.archive;
    const Subject subject = page_subject(page, archive);
    for (Fact fact = 0; fact < FACT_COUNT; fact++) {
        if (fact_applies(fact, &subject))
            rows_add(rows, (Row){.number = (int32_t)fact, .kind = ROW_FACT});
    }
    if (!archive)
        add_shares(page, shares_of_inputs(page->survey->contents), rows);
    else if (page->stage > 0)
        add_shares(page, shares_of_folder(archive, slice_of("")), rows);
    if (archive)
        page->packed = archive->bytes;
}

static void add_rows(Explorer *explorer, Page *page, GArray *rows)
{
    const Address *const address = &page->address;
    const Archives archives = archives_of(page);
    const Subject subject = page_subject(page, address->archive);
    switch (address->kind) {
    case PAGE_WHOLE:
        add_whole(page, rows);
        break;
    case PAGE_FOLDER:
        add_shares(page, shares_of_folder(address->archive, address->folder), rows);
        break;
    case PAGE_CLASS:
        page->document = explorer_document(explorer, address->entry);
        if (page->document->cls)
            add_shares(page, shares_of_class(page->document->cls), rows);
        break;
    case PAGE_LIBRARIES:
        add_items(rows, ROW_LIBRARY, archives_libraries(archives));
        break;
    case PAGE_METHODS:
        if (is_read(page))
            add_items(rows, ROW_LARGE_METHOD, archives_largest_methods(archives));
        break;
    case PAGE_SERVICES:
        for (uint32_t i = 0; i < archives.count; i++)
            add_elements(rows, ROW_PROVIDER, archives.items[i]->identity.providers);
        break;
    case PAGE_OVERLAPS:
        add_items(rows, ROW_OVERLAP, subject_overlaps(&subject));
        break;
    case PAGE_DUPLICATES:
        add_elements(rows, ROW_DUPLICATE, address->overlap->classes);
        break;
    }
}

/* Takes over `survey` and `above`. */
static void show(View *view, Survey *survey, Address address, View *above)
{
    Page *const page = g_rc_box_new0(Page);
    *page = (Page){address, survey, above};
    page->stage = stage_of(page);
    view_clear(view);
    add_rows(view->explorer, page, view_rows(view));
    view_set_data(view, page);
}

/* The same page once more, with the cursor as far down as it was. */
static void show_again(View *view, Address address)
{
    const Page *const page = page_of(view);
    const uint32_t cursor = view->cursor;
    const uint32_t top = view->top;
    show(view, survey_ref(page->survey), address, page->above ? view_copy(page->above) : NULL);
    view->cursor = MIN(cursor, MAX(view_count(view), 1) - 1);
    view->top = top;
}

void page_go_home(View *view)
{
    Survey *const survey = survey_get(view->explorer);
    const GPtrArray *const archives = survey->contents->outermost;
    show(view, survey, (Address){PAGE_WHOLE, archives->len == 1 ? archives->pdata[0] : NULL}, NULL);
}

/* One who follows sizes down wants the largest one next. */
void page_enter(View *view, Address address)
{
    const Page *const page = page_of(view);
    history_remember(view->explorer);
    address.order = page->address.order;
    show(view, survey_ref(page->survey), address, view_copy(view));
    for (uint32_t i = 0; i < MIN(view_count(view), FACT_COUNT + 1); i++) {
        if (view_row(view, i).kind == ROW_HEADING)
            view->cursor = i + 1;
    }
}

void page_go_up(View *view)
{
    if (!page_of(view)->above)
        return;
    history_remember(view->explorer);
    view->explorer->scene.views[SLOT_OVERVIEW] = view_copy(page_of(view)->above);
    view_free(view);
}

void page_sort(View *view)
{
    Address address = page_of(view)->address;
    address.order = (address.order + 1) % ORDER_COUNT;
    show_again(view, address);
}

static bool is_same_row(const Row *a, const Row *b)
{
    if (a->kind != ROW_SHARE || b->kind != ROW_SHARE)
        return a->kind == b->kind && a->number == b->number && a->item == b->item;
    const Share *const first = a->item;
    const Share *const second = b->item;
    return first->archive == second->archive && first->entry == second->entry &&
           first->node == second->node && first->path.data == second->path.data;
}

void page_refresh(View *view)
{
    if (stage_of(page_of(view)) == page_of(view)->stage)
        return;
    View *const before = view_copy(view);
    const Row row = view_current(before);
    show_again(view, page_of(view)->address);
    for (uint32_t i = 0; before->cursor > 0 && i < view_count(view); i++) {
        const Row other = view_row(view, i);
        if (is_same_row(&row, &other))
            view->cursor = i;
    }
    view_free(before);
}
