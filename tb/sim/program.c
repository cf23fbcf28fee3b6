#include "program.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utlist.h>

enum { NOTE_HARTS = 1, NOTE_NEEDS_MATRIX = 2 };
enum { SECTION_RISCV_ATTRIBUTES = 0x70000003 };

// One file on its way into RAM.
struct loader {
    struct program *program;
    struct ram *ram;
    const char *path;
    struct failure *failure;
    char *contents;
    size_t size;
    Elf *elf;
};

static void release_list(struct extent *list) {
    struct extent *extent = NULL, *next = NULL;
    LL_FOREACH_SAFE(list, extent, next) free(extent);
}

void program_release(struct program *program) {
    release_list(program->images);
    release_list(program->constants);
    release_list(program->symbols);
}

static bool add(struct extent **list, const char *name, struct extent fields, struct failure *failure) {
    const size_t name_bytes = strlen(name) + 1;
    struct extent *extent = malloc(sizeof *extent + name_bytes);
    if (extent == NULL) return fail(failure, "out of memory");
    *extent = fields;
    memcpy(extent->name, name, name_bytes);
    LL_PREPEND(*list, extent);
    return true;
}

bool program_claim(struct program *program, const char *name, uint64_t address, uint64_t bytes,
                   struct failure *failure) {
    if (!ram_contains(address, bytes))
        return fail(failure, "%s has %" PRIu64 " bytes at 0x%" PRIx64 ", outside RAM (0x%" PRIx64 " to 0x%" PRIx64 ")",
                    name, bytes, address, (uint64_t)FLYNN_RAM_BASE, (uint64_t)FLYNN_RAM_BASE + FLYNN_RAM_BYTES - 1);
    for (const struct extent *image = program->images; image != NULL; image = image->next)
        if (address < image->address + image->bytes && image->address < address + bytes)
            return fail(failure, "%s overlaps %s at 0x%" PRIx64, name, image->name,
                        address > image->address ? address : image->address);
    return add(&program->images, name, (struct extent){.address = address, .bytes = bytes}, failure);
}

static bool read_contents(struct loader *loader, int file) {
    struct stat status;
    if (file < 0 || fstat(file, &status) != 0)
        return fail(loader->failure, "cannot read %s: %s", loader->path, strerror(errno));
    if (!S_ISREG(status.st_mode)) return fail(loader->failure, "%s is not a regular file", loader->path);
    if (status.st_size == 0) return fail(loader->failure, "%s is empty", loader->path);
    if ((uint64_t)status.st_size >= FLYNN_RAM_BYTES)
        return fail(loader->failure, "%s is larger than RAM", loader->path);
    loader->size = (size_t)status.st_size;
    loader->contents = malloc(loader->size);
    if (loader->contents == NULL || read(file, loader->contents, loader->size) != status.st_size)
        return fail(loader->failure, "cannot read %s: %s", loader->path, strerror(errno));
    return true;
}

