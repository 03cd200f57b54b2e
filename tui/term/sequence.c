#include "tui/term/sequence.h"

#include <math.h>
#include <string.h>

#define STRING_OPENERS "P]X^_" // DCS, OSC, SOS, PM and APC

// How long the rest may take to come.
static const double key_seconds = 0.025, opener_seconds = 0.3, body_seconds = 5;

static bool is_among(char byte, const char *set)
{
    return byte && strchr(set, byte);
}

// Some terminals send Alt with an arrow as an Escape before the arrow's own sequence.
static const char *past_escapes(const SequenceReader *reader)
{
    return reader->partial + strspn(reader->partial, "\033");
}

static bool control_is_whole(const char *body, size_t length)
{
    const char last = body[length - 1];
    if (strncmp(body, "[M", 2) == 0) {
        return length == 5; // a report of the mouse, in the form of X10
    }
    if (strcmp(body, "[[") == 0) {
        return false; // a function key on Linux's console
    }
    // rxvt ends its shifted keys with a dollar, which otherwise comes before the end.
    return last >= '@' || (last == '$' && strspn(body + 1, "0123456789") == length - 2);
}

static bool is_whole(const SequenceReader *reader)
{
    const char *body = past_escapes(reader);
    const size_t length = strlen(body);
    if (is_among(*body, "[O")) {
        return length > 1 && control_is_whole(body, length);
    }
    if (is_among(*body, STRING_OPENERS)) {
        return length > 1 && (body[length - 1] == '\a' || strcmp(body + length - 2, "\033\\") == 0);
    }
    return length > 0;
}

static Sequence take_partial(SequenceReader *reader, SequenceKind kind)
{
    Sequence sequence = {.kind = kind};
    memcpy(sequence.bytes, reader->partial, reader->length);
    memset(reader->partial, 0, sizeof reader->partial);
    reader->length = 0;
    return sequence;
}

static Sequence take_escape_key(SequenceReader *reader)
{
    reader->partial[--reader->length] = '\0';
    reader->after_escape = true;
    return (Sequence){SEQUENCE_BYTE, "\033"};
}

static void append(SequenceReader *reader, char byte)
{
    if (reader->length == SEQUENCE_BYTES - 1) {
        reader->length--;
        reader->partial[reader->length - 1] = reader->partial[reader->length];
    }
    reader->partial[reader->length++] = byte ? byte : ' ';
}

// Only the closing bracket means anything within a paste.
static Sequence add_pasted(SequenceReader *reader, char byte)
{
    static const char closing[] = "\033[201~";
    append(reader, byte);
    if (strncmp(reader->partial, closing, reader->length) != 0) {
        take_partial(reader, SEQUENCE_NONE);
        if (byte != ESCAPE) {
            return (Sequence){SEQUENCE_PASTED, {byte}};
        }
        append(reader, byte);
    }
    reader->pasting = strcmp(reader->partial, closing) != 0;
    return reader->pasting ? (Sequence){0} : take_partial(reader, SEQUENCE_NONE);
}

static Sequence add_byte(SequenceReader *reader, char byte)
{
    if (reader->pasting) {
        return add_pasted(reader, byte);
    }
    if (reader->length == 0 && byte != ESCAPE) {
        return (Sequence){SEQUENCE_BYTE, {byte}};
    }
    // A new sequence ends one that was cut off.
    if (byte == ESCAPE && is_among(*past_escapes(reader), "[O")) {
        take_partial(reader, SEQUENCE_NONE);
    }
    append(reader, byte);
    if (!is_whole(reader)) {
        return (Sequence){0};
    }
    reader->pasting = strcmp(past_escapes(reader), "[200~") == 0;
    return take_partial(reader, reader->pasting ? SEQUENCE_NONE : SEQUENCE_ESCAPE);
}

double sequence_deadline(const SequenceReader *reader, bool reply_owed)
{
    const size_t body = strlen(past_escapes(reader));
    if (reader->pasting || body > 1) {
        return reader->heard + body_seconds;
    }
    return reader->length == 0
               ? INFINITY
               : reader->heard + (body || reply_owed ? opener_seconds : key_seconds);
}

// Whether these bytes, which came at once, go on from an Escape that came a while before.
// No one types so fast.
static bool is_tail(const char *next, const char *end)
{
    return end - next >= 2 && is_among(*next, "[O_P]") && is_among(next[1], "?<>0123456789ABCDFGH");
}

// Whether the Escape that is waiting was the Esc key, given the next byte.
static bool was_escape_key(const SequenceReader *reader, char byte, double now)
{
    const bool opens = is_among(byte, "[O" STRING_OPENERS);
    return !reader->pasting && reader->length > 0 && !*past_escapes(reader) && !opens &&
           (reader->length > 1 || now > reader->heard + key_seconds);
}

Sequence sequence_read(SequenceReader *reader, const char **next, const char *end, double now,
                       bool reply_owed)
{
    if (*next == end && now >= sequence_deadline(reader, reply_owed)) {
        const bool escape_key = !reader->pasting && !*past_escapes(reader);
        reader->pasting = false;
        return escape_key ? take_escape_key(reader) : take_partial(reader, SEQUENCE_NONE);
    }
    Sequence sequence = {0};
    while (*next < end && sequence.kind == SEQUENCE_NONE) {
        if (was_escape_key(reader, **next, now)) {
            return take_escape_key(reader);
        }
        if (reader->after_escape && reader->length == 0 && is_tail(*next, end)) {
            append(reader, ESCAPE);
        }
        reader->after_escape = false;
        reader->heard = now;
        sequence = add_byte(reader, *(*next)++);
    }
    return sequence;
}
