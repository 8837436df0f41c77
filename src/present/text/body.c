#include "present/text/body.h"

#include "classfile/member.h"
#include "classfile/mutf8.h"
#include "classfile/pool.h"
#include "present/text/constant.h"
#include "present/text/text.h"

enum { ORIGINS_SHOWN = 6 };

static void add_class(Text *text, const Value *value, Escape escape)
{
    if (value->primitive)
        text_add(text, signature_primitive(value->primitive));
    else
        text_escaped(text, escape == ESCAPE_NAME ? slice_tail(value->name, '/') : value->name,
                     escape);
    for (uint32_t i = 0; i < value->dimensions; i++)
        text_add(text, "[]");
}

void text_value_type(Text *text, const Value *value, Escape escape)
{
    static const char *const WORDS[] = {
        [VALUE_TOP] = "top",
        [VALUE_INT] = "int",
        [VALUE_FLOAT] = "float",
        [VALUE_LONG] = "long",
        [VALUE_DOUBLE] = "double",
        [VALUE_RETURN_ADDRESS] = "returnAddress",
        [VALUE_NULL] = "null",
        [VALUE_UNINITIALIZED] = "uninitialized ",
        [VALUE_UNINITIALIZED_THIS] = "uninitializedThis",
    };
    text_style(text, value_is_uninitialized(value) ? STYLE_NOTE : STYLE_TYPE);
    if (value->kind != VALUE_OBJECT)
        text_add(text, WORDS[value->kind]);
    if (value->kind == VALUE_OBJECT || value->kind == VALUE_UNINITIALIZED)
        add_class(text, value, escape);
    text_style(text, STYLE_PLAIN);
}

void text_value_constant(Text *text, const ClassFile *cls, const Value *value)
{
    if (value->kind == VALUE_INT || value->kind == VALUE_LONG) {
        text_styled_number(text, STYLE_NUMBER, value->constant);
    } else if (value->kind == VALUE_FLOAT || value->kind == VALUE_DOUBLE) {
        TEXT_IN(text, STYLE_NUMBER,
                text_real(text, real_of_bits((uint64_t)value->constant, value->kind == VALUE_FLOAT),
                          value->kind == VALUE_FLOAT));
    } else if (value->constant == 0) {
        text_styled(text, STYLE_KEYWORD, "null");
    } else {
        text_constant(text, cls, (uint32_t)value->constant, NOTATION_BRIEF);
    }
}

static void add_known(Text *text, const ClassFile *cls, const Value *value)
{
    if (value->flags & VALUE_KNOWN && value->kind != VALUE_NULL) {
        text_add(text, " = ");
        text_value_constant(text, cls, value);
    }
}

void text_value(Text *text, const ClassFile *cls, const Value *value)
{
    text_value_type(text, value, ESCAPE_NAME);
    add_known(text, cls, value);
}

static void add_origin(Text *text, uint32_t origin)
{
    if (origin < ORIGIN_THROWN)
        text_number(text, origin);
    else
        text_add(text, origin == ORIGIN_CALLER ? "caller" : "catch");
}

void text_origins(Text *text, const Body *body, const Value *value)
{
    text_style(text, STYLE_LINK);
    text_char(text, '@');
    const Origins origins = frames_origins(body->frames, value);
    for (uint32_t i = 0; i < MIN(origins.count, ORIGINS_SHOWN); i++) {
        if (i > 0)
            text_char(text, '|');
        add_origin(text, origins.items[i]);
    }
    if (origins.count == 0 || origins.count > ORIGINS_SHOWN)
        text_add(text, "…");
    text_style(text, STYLE_PLAIN);
}

static void add_operand(Text *text, const ClassFile *cls, uint16_t index)
{
    Reference member;
    if (pool_is(cls, index, TAGS_MEMBER | TAG_BIT(TAG_INVOKE_DYNAMIC)) &&
        pool_reference(cls, index, &member))
        text_member(text, member.owner, member.name, member.descriptor, NAMES_SIMPLE);
    else
        text_class_or_constant(text, cls, index, NAMES_SIMPLE);
}

