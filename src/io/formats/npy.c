#include "io/formats/npy.h"

#include <stdlib.h>

#include "io/formats/weights_format.h"
#include "io/text/format.h"
#include "io/weights/dense.h"

enum { LONGEST_HEADER = 4096, DIRECT_BATCH = 1 << 20 };
static const char magic[] = "\x93NUMPY";

bool npy_recognise(const Source *source)
{
    return source_starts_with(source, magic);
}

// What follows a key of the header's dictionary.
static const char *value_of(const char *header, const char *key)
{
    const char *at = strstr(header, key);
    return at ? at + strlen(key) + strspn(at + strlen(key), "'\": ") : "";
}

static bool parse_type(Source *source, const char *header, Npy *npy)
{
    const char *type = value_of(header, "descr");
    const size_t length = strcspn(type, "'\"");
    if (length == 3 && strchr("<>|=", type[0])) {
        npy->kind = type[1];
        npy->size = (size_t)(type[2] - '0');
        npy->swapped = type[0] == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? '>' : '<');
    }
    const char known[] = {' ', npy->kind, (char)('0' + npy->size), '\0'};
    return (npy->kind && strstr(" b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 f4 f8", known) && known[2]) ||
           source_fail(source, 0,
                       "the dtype '%.*s' is not a plain number; save the array as float32",
                       (int)(length < 20 ? length : 20), type);
}

static bool parse_shape(Source *source, const char *header, Npy *npy)
{
    const char *at = value_of(header, "shape");
    if (*at++ != '(') {
        return source_fail(source, 0, "the .npy header has no shape");
    }
    double count = 1;
    while (is_digit(*at)) {
        char *end = NULL;
        const size_t extent = strtoull(at, &end, 10);
        at = end + strspn(end, "L, ");
        if (npy->dimensions < 2) {
            npy->shape[npy->dimensions] = extent;
        }
        npy->dimensions++;
        count *= (double)extent;
    }
    if (*at != ')' || npy->dimensions == 0 || npy->dimensions > 2) {
        return source_fail(source, 0, "the array has %zu dimensions, where 2 are needed",
                           npy->dimensions);
    }
    if (count == 0) {
        return source_fail(source, 0, "the array is empty");
    }
    if (count > (double)LIMIT_DENSE_VERTICES * LIMIT_DENSE_VERTICES) {
        return source_fail(source, 0, "the header claims %.3g values, past the limit of %d x %d",
                           count, LIMIT_DENSE_VERTICES, LIMIT_DENSE_VERTICES);
    }
    npy->count = (size_t)count;
    return true;
}

bool npy_open(Source *source, Npy *npy)
{
    *npy = (Npy){0};
    unsigned char start[12] = {0};
    if (!npy_recognise(source)) {
        return source_fail(source, 0, "this is not a .npy file: it does not start as one");
    }
    // After the first version, the header's length has four bytes.
    if (source_read(source, start, 10) == 10 && start[6] > 1) {
        source_read(source, start + 10, 2);
    }
    const size_t length = start[8] | (size_t)start[9] << 8;
    char header[LONGEST_HEADER + 1] = "";
    if (length == 0 || length > LONGEST_HEADER || start[10] || start[11] ||
        source_read(source, header, length) != length) {
        return source_fail(source, 0, "the .npy header is damaged or truncated");
    }
    npy->fortran = *value_of(header, "fortran_order") == 'T';
    if (!parse_type(source, header, npy) || !parse_shape(source, header, npy)) {
        return false;
    }
    const double bytes = (double)npy->count * (double)npy->size;
    return source->size == 0 || !gzdirect(source->file) || bytes < source->size ||
           source_fail(source, 0,
                       "the header claims %.0f bytes of values, but the whole file has %.0f; it is "
                       "truncated",
                       bytes, source->size);
}

static bool read_items(Source *source, Npy *npy, void *items, size_t count)
{
    npy->done += count;
    return source_read(source, items, count * npy->size) == count * npy->size ||
           source_fail(source, 0, "the array has fewer than its %zu values; the file is truncated",
                       npy->count);
}

static double half_to_double(uint16_t bits)
{
    const int exponent = bits >> 10 & 0x1f;
    const int fraction = bits & 0x3ff;
    const double size = exponent == 0x1f ? (fraction ? NAN : INFINITY)
                        : exponent       ? (fraction + 0x400) * (double)(1 << exponent) * 0x1p-25
                                         : fraction * 0x1p-24;
    return bits >> 15 ? -size : size;
}

#define WIDEN(Type, convert) \
    for (size_t i = 0; i < count; i++) { \
        Type item; \
        memcpy(&item, bytes + i * sizeof item, sizeof item); \
        values[i] = convert(item); \
    } \
    break
#define TYPE(kind, size) ((size_t)(kind) << 4 | (size))

