/* The uses in instructions, with the constants behind their bootstrap methods. */
#include "classfile/names.h"
#include "code/idioms/lambda.h"
#include "code/idioms/switch_labels.h"
#include "program/use_walk.h"

/* A constant that a bootstrap method leads to. */
typedef struct {
    uint16_t index;
    bool is_bootstrap; /* the handle of the method itself, as opposed to an argument */
} Ingredient;

bool uses_member(const ClassFile *cls, uint16_t index, Reference *reference)
{
    if (!pool_reference(cls, index, reference))
        return false;
    if (reference->tag != TAG_INVOKE_DYNAMIC)
        return reference->owner.data != NULL;
    Lambda lambda;
    if (!lambda_read(cls, index, &lambda))
        return false;
    *reference = lambda.implemented;
    return true;
}

/* Dynamic constants may be arguments of each other, in a cycle too, so each is opened once. */
static GArray *gather_ingredients(UseWalk *walk, uint16_t dynamic)
{
    const ClassFile *const cls = walk->cls;
    GArray *const found = g_array_new(FALSE, FALSE, sizeof(Ingredient));
    g_autoptr(GHashTable) opened = NULL;
    g_auto(GQueue) waiting = G_QUEUE_INIT;
    for (; dynamic != 0; dynamic = (uint16_t)GPOINTER_TO_UINT(g_queue_pop_head(&waiting))) {
        CallSite call;
        call_site_read(cls, dynamic, &call);
        for (uint32_t at = 0; at <= call.bootstrap.arguments.count; at++) {
            const Ingredient ingredient = {at == 0
                                               ? node_u2(cls, call.bootstrap.node, F_BOOTSTRAP_REF)
                                               : bootstrap_argument(&call.bootstrap, at - 1),
                                           at == 0};
            if (!pool_is(cls, ingredient.index, TAGS_LOADABLE))
                continue;
            /* Every bootstrap method's descriptor names the same few classes. */
            if (at == 0 ? use_walk_wants(walk, ingredient.index, WANT_ITSELF)
                        : use_walk_wants_any(walk, ingredient.index))
                g_array_append_val(found, ingredient);
            if (pool_tag(cls, ingredient.index) != TAG_DYNAMIC)
                continue;
            opened = opened ? opened : g_hash_table_new(NULL, NULL);
            if (g_hash_table_add(opened, GUINT_TO_POINTER(ingredient.index)))
                g_queue_push_tail(&waiting, GUINT_TO_POINTER(ingredient.index));
        }
    }
    return found;
}

static void free_ingredients(void *ingredients)
{
    if (ingredients)
        g_array_unref(ingredients);
}

static const GArray *ingredients_of(UseWalk *walk, uint16_t dynamic)
{
    const uint32_t row = read_u2(pool_payload(walk->cls, dynamic));
    if (!walk->recipes)
        walk->recipes = g_ptr_array_new_with_free_func(free_ingredients);
    if (row >= walk->recipes->len)
        g_ptr_array_set_size(walk->recipes, (int)row + 1);
    if (!walk->recipes->pdata[row])
        walk->recipes->pdata[row] = gather_ingredients(walk, dynamic);
    return walk->recipes->pdata[row];
}

static bool is_lambda_body(const ClassFile *cls, uint16_t handle)
{
    Reference method;
    return pool_reference(cls, handle, &method) && lambda_is_body(cls, &method);
}

static void walk_constant(UseWalk *walk, uint16_t index, const char *role)
{
    const Tag tag = pool_tag(walk->cls, index);
    if (tag == TAG_METHOD_HANDLE)
        use_walk_entry(walk, index, is_lambda_body(walk->cls, index) ? USE_LAMBDA : USE_HANDLE,
                       role);
    else
        use_walk_entry(walk, index, USE_TYPE, tag == TAG_CLASS ? "literal" : role);
}

static void walk_labels(UseWalk *walk, uint16_t index)
{
    CallSite call;
    call_site_read(walk->cls, index, &call);
    for (uint32_t i = 0; i < call.bootstrap.arguments.count; i++) {
        EnumLabel label;
        if (!enum_label_read(walk->cls, &call, i, &label))
            continue;
        g_autofree char *type =
            g_strdelimit(g_strdup_printf("L%.*s;", SLICE_ARGS(label.type)), ".", '/');
        const Slice descriptor = slice_of(type);
        use_walk_emit(walk, (Use){.kind = USE_READ,
                                  .role = "case",
                                  .index = label.name_index,
                                  .by_name = true,
                                  .reference = {.tag = TAG_FIELDREF,
                                                .owner = name_in_descriptor(descriptor),
                                                .name = label.name,
                                                .descriptor = descriptor}});
    }
}

static void walk_dynamic(UseWalk *walk, uint16_t index)
{
    const ClassFile *const cls = walk->cls;
    if (walk->has_labels)
        walk_labels(walk, index);
    bool typed = use_walk_entry(walk, index, USE_LAMBDA, "implements");
    if (!walk->in_bootstrap)
        return;
    const GArray *const ingredients = ingredients_of(walk, index);
    CallSite call;
    const bool concatenates = ingredients->len > 0 && call_site_read(cls, index, &call) &&
                              call.bootstrap.kind == BOOTSTRAP_RECIPE;
    for (uint32_t i = 0; i < ingredients->len; i++) {
        const Ingredient next = g_array_index(ingredients, Ingredient, i);
        /* A lambda's types are spelled out up to four times; once is a use. */
        const bool only_types = !use_walk_wants(walk, next.index, WANT_ITSELF);
        if (only_types && typed)
            continue;
        typed = typed || (only_types && walk->filter->wants);
        const char *const role = concatenates ? "concatenation" : NULL;
        walk_constant(walk, next.index, next.is_bootstrap ? "bootstrap" : role);
    }
}

