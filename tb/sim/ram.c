#include "ram.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

void ram_release(struct ram *ram) {
    for (size_t i = 0; i < sizeof ram->pages / sizeof *ram->pages; i++)
        if (ram->pages[i] != NULL) free(ram->pages[i]);
}

bool ram_copy(struct ram *to, const struct ram *from) {
    for (size_t i = 0; i < sizeof to->pages / sizeof *to->pages; i++) {
        free(to->pages[i]);
        to->pages[i] = from->pages[i] != NULL ? malloc(RAM_PAGE_BYTES) : NULL;
        if (to->pages[i] != NULL) memcpy(to->pages[i], from->pages[i], RAM_PAGE_BYTES);
        to->exhausted |= to->pages[i] == NULL && from->pages[i] != NULL;
    }
    return !to->exhausted;
}

bool ram_contains(uint64_t address, uint64_t count) {
    return address >= FLYNN_RAM_BASE && count <= FLYNN_RAM_BYTES && address - FLYNN_RAM_BASE <= FLYNN_RAM_BYTES - count;
}

static size_t page_of(uint64_t address) { return (address - FLYNN_RAM_BASE) / RAM_PAGE_BYTES; }

static size_t within_page(uint64_t address, size_t count) {
    return MIN(count, RAM_PAGE_BYTES - address % RAM_PAGE_BYTES);
}

void ram_read(const struct ram *ram, uint64_t address, void *bytes, size_t count) {
    if (ram->attached.read != NULL) {
        ram->attached.read(ram->attached.user, address, bytes, count);
        return;
    }
    for (size_t done = 0, part = 0; done < count; done += part, address += part) {
        const uint8_t *page = ram->pages[page_of(address)];
        part = within_page(address, count - done);
        if (page != NULL)
            memcpy((uint8_t *)bytes + done, page + address % RAM_PAGE_BYTES, part);
        else
            memset((uint8_t *)bytes + done, 0, part);
    }
}

void ram_write(struct ram *ram, uint64_t address, const void *bytes, size_t count) {
    if (ram->attached.write != NULL) {
        ram->attached.write(ram->attached.user, address, bytes, count);
        return;
    }
    for (size_t done = 0, part = 0; done < count; done += part, address += part) {
        uint8_t **page = &ram->pages[page_of(address)];
        part = within_page(address, count - done);
        if (*page == NULL) *page = calloc(1, RAM_PAGE_BYTES);
        if (*page != NULL)
            memcpy(*page + address % RAM_PAGE_BYTES, (const uint8_t *)bytes + done, part);
        else
            ram->exhausted = true;
    }
}

void ram_clear_unwritten(struct ram *ram, uint64_t address, uint64_t count) {
    static const uint8_t zeros[4096];
    if (ram->attached.write == NULL) return;
    for (uint64_t done = 0; done < count; done += sizeof zeros)
        ram_write(ram, address + done, zeros, MIN(sizeof zeros, count - done));
}
