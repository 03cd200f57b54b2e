// The CSV that `planted sweep` writes.
#include "fuzz/fuzz.h"
#include "study/sweep/csv.h"

bool fuzz_sweep(const char *data, size_t size)
{
    const MemoryFile input = memory_file(data, size);
    Error error = {""};
    SweepTable *table = sweep_read(input.path, &error);
    const bool accepted = table != NULL;
    PROMISE(accepted || *error.text);
    sweep_free(table);
    fclose(input.stream);
    return accepted;
}
