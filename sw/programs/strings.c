// strlen, strcpy and strcmp with fault-only-first loads. A vector loop cannot know where a string
// ends before it has loaded past the end, so the text stops at a page that PMP forbids: an ordinary
// load would trap there, and these only shorten vl.
//
// Arguments: the lengths to try (2000).
#include <flynn/compare.h>
#include <riscv_vector.h>
#include <stdlib.h>
#include <string.h>

enum { PAGE_BYTES = 4096, LONGEST = 16 * PAGE_BYTES - 1 };

struct problem {
    const uint8_t *text, *other;
};

FLYNN_SCALAR static void scalar_length(const void *problem, void *output) {
    *(size_t *)output = strlen((const char *)((const struct problem *)problem)->text);
}

FLYNN_SCALAR static void scalar_copy(const void *problem, void *output) {
    // NOLINTNEXTLINE(clang-analyzer-security.insecureAPI.strcpy): it is the baseline, and the output has room.
    strcpy(output, (const char *)((const struct problem *)problem)->text);
}

FLYNN_SCALAR static void scalar_order(const void *problem, void *output) {
    const struct problem *p = problem;
    int32_t order = strcmp((const char *)p->text, (const char *)p->other);
    *(int32_t *)output = (order > 0) - (order < 0);
}

// Each loop advances its pointers before it tests for the end. clang 19 loses the new vl of such a
// load if one variable carries it from pass to pass, or if the loop leaves from its middle.
static void length(const void *problem, void *output) {
    const uint8_t *text = ((const struct problem *)problem)->text, *at = text;
    int64_t end;
    size_t vl;
    do {
        vuint8m8_t bytes = __riscv_vle8ff_v_u8m8(at, &vl, __riscv_vsetvlmax_e8m8());
        end = __riscv_vfirst(__riscv_vmseq(bytes, 0, vl), vl);
        at += vl;
    } while (end < 0);
    *(size_t *)output = at - vl + end - text;
}

static void copy(const void *problem, void *output) {
    const uint8_t *from = ((const struct problem *)problem)->text;
    uint8_t *to = output;
    int64_t end;
    do {
        size_t vl;
        vuint8m8_t bytes = __riscv_vle8ff_v_u8m8(from, &vl, __riscv_vsetvlmax_e8m8());
        vbool1_t zeros = __riscv_vmseq(bytes, 0, vl);
        __riscv_vse8(__riscv_vmsif(zeros, vl), to, bytes, vl);
        end = __riscv_vfirst(zeros, vl);
        from += vl, to += vl;
    } while (end < 0);
}

static void order(const void *problem, void *output) {
    const struct problem *p = problem;
    const uint8_t *a = p->text, *b = p->other;
    int64_t end;
    size_t vl;
    do {
        vuint8m8_t left = __riscv_vle8ff_v_u8m8(a, &vl, __riscv_vsetvlmax_e8m8());
        vuint8m8_t right = __riscv_vle8ff_v_u8m8(b, &vl, vl);
        end = __riscv_vfirst(__riscv_vmor(__riscv_vmseq(left, 0, vl), __riscv_vmsne(left, right, vl), vl), vl);
        a += vl, b += vl;
    } while (end < 0);
    end -= (int64_t)vl;
    *(int32_t *)output = (a[end] > b[end]) - (a[end] < b[end]);
}

static uint8_t *forbidden_page;

static bool try_length(size_t n) {
    uint8_t *text = forbidden_page - n - 1, *other = flynn_array(n + 2, 1), *noise = flynn_random_bytes(n + 2);
    for (size_t i = 0; i < n; i++) text[i] = other[i] = 1 + flynn_random(UINT8_MAX);
    text[n] = other[n + 1] = '\0';
    other[n] = '!';

    struct problem p = {text, other};
    const struct flynn_comparison comparisons[] = {
        {"strlen", scalar_length, length, &p, sizeof(size_t), .work = n, .unit = "bytes"},
        {"strcpy", scalar_copy, copy, &p, n + 2, .initial = noise, .work = n, .unit = "bytes"},
        {"strcmp", scalar_order, order, &p, sizeof(int32_t), .work = n, .unit = "bytes"},
    };
    bool same = true;
    for (size_t i = 0; i < 3; i++) same &= flynn_compare(&comparisons[i]);
    free(other);
    free(noise);
    return same;
}

int main(int argc, char **argv) {
    uint8_t *space = flynn_array(LONGEST + 1 + 2 * PAGE_BYTES, 1);
    forbidden_page = space + LONGEST + 1 + -(uintptr_t)space % PAGE_BYTES;
    flynn_forbid_page(forbidden_page);
    return flynn_try_sizes(argc, argv, try_length, 2000, 0, LONGEST);
}