static void widen(const Npy *npy, const unsigned char *bytes, double *values, size_t count)
{
    switch (TYPE(npy->kind, npy->size)) {
    case TYPE('i', 1):
        WIDEN(int8_t, (double));
    case TYPE('i', 2):
        WIDEN(int16_t, (double));
    case TYPE('i', 4):
        WIDEN(int32_t, (double));
    case TYPE('i', 8):
        WIDEN(int64_t, (double));
    case TYPE('u', 2):
        WIDEN(uint16_t, (double));
    case TYPE('u', 4):
        WIDEN(uint32_t, (double));
    case TYPE('u', 8):
        WIDEN(uint64_t, (double));
    case TYPE('f', 2):
        WIDEN(uint16_t, half_to_double);
    case TYPE('f', 4):
        WIDEN(float, (double));
    case TYPE('f', 8):
        WIDEN(double, (double));
    default:
        WIDEN(uint8_t, (double));
    }
}

bool npy_read(Source *source, Npy *npy, double *values, size_t count)
{
    unsigned char bytes[NPY_BATCH * sizeof(double)];
    if (!read_items(source, npy, bytes, count)) {
        return false;
    }
    for (size_t item = 0; npy->swapped && item < count * npy->size; item += npy->size) {
        for (size_t low = item, high = item + npy->size - 1; low < high; low++, high--) {
            const unsigned char byte = bytes[low];
            bytes[low] = bytes[high];
            bytes[high] = byte;
        }
    }
    widen(npy, bytes, values, count);
    return true;
}

// The scale may change with each batch, until a value of moderate size settles it.
static void gauge_batch(NumberReader *style, const Npy *npy, const double *values, size_t count,
                        float *floats)
{
    const size_t first = npy->done - count;
    const double before = style->scale;
    const bool fresh = style->largest == 0;
    for (size_t i = 0; i < count && !style->moderate; i++) {
        if (values[i] != 0 && (npy->dimensions == 1 || (first + i) % (npy->shape[0] + 1) != 0)) {
            number_reader_gauge(style, values[i]);
        }
    }
    for (size_t i = 0; style->scale != before && !fresh && i < first; i++) {
        floats[i] = number_reader_narrow(style, floats[i] / before);
    }
}

static bool read_floats(Reading *reading, Npy *npy, float *floats)
{
    const bool direct = npy->kind == 'f' && npy->size == sizeof(float) && !npy->swapped;
    const size_t batch = direct ? DIRECT_BATCH : NPY_BATCH;
    NumberReader style = reading->values;
    while (npy->done < npy->count) {
        float *next = floats + npy->done;
        const size_t count = npy->count - npy->done < batch ? npy->count - npy->done : batch;
        double values[NPY_BATCH];
        if (direct ? !read_items(&reading->source, npy, next, count)
                   : !npy_read(&reading->source, npy, values, count)) {
            return false;
        }
        if (!direct) {
            gauge_batch(&style, npy, values, count, floats);
            for (size_t i = 0; i < count; i++) {
                next[i] = number_reader_narrow(&style, values[i]);
            }
        }
    }
    reading->values = style;
    return true;
}

static bool npy_read_weights(Reading *reading)
{
    Source *source = &reading->source;
    Npy npy;
    if (!npy_open(source, &npy)) {
        return false;
    }
    // One dimension is SciPy's condensed form: the upper triangle, without the diagonal.
    const bool condensed = npy.dimensions == 1;
    const size_t n = condensed ? (size_t)sqrt(2.0 * (double)npy.count) + 1 : npy.shape[0];
    if (condensed && n * (n - 1) / 2 != npy.count) {
        return source_fail(source, 0, "a row of %zu values is neither a matrix nor its triangle",
                           npy.count);
    }
    if (!condensed && npy.shape[1] != n) {
        return source_fail(source, 0,
                           "the array is not square: it is %zu x %zu (votes need --samples)", n,
                           npy.shape[1]);
    }
    // Fortran order gives the transpose, which is the same once it is symmetric.
    if (!dense_make(reading, n, 0) || !read_floats(reading, &npy, reading->file->weights.dense)) {
        return false;
    }
    if (condensed) {
        dense_unpack(&reading->file->weights, (Triangle){.upper = true});
    }
    reading->numbered = true;
    TEXT_FORMAT(reading->kind, "%s %zu x %zu NumPy array of %s%zu",
                condensed ? "a condensed" : format_article(n), n, n,
                npy.kind == 'f'   ? "float"
                : npy.kind == 'i' ? "int"
                                  : "uint",
                8 * npy.size);
    return dense_finish(reading, NULL);
}

const WeightsFormat npy_format = {
    .magic = magic, .read = npy_read_weights, .endings = {".npy"}, .write = write_npy};
