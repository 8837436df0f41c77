/* What agent/Log.java writes: 64-bit words in the machine's order. An event is a head, of an 8-bit
 * tag, a 24-bit small number and a 32-bit operand, and the words that its tag calls for. A zero
 * head ends the log. A frame is a depth from 1. An object is a number from 1; 0 is null. */
#pragma once

#include <stdint.h>

typedef enum {
    EVENT_NONE,
    EVENT_STEP,     /* frame, pc */
    EVENT_ENTER,    /* frame, method; the values of its parameters follow */
    EVENT_WORD,     /* frame, and the int, float or object that the last step made */
    EVENT_WIDE,     /* frame; one word, a long or double */
    EVENT_CAUGHT,   /* frame, exception */
    EVENT_UNWOUND,  /* frame, exception */
    EVENT_TEXT,     /* whether it is cut, length; four UTF-16 units a word. For the next event */
    EVENT_OBJECT,   /* ObjectKind, object; two words, the object of its class and its `bits` */
    EVENT_ELEMENT,  /* index from 1, object; one word. Index 0: length << 32 | how many show */
    EVENT_OUTPUT,   /* the bytes printed so far */
    EVENT_LOADED,   /* after the text of a class's name */
    EVENT_SKIPPED,  /* method */
    EVENT_FIELD,    /* type, object; one word. After the text of its name, for the result only */
    EVENT_RETURNED, /* whether threads are left, object; a primitive value is in its box */
    EVENT_THREW,    /* the same, exception */
    EVENT_FAILED,   /* the exception that kept the call from being made */
    EVENT_LIMIT,
} EventTag;

typedef struct {
    EventTag tag;
    uint32_t small, operand;
    uint64_t words[2];
} Event;
