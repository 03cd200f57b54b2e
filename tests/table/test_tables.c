// Tables and pictures, from the file to the orders of their rows and columns.
#include <math.h>
#include <png.h>
#include <zlib.h>

#include "support/instances.h"
#include "support/program.h"

// Spearman's, for names that end in their true places. Either direction counts.
static double rank_correlation(const json_t *names)
{
    const double n = (double)json_array_size(names);
    double sum = 0;
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        sum += ((double)i - (n - 1) / 2) * strtod(name + strcspn(name, "0123456789"), NULL);
    }
    return fabs(12 * sum / (n * (n * n - 1)));
}

static double agreement(const json_t *answer, const char *key)
{
    return rank_correlation(json_object_get(answer, key));
}

static void incidence_tables_come_back_in_both_directions(void **state)
{
    (void)state;
    const char *const files[] = {"incidence.csv", "incidence_square.csv"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const json_t *answer = shell_json("planted solve %s/%s --shuffle --json",
                                          source_path("tests/data/tables"), files[i]);
        assert_near(agreement(answer, "order"), 1, 1e-9);
        assert_near(agreement(answer, "column_order"), 1, 1e-9);
    }
    for (int seed = 1; seed <= 3; seed++) {
        const json_t *graves =
            shell_json("planted solve docs/examples/munsingen.csv --json --seed %d %s", seed,
                       seed > 1 ? "--shuffle" : "");
        assert_true(agreement(graves, "order") > 0.93);
        assert_true(agreement(graves, "column_order") > 0.93);
    }
}

// The townships are named by letters. Bertin calls H and K urban, and the next six intermediate.
static void the_townships_fall_into_three_blocks(void **state)
{
    (void)state;
    const json_t *order =
        json_object_get(shell_json("planted solve docs/examples/townships.csv --json"), "order");
    size_t changes = 0;
    int before = -1;
    for (size_t i = 0; i < json_array_size(order); i++) {
        const char name = *json_string_value(json_array_get(order, i));
        const int block = strchr("HK", name) ? 0 : strchr("BCDGLO", name) ? 1 : 2;
        changes += block != before;
        before = block;
    }
    assert_int_equal(changes, 3);
}

static void a_table_reads_alike_however_it_was_saved(void **state)
{
    (void)state;
    static const char *const spellings[] = {
        "\"\",\"u\",\"v\",\"w\",\"kind\"\n\"p\",1.5,2,NA,\"x\"\n\"q\",3,4,5,\"y\"\n\"r\",1,0,2,"
        "\"x\"\n\"s\",7,8,9,\"y\"\n",
        "u v w kind\np 1.5 2 NA x\nq 3 4 5 y\nr 1 0 2 x\ns 7 8 9 y\n",
        "\xef\xbb\xbfMy "
        "samples\r\nname;u;v;w;kind\r\np;1,5;2;;x\r\nq;3;4;5;y\r\nr;1;0;2;x\r\ns;7;8;9;y",
        "kind\tu\tname\tv\tw\nx\t1.5\tp\t2\t?"
        "\ny\t3\tq\t4\t5\nx\tTRUE\tr\tFALSE\t2\ny\t7\ts\t8\t9\n",
    };
    static const float values[] = {1.5F, 2, NAN, 3, 4, 5, 1, 0, 2, 7, 8, 9};
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        file_write("in.txt", spellings[i]);
        Loaded *table = loaded("in.txt --table");
        const Instance *instance = table->instance;
        assert_int_equal(instance->table.data.rows * instance->table.data.columns,
                         COUNT_OF(values));
        assert_memory_equal(instance->table.data.values, values, sizeof values);
        assert_string_equal(names_at(&instance->names, 3), "s");
        assert_string_equal(names_at(&instance->table.column_names, 2), "w");
        assert_string_equal(instance->groups.title, "kind");
        assert_string_equal(groups_name_of(&instance->groups, 2), "x");
        loaded_free(table);
    }
}

static void the_written_table_keeps_each_value_with_its_names(void **state)
{
    (void)state;
    shell("planted solve docs/examples/zoo.csv --shuffle --matrix out.csv");
    Loaded *given = loaded("docs/examples/zoo.csv");
    Loaded *written = loaded("out.csv");
    const Instance *a = given->instance, *b = written->instance;
    assert_int_equal(b->names.count, 101);
    for (Vertex u = 0; u < a->names.count; u++) {
        const Vertex v = names_find(&b->names, names_at(&a->names, u));
        assert_string_equal(groups_name_of(&a->groups, u), groups_name_of(&b->groups, v));
        for (Vertex i = 0; i < a->table.data.columns; i++) {
            const Vertex j =
                names_find(&b->table.column_names, names_at(&a->table.column_names, i));
            assert_true(*data_table_cell(&a->table.data, u, i) ==
                        *data_table_cell(&b->table.data, v, j));
        }
    }
    loaded_free(given);
    loaded_free(written);
}