static bool read_file(struct loader *loader) {
    const int file = open(loader->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    const bool done = read_contents(loader, file);
    if (file >= 0) close(file);
    return done;
}

bool program_load_binary(struct program *program, struct ram *ram, const char *path, uint64_t address,
                         struct failure *failure) {
    struct loader loader = {.path = path, .failure = failure};
    const bool loaded = read_file(&loader) && program_claim(program, path, address, loader.size, failure);
    if (loaded) {
        ram_write(ram, address, loader.contents, loader.size);
        if (program->entry == 0) program->entry = address;
    }
    free(loader.contents);
    return loaded;
}

// ---- ELF ----

static bool refuse(const struct loader *loader, const char *reason) {
    return fail(loader->failure, "%s %s", loader->path, reason);
}

static bool damaged(const struct loader *loader) { return refuse(loader, "is truncated or damaged"); }

static bool holds(const struct loader *loader, uint64_t offset, uint64_t bytes) {
    return offset <= loader->size && bytes <= loader->size - offset;
}

static bool check_header(const struct loader *loader) {
    if (loader->size < SELFMAG || memcmp(loader->contents, ELFMAG, SELFMAG) != 0)
        return refuse(loader, "is not an ELF file");
    const char *identity = elf_getident(loader->elf, NULL);
    if (identity == NULL) return damaged(loader);
    if (identity[EI_CLASS] == ELFCLASS32) return refuse(loader, "is a 32-bit program; Flynn runs RV64");
    const Elf64_Ehdr *header = elf64_getehdr(loader->elf);
    if (header == NULL) return damaged(loader);
    if (header->e_machine != EM_RISCV || identity[EI_DATA] != ELFDATA2LSB)
        return refuse(loader, "is for another machine than little-endian RISC-V");
    if (header->e_type != ET_EXEC && header->e_type != ET_DYN) return refuse(loader, "is not a linked program");
    if ((header->e_shoff | header->e_phoff) % sizeof(uint64_t) != 0) return damaged(loader);
    if (!holds(loader, header->e_shoff, (uint64_t)header->e_shnum * sizeof(Elf64_Shdr))) return damaged(loader);
    return true;
}

// The architecture is one string among the attributes, such as "rv64i2p1_m2p0_v1p0_zve32f1p0_zvl128b1p0".
static bool check_architecture(const struct loader *loader, const Elf_Data *data) {
    const char *start = data->d_buf, *end = start + data->d_size;
    const char *architecture = memmem(start, data->d_size, "rv64", 4);
    if (architecture == NULL || memchr(architecture, '\0', (size_t)(end - architecture)) == NULL) return true;
    if (FLYNN_LANES == 0 && (strstr(architecture, "_zve") != NULL || strstr(architecture, "_v1") != NULL))
        return refuse(loader, "is built for the vector extension, and this model has LANES=0");
    long bits = 0;
    for (const char *next = architecture; (next = strstr(next, "_zvl")) != NULL; next++)
        bits = MAX(bits, strtol(next + strlen("_zvl"), NULL, 10));
    return bits <= FLYNN_VLEN ||
           fail(loader->failure, "%s needs VLEN=%ld or more, and this model has %d", loader->path, bits, FLYNN_VLEN);
}

static bool read_notes(const struct loader *loader, Elf_Data *data) {
    static const char owner[] = "Flynn";
    GElf_Nhdr note;
    size_t name = 0, description = 0;
    for (size_t offset = 0; (offset = gelf_getnote(data, offset, &note, &name, &description)) != 0;) {
        uint32_t value = 0;
        if (note.n_namesz != sizeof owner || memcmp((char *)data->d_buf + name, owner, sizeof owner) != 0) continue;
        if (note.n_descsz == sizeof value) memcpy(&value, (char *)data->d_buf + description, sizeof value);
        if (note.n_type == NOTE_HARTS) loader->program->harts = value == 0 ? FLYNN_TILES : value;
        if (note.n_type == NOTE_NEEDS_MATRIX && FLYNN_ARRAY == 0)
            return refuse(loader, "uses the matrix unit, and this model has ARRAY=0");
    }
    return true;
}

static bool read_symbols(const struct loader *loader, const Elf64_Shdr *table, Elf_Data *data) {
    GElf_Sym symbol;
    for (int i = 0; gelf_getsym(data, i, &symbol) != NULL; i++) {
        const char *name = elf_strptr(loader->elf, table->sh_link, symbol.st_name);
        const Elf64_Shdr *section = elf64_getshdr(elf_getscn(loader->elf, symbol.st_shndx));
        if (name == NULL || strchr("$.", name[0]) != NULL || section == NULL || !(section->sh_flags & SHF_ALLOC))
            continue;
        const struct extent extent = {
            .address = symbol.st_value,
            .bytes = symbol.st_size != 0 ? symbol.st_size : section->sh_addr + section->sh_size - symbol.st_value,
            .is_label = symbol.st_size == 0};
        if (GELF_ST_TYPE(symbol.st_info) == STT_TLS || extent.bytes > section->sh_size) continue;
        if (!add(&loader->program->symbols, name, extent, loader->failure)) return false;
    }
    return true;
}

// Looks for `slti x0, rs1, 1`, with which a timed region begins.
static bool marks_regions(const Elf_Data *code) {
    for (size_t offset = 0; offset + sizeof(uint32_t) <= code->d_size; offset += 2) {
        uint32_t instruction = 0;
        memcpy(&instruction, (const char *)code->d_buf + offset, sizeof instruction);
        if ((instruction & 0xfff07fff) == 0x00102013) return true;
    }
    return false;
}

static bool read_section(const struct loader *loader, Elf_Scn *section) {
    const Elf64_Shdr *header = elf64_getshdr(section);
    if (header == NULL) return damaged(loader);
    if (header->sh_type == SHT_NOBITS || header->sh_size == 0) return true;
    Elf_Data *data = elf_getdata(section, NULL);
    if (data == NULL || data->d_buf == NULL) return damaged(loader);

    if (header->sh_type == SECTION_RISCV_ATTRIBUTES) return check_architecture(loader, data);
    if (header->sh_type == SHT_NOTE) return read_notes(loader, data);
    if (header->sh_type == SHT_SYMTAB) return read_symbols(loader, header, data);
    if (header->sh_flags & SHF_EXECINSTR && marks_regions(data)) loader->program->marks_regions = true;
    if ((header->sh_flags & (SHF_ALLOC | SHF_WRITE)) != SHF_ALLOC) return true;
    return add(&loader->program->constants, "", (struct extent){.address = header->sh_addr, .bytes = header->sh_size},
               loader->failure);
}

static bool load_segments(const struct loader *loader) {
    const Elf64_Phdr *segments = elf64_getphdr(loader->elf);
    size_t count = 0;
    if (segments == NULL || elf_getphdrnum(loader->elf, &count) != 0) return damaged(loader);

    const uint64_t virtual_entry = elf64_getehdr(loader->elf)->e_entry;
    uint64_t entry = 0;
    for (const Elf64_Phdr *segment = segments; segment < segments + count; segment++) {
        if (segment->p_type != PT_LOAD || segment->p_memsz == 0) continue;
        if (!holds(loader, segment->p_offset, segment->p_filesz) || segment->p_filesz > segment->p_memsz)
            return damaged(loader);
        if (!program_claim(loader->program, loader->path, segment->p_paddr, segment->p_memsz, loader->failure))
            return false;
        ram_write(loader->ram, segment->p_paddr, loader->contents + segment->p_offset, segment->p_filesz);
        ram_clear_unwritten(loader->ram, segment->p_paddr + segment->p_filesz, segment->p_memsz - segment->p_filesz);
        if (virtual_entry - segment->p_vaddr < segment->p_filesz)
            entry = virtual_entry - segment->p_vaddr + segment->p_paddr;
    }
    if (loader->program->entry != 0) return true;
    if (entry == 0 || entry % 2 != 0) return refuse(loader, "has no instruction at its entry point");
    loader->program->entry = entry;
    return true;
}

static bool load_elf(struct loader *loader) {
    elf_version(EV_CURRENT);
    loader->elf = elf_memory(loader->contents, loader->size);
    if (!check_header(loader)) return false;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(loader->elf, section)) != NULL;)
        if (!read_section(loader, section)) return false;
    return load_segments(loader);
}

