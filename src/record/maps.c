#include "record/probes.h"

#include "classfile/signature.h"
#include "classfile/stack_map.h"

/* The tags of verification_type_info. */
enum {
    ITEM_TOP,
    ITEM_INTEGER,
    ITEM_FLOAT,
    ITEM_DOUBLE,
    ITEM_LONG,
    ITEM_NULL,
    ITEM_UNINITIALIZED_THIS,
    ITEM_OBJECT,
};

typedef struct {
    uint32_t tag;
    Piece operand; /* from ITEM_OBJECT on */
} Item;

static Item object_item(Assembly *code, Slice name)
{
    return (Item){ITEM_OBJECT, {PIECE_NUMBER, 2, draft_named(code->draft, TAG_CLASS, name)}};
}

static Item item_of_type(Assembly *code, Slice type)
{
    static const char NUMBERS[] = "IFDJ";
    const char *const number = strchr(NUMBERS, type.data[0]);
    if (run_type_of(type) != RUN_REFERENCE)
        return (Item){ITEM_INTEGER + (number ? (uint32_t)(number - NUMBERS) : 0)};
    return object_item(code, type.data[0] == '[' ? type : (Slice){type.data + 1, type.length - 2});
}

static void add_parameters(Assembly *code, const Member *method, GArray *locals)
{
    const ClassFile *const cls = code->draft->cls;
    if (!(method->flags & ACC_STATIC)) {
        const Item self = slice_is(method->name, "<init>") && cls->super_class
                              ? (Item){ITEM_UNINITIALIZED_THIS}
                              : object_item(code, class_name(cls));
        g_array_append_val(locals, self);
    }
    Signature signature = {0};
    signature_split(method->descriptor, SYNTAX_METHOD_DESCRIPTOR, &signature);
    for (Slice type; signature_next_type(&signature.types, &type);) {
        const Item item = item_of_type(code, type);
        g_array_append_val(locals, item);
    }
}

static const Piece *read_items(const Piece *piece, uint32_t count, GArray *items)
{
    for (; count > 0; count--) {
        Item item = {piece++->value};
        if (item.tag >= ITEM_OBJECT)
            item.operand = *piece++;
        g_array_append_val(items, item);
    }
    return piece;
}

/* The frame has been verified, so it has the pieces that its type calls for. */
static void read_frame(const Piece *head, GArray *locals, GArray *stack)
{
    const uint32_t type = head->width;
    g_array_set_size(stack, 0);
    if (type == FRAME_FULL) {
        g_array_set_size(locals, 0);
        const Piece *const rest = read_items(head + 2, head[1].value, locals);
        read_items(rest + 1, rest->value, stack);
    } else if (type >= FRAME_SAME_EXTENDED) {
        read_items(head + 1, type - FRAME_SAME_EXTENDED, locals);
    } else if (type > FRAME_ONE_ITEM_EXTENDED) {
        g_array_set_size(locals, locals->len - MIN(locals->len, FRAME_SAME_EXTENDED - type));
    } else if (type >= FRAME_ONE_ITEM) {
        read_items(head + 1, 1, stack);
    }
}

static void add_items(Assembly *code, const GArray *items)
{
    for (uint32_t i = 0; i < items->len; i++) {
        const Item *const item = &g_array_index(items, Item, i);
        assembly_add_piece(code, PIECE_NUMBER, 1, item->tag);
        if (item->tag >= ITEM_OBJECT)
            assembly_add_piece(code, item->operand.kind, 2, item->operand.value);
    }
}

static void add_full_frame(Assembly *code, Label label, const GArray *locals, const GArray *stack,
                           uint32_t slot)
{
    uint32_t used = locals->len;
    for (uint32_t i = 0; i < locals->len; i++) {
        const uint32_t tag = g_array_index(locals, Item, i).tag;
        used += tag == ITEM_DOUBLE || tag == ITEM_LONG;
    }
    const uint32_t gap = slot - MIN(slot, used);
    assembly_add_piece(code, PIECE_FRAME, FRAME_FULL, label);
    assembly_add_piece(code, PIECE_NUMBER, 2, locals->len + gap + 1);
    add_items(code, locals);
    for (uint32_t i = 0; i <= gap; i++)
        assembly_add_piece(code, PIECE_NUMBER, 1, i < gap ? ITEM_TOP : ITEM_INTEGER);
    assembly_add_piece(code, PIECE_NUMBER, 2, stack->len);
    add_items(code, stack);
}

void maps_add_local(Assembly *code, const Member *method, uint32_t slot)
{
    g_autoptr(GArray) locals = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Item));
    add_parameters(code, method, locals);
    for (uint32_t i = 0; i < code->rows.count; i++) {
        TableRow *const row = &code->rows.items[i];
        if (row->attribute != F_STACK_MAP_TABLE ||
            code->pieces.items[row->first].kind != PIECE_FRAME)
            continue;
        const Piece *const head = &code->pieces.items[row->first];
        read_frame(head, locals, stack);
        row->first = code->pieces.count;
        add_full_frame(code, head->value, locals, stack, slot);
        row->count = code->pieces.count - row->first;
    }
}

void maps_add_handler(Assembly *code, Label label, uint32_t slot)
{
    g_autoptr(GArray) locals = g_array_new(FALSE, FALSE, sizeof(Item));
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Item));
    const Item thrown = object_item(code, slice_of("java/lang/Throwable"));
    g_array_append_val(stack, thrown);
    const uint32_t first = code->pieces.count;
    add_full_frame(code, label, locals, stack, slot);
    assembly_add_row(code, F_STACK_MAP_TABLE, first, 0);
}
