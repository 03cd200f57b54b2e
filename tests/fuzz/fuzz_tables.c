// Tables of objects by features: text, .npy and PNG.
#include <zlib.h>

#include "fuzz/fuzz.h"

// Gives each chunk of a PNG its checksum, so that a changed picture reaches the decoder.
static void mend_checksums(unsigned char *png, size_t size)
{
    for (size_t at = 8; at + 12 <= size && memcmp(png, "\x89PNG", 4) == 0;) {
        const size_t length = (size_t)png[at + 2] << 8 | png[at + 3];
        if (length > size - at - 12) {
            return;
        }
        const unsigned long sum = crc32(0, png + at + 4, (unsigned)length + 4);
        for (size_t i = 0; i < 4; i++) {
            png[at + 8 + length + i] = (unsigned char)(sum >> (24 - 8 * i));
        }
        at += length + 12;
    }
}

bool fuzz_tables(const char *data, size_t size)
{
    ReadOptions options = take_options(&data, &size);
    Pool pool = {0};
    unsigned char *bytes = POOL_COPY(&pool, data, size, unsigned char);
    mend_checksums(bytes, size);
    // A picture may honestly be huge, which only slows the search.
    const bool huge =
        size > 24 && *bytes == 0x89 && (bytes[17] || bytes[18] > 3 || bytes[21] || bytes[22] > 3);
    const MemoryFile input = memory_file((const char *)bytes, huge ? 0 : size);
    options.path = input.path;
    options.format = FORMAT_TABLE;
    WeightsFile file;
    Error error = {""};
    const bool accepted =
        !asks_for_much(data, size) && read_weights(&options, &pool, &file, NULL, &error);
    if (accepted || *error.text) {
        promise_printable(accepted ? file.summary : error.text);
    }
    if (accepted && file.table.rows > 0) {
        promise_table(&file);
    }
    pool_free(&pool);
    fclose(input.stream);
    return accepted;
}