static void walk_operand(UseWalk *walk, Opcode opcode, uint16_t index)
{
    const ClassFile *const cls = walk->cls;
    if (pool_is(cls, index, TAGS_DYNAMIC)) {
        walk_dynamic(walk, index);
    } else if (!use_walk_wants_any(walk, index)) {
        return;
    } else if (pool_is(cls, index, TAGS_METHOD)) {
        use_walk_entry(walk, index, USE_CALL, NULL);
    } else if (pool_tag(cls, index) == TAG_FIELDREF) {
        const bool writes = opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC;
        use_walk_entry(walk, index, writes ? USE_WRITE : USE_READ, NULL);
    } else if (opcode == OP_NEW) {
        use_walk_entry(walk, index, USE_NEW, NULL);
    } else if (opcode == OP_CHECKCAST || opcode == OP_INSTANCEOF) {
        use_walk_entry(walk, index, USE_TYPE, opcode == OP_CHECKCAST ? "cast" : "instanceof");
    } else if (opcode == OP_ANEWARRAY || opcode == OP_MULTIANEWARRAY) {
        use_walk_entry(walk, index, USE_TYPE, "array");
    } else if (pool_is(cls, index, TAGS_LOADABLE)) {
        walk_constant(walk, index, NULL);
    }
}

static void offer_number(UseWalk *walk, int32_t number, const char *role)
{
    if (walk->filter->wants_immediate(number, walk->filter->data))
        use_walk_emit(walk, (Use){.kind = USE_NUMBER, .role = role, .immediate = number});
}

static void walk_immediates(UseWalk *walk, const Instruction *instruction)
{
    const Opcode opcode = instruction->opcode;
    if (opcode >= OP_ICONST_M1 && opcode <= OP_SIPUSH) {
        offer_number(walk, instruction->operand, NULL);
    } else if (opcode == OP_IINC) {
        offer_number(walk, instruction->extra, "increment");
    } else if (OPCODES[opcode].flow == FLOW_SWITCH) {
        for (uint32_t i = 0; i < (uint32_t)instruction->extra; i++) {
            /* A tableswitch fills the gaps between its keys with the default. */
            const SwitchCase next = instruction_case(instruction, i);
            if (opcode == OP_LOOKUPSWITCH || next.target != instruction->operand)
                offer_number(walk, next.key, "case");
        }
    }
}

/* Whether these bytes, if an instruction starts there, could name a wanted entry. */
static bool may_use(UseWalk *walk, const uint8_t *bytes, uint16_t index)
{
    if (bytes[0] >= OPCODE_COUNT ||
        !instruction_pool_index(&(Instruction){.opcode = bytes[0], .operand = 1}))
        return false;
    return (walk->in_bootstrap && pool_is(walk->cls, index, TAGS_DYNAMIC)) ||
           use_walk_wants_any(walk, index);
}

/* No instruction from here on is a use. Looking at bytes is several times faster than decoding. */
static uint32_t end_of_uses(UseWalk *walk, Slice code)
{
    for (uint32_t end = code.length; end-- > 1;) {
        const uint8_t *const low = code.data + end;
        if (walk->low_bytes[*low] && ((low[-1] == OP_LDC && may_use(walk, low - 1, *low)) ||
                                      (end > 1 && may_use(walk, low - 2, read_u2(low - 1)))))
            return end;
    }
    return 0;
}

static void walk_instructions(UseWalk *walk, Slice code)
{
    const uint32_t end = walk->filter->wants_immediate ? code.length : end_of_uses(walk, code);
    Instruction instruction;
    for (uint32_t pc = 0; pc < end; pc += instruction.length) {
        if (instruction_decode(code, pc, &instruction) != INSTRUCTION_OK)
            return;
        const uint16_t index = instruction_pool_index(&instruction);
        if (index == 0 && !walk->filter->wants_immediate)
            continue;
        walk->at.pc = (int32_t)pc;
        walk->at.offset = skim_offset(walk->cls, instruction.bytes);
        if (index != 0)
            walk_operand(walk, instruction.opcode, index);
        else
            walk_immediates(walk, &instruction);
    }
}

void use_walk_code(UseWalk *walk, Slice body)
{
    Code code;
    if (!skim_code(walk->cls, body, &code, &walk->code_attributes))
        return;
    walk->code_length = code.bytes.length;
    if (walk->in_pool || walk->filter->wants_immediate)
        walk_instructions(walk, code.bytes);
    for (uint32_t i = 0; walk->in_pool && i < code.handler_count; i++) {
        const Handler handler = code_handler(&code, i);
        walk->at.pc = handler.handler_pc;
        walk->at.offset = skim_offset(walk->cls, code.handlers) + i * 8 + 6;
        if (pool_tag(walk->cls, handler.catch_type) == TAG_CLASS)
            use_walk_entry(walk, handler.catch_type, USE_TYPE, "catch");
    }
    walk->at.pc = -1;
}