static void words_are_compared_by_hamming(void **state)
{
    (void)state;
    file_write("in.csv", "marker,a,b,c,d,e\nm3,AB,AB,BB,BB,AA\nm1,AA,AA,BB,BB,AA\nm4,AB,AB,AB,BB,"
                         "NA\nm2,AB,AA,BB,BB,AA\nm5,AB,AB,AB,AA,AA\n");
    const json_t *answer = shell_json("planted solve in.csv --json --shape line");
    assert_string_equal(json_text_at(answer, "metric"), "hamming");
    assert_near(agreement(answer, "order"), 1, 1e-9);
    assert_refused(shell("planted solve in.csv --metric euclidean"), "hold words");
}

#define SQUARE(cell) \
    "awk 'BEGIN {for (i = 0; i <= 90; i++) {for (j = 0; j <= 90; j++) printf \"%%s%%s\", " \
    "!i ? (j ? j : \"\") : !j ? i : " cell ", j < 90 ? \",\" : \"\\n\"}}'"

static void a_square_matrix_is_no_table_even_when_truncated(void **state)
{
    (void)state;
    shell(SQUARE("(i * j) %% 7") " > even.csv; " SQUARE("(3 * i + j * j) %% 7") " > uneven.csv");
    assert_contains(shell("planted solve uneven.csv --step 0").err, "90 x 90 matrix");
    assert_refused(shell("head -n 80 even.csv | planted solve -"), "truncated");
    assert_refused(shell("head -n 9 even.csv | planted solve -"), "truncated");
    assert_refused(shell("head -n 20 docs/examples/psych24.csv | planted solve -"), "truncated");
    assert_contains(shell("head -n 9 even.csv | planted solve - --table").err, "8 rows by 90");
    assert_refused(shell("planted solve docs/examples/house84.csv"), "--samples");
    assert_refused(shell("head -c 2000 docs/examples/zoo.csv | planted solve -"), "line ");
}

static void write_png(const char *path, png_uint_32 format, size_t width, size_t height,
                      const void *pixels)
{
    png_image image = {
        .version = PNG_IMAGE_VERSION, .width = width, .height = height, .format = format};
    require(png_image_write_to_file(&image, path, 0, pixels, 0, NULL));
}

static void a_shredded_picture_is_written_back_as_it_was(void **state)
{
    (void)state;
    enum { WIDTH = 41, HEIGHT = 30 };
    png_byte pixels[HEIGHT][WIDTH][4], back[HEIGHT][WIDTH][4];
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            const png_byte pixel[] = {6 * x, 8 * y, 128 + 100 * sin(0.1 * (x + y)), 255};
            memcpy(pixels[y][x], (x * 5 + y * 3) % 37 ? pixel : (const png_byte[4]){0}, 4);
        }
    }
    sandbox_enter();
    write_png("in.png", PNG_FORMAT_RGBA, WIDTH, HEIGHT, pixels);
    for (int seed = 1; seed <= 4; seed++) {
        assert_int_equal(
            shell("planted solve - --shuffle --seed %d --matrix out.png < in.png", seed).status, 0);
        png_image image = {.version = PNG_IMAGE_VERSION};
        require(png_image_begin_read_from_file(&image, "out.png") && image.width == WIDTH &&
                image.height == HEIGHT);
        image.format = PNG_FORMAT_RGBA;
        require(png_image_finish_read(&image, NULL, back, 0, NULL));
        assert_memory_equal(back, pixels, sizeof pixels);
    }
    const json_t *photograph =
        shell_json("planted solve docs/examples/camera.png --shuffle --json");
    assert_true(agreement(photograph, "order") > 0.99);
    assert_true(agreement(photograph, "column_order") > 0.99);
}

static void a_huge_or_damaged_picture_is_refused(void **state)
{
    (void)state;
    enum { HEADER = 12, SIZES = 16, CHECKSUM = 29 };
    assert_refused(shell("head -c 9000 docs/examples/camera.png | planted solve -"), "truncated");
    size_t size = 0;
    png_byte *bytes = (png_byte *)file_read("docs/examples/camera.png", &size);
    bytes[size / 2] ^= 1;
    file_write_bytes("bad.png", bytes, size);
    assert_refused(shell("planted solve bad.png"), "this PNG cannot be read");
    for (png_uint_32 side = 20000; side < 2000000000; side *= 100) {
        png_save_uint_32(bytes + SIZES, side);
        png_save_uint_32(bytes + SIZES + 4, side);
        png_save_uint_32(bytes + CHECKSUM, crc32(0, bytes + HEADER, CHECKSUM - HEADER));
        file_write_bytes("bad.png", bytes, size);
        assert_refused(shell("planted solve bad.png"), "past the limit");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(incidence_tables_come_back_in_both_directions),
        cmocka_unit_test(the_townships_fall_into_three_blocks),
        cmocka_unit_test(a_table_reads_alike_however_it_was_saved),
        cmocka_unit_test(the_written_table_keeps_each_value_with_its_names),
        cmocka_unit_test(words_are_compared_by_hamming),
        cmocka_unit_test(a_square_matrix_is_no_table_even_when_truncated),
        cmocka_unit_test(a_shredded_picture_is_written_back_as_it_was),
        cmocka_unit_test(a_huge_or_damaged_picture_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
