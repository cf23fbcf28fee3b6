// Instructions per cycle on four ordinary integer kernels: heap sort, hashing, edit distance and LZ matching.
//
// Each is plain C that fits the L1, runs once on other data to warm the caches, and checks its result.
#include <flynn/runtime.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define KERNEL __attribute__((noinline, target("arch=rv64gc")))

enum { KEYS = 500, SLOTS = 1024, WORD = 8, LETTERS = 80, TEXT = 4096, SHORTEST_MATCH = 3 };

static uint32_t keys[KEYS];
static uint16_t slots[SLOTS];
static uint8_t text[TEXT], unpacked[TEXT];
static struct token {
    uint16_t distance, length;  // A distance of 0 stands for the letter in `length`.
} tokens[TEXT];

static uint32_t next_random(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005U + 1442695040888963407U;
    return (uint32_t)(state >> 33);
}

// Text of a few dozen random words, so that it repeats as prose does.
static void make_data(void) {
    uint8_t words[48][WORD];
    for (size_t i = 0; i < sizeof words; i++) words[i / WORD][i % WORD] = (uint8_t)('a' + next_random() % 16);
    for (size_t i = 0; i < TEXT;) {
        uint32_t word = next_random() % 48;
        for (size_t j = 0; j < 3 + word % 6 && i < TEXT; j++) text[i++] = words[word][j];
    }
    for (size_t i = 0; i < KEYS; i++) keys[i] = next_random();
    memset(slots, 0, sizeof slots);
}

KERNEL static void sift_down(uint32_t *heap, size_t parent, size_t n) {
    uint32_t value = heap[parent];
    for (size_t child; (child = 2 * parent + 1) < n; parent = child) {
        if (child + 1 < n && heap[child + 1] > heap[child]) child++;
        if (heap[child] <= value) break;
        heap[parent] = heap[child];
    }
    heap[parent] = value;
}

KERNEL static size_t heap_sort(void) {
    for (size_t i = KEYS / 2; i-- > 0;) sift_down(keys, i, KEYS);
    for (size_t n = KEYS - 1; n > 0; n--) {
        uint32_t largest = keys[0];
        keys[0] = keys[n];
        keys[n] = largest;
        sift_down(keys, 0, n);
    }
    return KEYS;
}

static bool is_sorted(size_t n) {
    for (size_t i = 1; i < n; i++)
        if (keys[i - 1] > keys[i]) return false;
    return true;
}

// Counts the different eight-letter pieces of the text, by FNV-1a and linear probing.
KERNEL static size_t hashing(void) {
    size_t different = 0;
    for (size_t start = 0; start < TEXT; start += WORD) {
        uint32_t hash = 2166136261U;
        for (size_t i = 0; i < WORD; i++) hash = (hash ^ text[start + i]) * 16777619U;
        for (size_t slot = hash % SLOTS;; slot = (slot + 1) % SLOTS) {
            if (slots[slot] == 0) {
                slots[slot] = (uint16_t)(start + 1);
                different++;
                break;
            }
            size_t same = 0;
            while (same < WORD && text[slots[slot] - 1 + same] == text[start + same]) same++;
            if (same == WORD) break;
        }
    }
    return different;
}

static bool fills_slots(size_t different) {
    for (size_t slot = 0; slot < SLOTS; slot++) different -= slots[slot] != 0;
    return different == 0;
}

KERNEL static size_t distance_between(const uint8_t *a, const uint8_t *b) {
    uint32_t row[LETTERS + 1];
    for (uint32_t j = 0; j <= LETTERS; j++) row[j] = j;
    for (uint32_t i = 1; i <= LETTERS; i++) {
        uint32_t diagonal = row[0];
        row[0] = i;
        for (size_t j = 1; j <= LETTERS; j++) {
            uint32_t best = diagonal + (a[i - 1] != b[j - 1]);
            diagonal = row[j];
            if (diagonal + 1 < best) best = diagonal + 1;
            if (row[j - 1] + 1 < best) best = row[j - 1] + 1;
            row[j] = best;
        }
    }
    return row[LETTERS];
}

static size_t edit_distance(void) { return distance_between(text, text + 1000); }
static bool is_symmetric(size_t distance) { return distance > 0 && distance == distance_between(text + 1000, text); }

// Greedy LZ77 with one candidate for each hash of three letters.
KERNEL static size_t lz_matching(void) {
    size_t count = 0;
    for (size_t at = 0; at < TEXT; count++) {
        size_t length = 0, earlier = 0;
        if (at + SHORTEST_MATCH <= TEXT) {
            size_t slot = (text[at] << 6 ^ text[at + 1] << 3 ^ text[at + 2]) % SLOTS;
            earlier = slots[slot];
            slots[slot] = (uint16_t)at;
            while (earlier < at && at + length < TEXT && text[earlier + length] == text[at + length]) length++;
        }
        bool matched = length >= SHORTEST_MATCH;
        tokens[count] =
            matched ? (struct token){(uint16_t)(at - earlier), (uint16_t)length} : (struct token){0, text[at]};
        at += matched ? length : 1;
    }
    return count;
}

static bool unpacks(size_t count) {
    size_t at = 0;
    for (const struct token *t = tokens; t < tokens + count; t++)
        if (t->distance == 0)
            unpacked[at++] = (uint8_t)t->length;
        else
            for (size_t i = 0; i < t->length; i++, at++) unpacked[at] = unpacked[at - t->distance];
    return at == TEXT && memcmp(text, unpacked, TEXT) == 0;
}

int main(void) {
    static const struct {
        const char *name;
        size_t (*run)(void);
        bool (*check)(size_t);
    } kernels[] = {{"heap sort", heap_sort, is_sorted},
                   {"hashing", hashing, fills_slots},
                   {"edit distance", edit_distance, is_symmetric},
                   {"LZ matching", lz_matching, unpacks}};
    uint64_t all_cycles = 0, all_instructions = 0;
    bool passed = true;
    for (size_t k = 0; k < sizeof kernels / sizeof *kernels; k++) {
        make_data();
        kernels[k].run();
        make_data();
        uint64_t instructions = FLYNN_READ_CSR(instret), start = flynn_region_begin(kernels[k].name);
        size_t result = kernels[k].run();
        uint64_t cycles = flynn_region_end(kernels[k].name) - start;
        instructions = FLYNN_READ_CSR(instret) - instructions;
        bool right = kernels[k].check(result);
        printf("%-14s %7" PRIu64 " instructions, %.2f a cycle%s\n", kernels[k].name, instructions,
               (double)instructions / (double)cycles, right ? "" : ", WRONG result");
        all_cycles += cycles, all_instructions += instructions, passed &= right;
    }
    printf("%-14s %7" PRIu64 " instructions, %.2f a cycle\n", "together", all_instructions,
           (double)all_instructions / (double)all_cycles);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
