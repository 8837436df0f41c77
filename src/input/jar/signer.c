#include "input/jar/signer.h"

#include "input/buffer.h"

enum { DER_OCTETS = 0x04, DER_TIME = 0x18, DER_SET = 0x31, DER_UNSIGNED_ATTRIBUTES = 0xA1 };
enum { DER_LONG_FORM = 0x80, DER_LONGEST_LENGTH = 4 };

/* Takes the first value off a list and gives its content; no data at the end or on damage. One of
 * open length, which older tools write around the whole, reaches to the end. */
static Slice take(Slice *list, uint8_t *tag)
{
    const Slice rest = *list;
    *list = (Slice){NULL, 0};
    if (rest.length < 2)
        return *list;
    *tag = rest.data[0];
    const uint8_t first = rest.data[1];
    const uint32_t width = first > DER_LONG_FORM ? first - (uint32_t)DER_LONG_FORM : 0;
    if (width > DER_LONGEST_LENGTH || rest.length < 2 + width)
        return *list;
    const Slice after = slice_after(rest, 2 + width);
    uint64_t length = width ? number_at(rest.data + 2, width, true) : first;
    length = first == DER_LONG_FORM ? after.length : length;
    if (length > after.length)
        return *list;
    *list = slice_after(after, (uint32_t)length);
    return (Slice){after.data, (uint32_t)length};
}

static Slice nth(Slice list, uint32_t position)
{
    uint8_t tag = 0;
    Slice value = take(&list, &tag);
    for (; position > 0; position--)
        value = take(&list, &tag);
    return value;
}

static Slice last_tagged(Slice list, uint8_t wanted)
{
    Slice found = {NULL, 0};
    while (list.length > 0) {
        uint8_t tag = 0;
        const Slice value = take(&list, &tag);
        found = tag == wanted ? value : found;
    }
    return found;
}

/* The fields of the SignedData in a ContentInfo. */
static Slice signed_data(Slice content_info)
{
    return nth(nth(nth(content_info, 0), 1), 0);
}

/* SHA-1 still counts in a signature whose time stamp is from before 2019. */
static bool is_stamped_early(Slice signer)
{
    static const char limit[] = "2019";
    const Slice token = nth(nth(last_tagged(signer, DER_UNSIGNED_ATTRIBUTES), 0), 1);
    const Slice stamp = last_tagged(nth(nth(signed_data(token), 2), 1), DER_OCTETS);
    const Slice time = last_tagged(nth(stamp, 0), DER_TIME);
    return time.length >= strlen(limit) && memcmp(time.data, limit, strlen(limit)) < 0;
}

Slice signer_identify(Slice block)
{
    static const char sha1[] = "\x2B\x0E\x03\x02\x1A";
    static const char md2_or_md5[] = "\x2A\x86\x48\x86\xF7\x0D\x02";
    const Slice signer = nth(last_tagged(signed_data(block), DER_SET), 0);
    const Slice algorithm = nth(nth(signer, 2), 0);
    if (slice_has_prefix(algorithm, md2_or_md5) ||
        (slice_is(algorithm, sha1) && !is_stamped_early(signer)))
        return (Slice){NULL, 0};
    return nth(signer, 1);
}
