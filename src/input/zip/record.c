#include "input/zip/record.h"

#include <string.h>

static const struct {
    const char *signature;
    uint8_t fixed, flags, crc, name_length;
    uint8_t numbers[3]; /* by ZipNumber */
} FORMS[] = {
    [ZIP_LOCAL] = {"PK\3\4", LOCAL_SIZE, 6, 14, 26, {22, 18}},
    [ZIP_CENTRAL] = {"PK\1\2", CENTRAL_SIZE, 8, 16, 28, {24, 20, 42}},
};

void zip_set(uint8_t *bytes, unsigned width, uint64_t value)
{
    for (unsigned i = 0; i < width; i++)
        bytes[i] = (uint8_t)(value >> (8 * i));
}

bool zip_record_read(uint8_t *bytes, size_t left, ZipRecordKind kind, ZipRecord *record)
{
    if (left < FORMS[kind].fixed || memcmp(bytes, FORMS[kind].signature, SIGNATURE_SIZE) != 0)
        return false;
    uint8_t *const lengths = bytes + FORMS[kind].name_length;
    *record = (ZipRecord){kind,
                          bytes,
                          bytes + FORMS[kind].flags,
                          bytes + FORMS[kind].crc,
                          lengths,
                          bytes + FORMS[kind].fixed,
                          zip_get(lengths, 2),
                          zip_get(lengths + 2, 2)};
    record->size = FORMS[kind].fixed + record->name_size + record->extra_size +
                   (kind == ZIP_CENTRAL ? zip_get(lengths + 4, 2) : 0);
    return true;
}

/* A number of all ones stands for eight bytes in the zip64 extra field. */
static uint8_t *find_number(const ZipRecord *record, ZipNumber which, unsigned *width)
{
    const uint8_t *const offsets = FORMS[record->kind].numbers;
    uint8_t *const narrow = record->start + offsets[which];
    size_t place = EXTRA_HEADER_SIZE;
    for (unsigned i = 0; i < which; i++)
        place += zip_get(record->start + offsets[i], 4) == UINT32_MAX ? 8 : 0;
    uint8_t *const extra = record->name + record->name_size;
    const size_t size = zip_get(narrow, 4) == UINT32_MAX ? record->extra_size : 0;
    *width = 8;
    for (size_t at = 0; at + place + 8 <= size;
         at += EXTRA_HEADER_SIZE + zip_get(extra + at + 2, 2)) {
        if (zip_get(extra + at, 2) == EXTRA_ZIP64)
            return extra + at + place;
    }
    *width = 4;
    return narrow;
}

uint64_t zip_record_get(const ZipRecord *record, ZipNumber which)
{
    unsigned width = 0;
    const uint8_t *const number = find_number(record, which, &width);
    return zip_get(number, width);
}

bool zip_record_set(const ZipRecord *record, ZipNumber which, uint64_t value)
{
    unsigned width = 0;
    uint8_t *const number = find_number(record, which, &width);
    zip_set(number, width, value);
    return width == 8 || value < UINT32_MAX;
}

bool zip_record_is_wide(const ZipRecord *record, ZipNumber which)
{
    return zip_get(record->start + FORMS[record->kind].numbers[which], 4) == UINT32_MAX;
}

bool zip_end_read(uint8_t *bytes, size_t left, ZipEnd *end)
{
    *end = (ZipEnd){.end = bytes};
    if (left >= END64_SIZE + LOCATOR_SIZE + END_SIZE &&
        memcmp(bytes, "PK\6\6", SIGNATURE_SIZE) == 0) {
        const size_t head = END64_REST_SIZE + 8;
        const uint64_t rest = zip_get(bytes + END64_REST_SIZE, 8);
        if (rest < END64_SIZE - head || rest > left - head - LOCATOR_SIZE - END_SIZE)
            return false;
        *end = (ZipEnd){bytes, bytes + head + rest, bytes + head + rest + LOCATOR_SIZE};
    }
    return left >= END_SIZE && memcmp(end->end, "PK\5\6", SIGNATURE_SIZE) == 0;
}