void text_body_instruction(Text *text, const Body *body, uint32_t index, size_t width)
{
    const Instruction *const instruction = &body->graph->instructions[index];
    const OpcodeInfo *const info = &OPCODES[instruction->opcode];
    const size_t operands = text_column(text) + width;
    if (body->graph->damaged[index]) {
        TEXT_IN(text, STYLE_PROBLEM,
                text_hex_bytes(text, instruction->bytes, instruction->length, 8));
        return;
    }
    if (info->flow == FLOW_SWITCH) {
        text_styled(text, STYLE_MNEMONIC, info->mnemonic);
        text_pad(text, operands);
        text_count(text, (uint32_t)instruction->extra, "case", "cases");
        return;
    }
    text_instruction(text, instruction, width);
    const uint16_t constant = instruction_pool_index(instruction);
    const LocalName *const local = debug_info_operand(body->debug, instruction);
    if (constant == 0 && !local)
        return;
    text_pad(text, operands);
    if (local)
        text_name(text, STYLE_PLAIN, local->name);
    else
        add_operand(text, body->cls, constant);
}

static void explain_origin(Text *text, const Body *body, uint32_t origin, bool is_local)
{
    if (origin == ORIGIN_CALLER) {
        text_add(text, "Passed in by the caller");
        return;
    }
    text_add(text, origin >= ORIGIN_THROWN ? "Caught at " : is_local ? "Stored at " : "Pushed at ");
    text_styled_number(text, STYLE_LINK, origin_pc(origin));
    if (origin < ORIGIN_THROWN) {
        text_add(text, " by ");
        text_body_instruction(text, body, graph_index(body->graph, origin), 0);
    }
}

void value_explain(Text *text, const Body *body, const Value *value, bool is_local)
{
    static const char *const REMARKS[] = {
        [VALUE_INT] = " · the JVM also holds a boolean, byte, char or short as an int",
        [VALUE_LONG] = " · takes two slots",
        [VALUE_DOUBLE] = " · takes two slots",
        [VALUE_RETURN_ADDRESS] = " · where ret goes on, after the jsr that pushed it",
        [VALUE_UNINITIALIZED] = " · unusable until a constructor has run on it",
        [VALUE_UNINITIALIZED_THIS] = " · unusable until super() or this() has been called",
    };
    text_value_type(text, value, ESCAPE_DOTTED);
    add_known(text, body->cls, value);
    text_styled(text, STYLE_DIM, REMARKS[value->kind] ? REMARKS[value->kind] : "");
    const Origins origins = frames_origins(body->frames, value);
    for (uint32_t i = 0; i < MIN(origins.count, ORIGINS_SHOWN); i++) {
        text_newline(text);
        explain_origin(text, body, origins.items[i], is_local);
        text_add(text, origins.count > 1 ? " on one path." : ".");
    }
    if (origins.count > ORIGINS_SHOWN)
        text_printf(text, " There are %u more.", origins.count - ORIGINS_SHOWN);
}

const char *body_why_no_frame(const Body *body, uint32_t index)
{
    if (frames_refusal(body->frames))
        return frames_refusal(body->frames);
    return body->graph->blocks[body->graph->block_of[index]].reachable ? "unknown" : "unreachable";
}

void text_catch_type(Text *text, const ClassFile *cls, uint16_t catch_type)
{
    if (catch_type == 0)
        text_styled(text, STYLE_KEYWORD, "any");
    else
        add_operand(text, cls, catch_type);
}

void text_case_key(Text *text, const Instruction *instruction, uint32_t which)
{
    if (which < (uint32_t)instruction->extra)
        text_styled_number(text, STYLE_NUMBER, instruction_case(instruction, which).key);
    else
        text_styled(text, STYLE_KEYWORD, "default");
}

Source *source_of_class(SourceFinder *finder, const Entry *entry, const ClassFile *cls)
{
    const Slice file = slice_tail(class_source_file(cls), '/');
    const Slice name = class_name(cls);
    if (file.length == 0 || !name.data)
        return NULL;
    g_autoptr(GString) path = g_string_new(NULL);
    mutf8_decode(path, (Slice){name.data, name.length - slice_tail(name, '/').length});
    mutf8_decode(path, file);
    return source_find(finder, entry, path->str);
}
