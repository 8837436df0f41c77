/* Remembers short texts that a listing repeats, so that they are copied instead of made again. */
#pragma once

#include "present/text/text.h"

enum { MEMO_BITS = 9, MEMO_TEXT = 96 };

typedef struct {
    const void *place; /* with `detail`, what the text was made from */
    uint64_t detail;
    uint32_t round;
    uint8_t length, columns;
    char text[MEMO_TEXT];
} MemoEntry;

/* Start it zeroed, and count `round` up first and whenever the keys change their meaning. */
typedef struct {
    uint32_t round;
    MemoEntry entries[1 << MEMO_BITS];
    size_t start, column; /* of the text that is being made */
    MemoEntry *awaited;
} Memo;

/* Adds the text for a key, if it is known. If not, the caller adds it and then calls memo_keep. */
static inline bool memo_recall(Memo *memo, Text *text, const void *place, uint64_t detail)
{
    const uint64_t hash = ((uintptr_t)place + detail) * UINT64_C(0x9E3779B97F4A7C15);
    MemoEntry *const entry = &memo->entries[hash >> (64 - MEMO_BITS)];
    if (entry->round == memo->round && entry->place == place && entry->detail == detail) {
        text_keep(text, memcpy(text_room(text, MEMO_TEXT), entry->text, MEMO_TEXT), entry->length);
        text->line_start += entry->length - entry->columns;
        return true;
    }
    entry->place = place;
    entry->detail = detail;
    entry->round = 0;
    memo->awaited = entry;
    memo->start = text->out->len;
    memo->column = text_column(text);
    return false;
}

static inline void memo_keep(Memo *memo, const Text *text)
{
    MemoEntry *const entry = memo->awaited;
    const size_t length = text->out->len - memo->start;
    if (length > MEMO_TEXT)
        return;
    memcpy(entry->text, text->out->str + memo->start, length);
    entry->length = (uint8_t)length;
    entry->columns = (uint8_t)(text_column(text) - memo->column);
    entry->round = memo->round;
}