bool program_load_elf(struct program *program, struct ram *ram, const char *path, struct failure *failure) {
    struct loader loader = {.program = program, .ram = ram, .path = path, .failure = failure};
    const bool loaded = read_file(&loader) && load_elf(&loader);
    elf_end(loader.elf);
    free(loader.contents);
    return loaded;
}

// ---- Looking things up ----

static bool covers(const struct extent *extent, uint64_t address) { return address - extent->address < extent->bytes; }

// The list runs backwards, so this finds the name in the first image that has it.
const struct extent *program_symbol_named(const struct program *program, const char *name) {
    const struct extent *found = NULL;
    for (const struct extent *symbol = program->symbols; symbol != NULL; symbol = symbol->next)
        if (strcmp(symbol->name, name) == 0) found = symbol;
    return found;
}

// A function or object is better than a label, and of two alike the nearer is better.
const struct extent *program_symbol_at(const struct program *program, uint64_t address) {
    const struct extent *best = NULL;
    for (const struct extent *symbol = program->symbols; symbol != NULL; symbol = symbol->next) {
        if (!covers(symbol, address)) continue;
        if (best == NULL || (best->is_label != symbol->is_label ? best->is_label : symbol->address > best->address))
            best = symbol;
    }
    return best;
}

bool program_is_constant(const struct program *program, uint64_t address) {
    for (const struct extent *section = program->constants; section != NULL; section = section->next)
        if (covers(section, address)) return true;
    return false;
}

void program_describe(const struct program *program, uint64_t address, char *text, size_t size) {
    const struct extent *symbol = program_symbol_at(program, address);
    if (symbol == NULL)
        snprintf(text, size, "0x%" PRIx64, address);
    else if (symbol->address == address)
        snprintf(text, size, "%s", symbol->name);
    else
        snprintf(text, size, "%s+0x%" PRIx64, symbol->name, address - symbol->address);
}
