// Prints the man page or a shell's completions, for the build.
#include <stdlib.h>
#include <string.h>

#include "manual/manual.h"

int main(int argc, char **argv)
{
    const char *kind = argc == 2 ? argv[1] : "";
    if (strcmp(kind, "man") == 0) {
        manual_write_page(stdout);
    } else if (strcmp(kind, "bash") == 0) {
        manual_write_bash(stdout);
    } else if (strcmp(kind, "zsh") == 0) {
        manual_write_zsh(stdout);
    } else {
        fputs("usage: write-manual man|bash|zsh\n", stderr);
        return EXIT_FAILURE;
    }
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
