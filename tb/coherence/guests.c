// What stands outside the tiles in the random tester: an AXI4 master on the host port, DMA, and a device.
#include "stop.h"
#include "tester.h"

enum { AXI_FIXED, AXI_INCR, AXI_WRAP, AXI_DECERR };
enum { FLIT_WORDS = 4, LINE_FLITS = LINE_WORDS / FLIT_WORDS, DMA_TAGS = 16, DEVICE_REPLIES = 8 };

struct host {
    bool busy, writes, addressed, offering, in_ram;
    unsigned beat;
    uint64_t since;
};

struct dma {
    bool asking, writing, was_idle;
    uint32_t open_tags;
    struct load reads[DMA_TAGS];
    unsigned write_beat;
    uint64_t write_since;
};

struct device {
    uint64_t stores[FLYNN_TILES];
    struct word_access replies[DEVICE_REPLIES];
    unsigned asked, answered;
};

struct guests {
    struct tester *tester;
    const struct bench_pins *pins;
    struct host host;
    struct dma dma;
    struct device device;
};

struct guests *guests_create(struct tester *tester) {
    struct guests *guests = calloc(1, sizeof *guests);
    if (guests == NULL) stop(CANNOT_RUN, "out of memory");
    guests->tester = tester;
    guests->pins = &tester->bench->pins;
    return guests;
}

// ---- The host ----

static void begin_burst(struct guests *guests) {
    struct tester *tester = guests->tester;
    const struct bench_pins *pins = guests->pins;
    guests->host = (struct host){true, below(tester, 2), .in_ram = chance(tester, 245), .since = tester->bench->cycle};
    *pins->host_id = draw(tester);
    *pins->host_size = below(tester, 4);
    *pins->host_burst = below(tester, 3);
    *pins->host_len = *pins->host_burst == AXI_WRAP ? 1 + 2 * below(tester, 2) : below(tester, 4);

    // Leave room for four words before the end of the run.
    uint32_t address = any_line(tester) + below(tester, FLYNN_LINE_BYTES);
    if (address % (RUN_LINES * FLYNN_LINE_BYTES) >= RUN_LINES * FLYNN_LINE_BYTES - 32) address -= 32;
    if (*pins->host_burst == AXI_WRAP) address &= -(1U << *pins->host_size);
    *pins->host_address = guests->host.in_ram ? address : address - FLYNN_RAM_BASE;
}

// The bytes of the present beat, by AXI4's section A3.4.
static struct word_access beat_bytes(const struct guests *guests) {
    const struct bench_pins *pins = guests->pins;
    const uint32_t bytes = 1U << *pins->host_size, span = bytes * (*pins->host_len + 1), start = *pins->host_address;
    uint32_t address = start / bytes * bytes + guests->host.beat * bytes;
    if (*pins->host_burst == AXI_WRAP) address = start / span * span + address % span;
    if (*pins->host_burst == AXI_FIXED || guests->host.beat == 0) address = start;
    return (struct word_access){address & ~7U, ((1U << (bytes - address % bytes)) - 1) << address % 8, 0};
}

static void check_response(const struct guests *guests, unsigned response) {
    if (response != (guests->host.in_ram ? 0 : AXI_DECERR))
        stop(CHECK_FAILED, "the host port answered %u for %08x", response, *guests->pins->host_address);
}

static void step_host_read(struct guests *guests) {
    const struct bench_pins *pins = guests->pins;
    struct host *host = &guests->host;
    *pins->host_rready = is_ready(guests->tester);
    if (!*pins->host_rvalid || !*pins->host_rready) return;
    check_response(guests, *pins->host_rresp);
    if (host->in_ram) {
        const struct word_access beat = beat_bytes(guests);
        struct load load = {HOST_AGENT, beat.address, beat.mask, .since = host->since};
        oracle_accept_load(guests->tester->oracle, &load);
        oracle_check_load(guests->tester->oracle, &load, *pins->host_rdata);
    }
    host->busy = host->beat++ < *pins->host_len;
}

static void step_host_write(struct guests *guests) {
    struct tester *tester = guests->tester;
    const struct bench_pins *pins = guests->pins;
    struct host *host = &guests->host;
    if (!host->offering && host->beat <= *pins->host_len && is_ready(tester)) {
        const struct word_access beat = beat_bytes(guests);
        *pins->host_wstrb = chance(tester, 128) ? beat.mask : beat.mask & draw(tester);
        *pins->host_wdata = host->in_ram ? oracle_fresh_data(tester->oracle, HOST_AGENT, beat.address) : 0;
        *pins->host_wlast = host->beat == *pins->host_len;
        host->offering = true;
    }
    *pins->host_wvalid = host->offering;
    if (host->offering && *pins->host_wready) {
        const struct word_access store = {beat_bytes(guests).address, *pins->host_wstrb, *pins->host_wdata};
        if (host->in_ram) oracle_accept_store(tester->oracle, HOST_AGENT, store);
        host->offering = false;
        host->beat++;
    }
    *pins->host_bready = is_ready(tester);
    if (*pins->host_bvalid && *pins->host_bready) {
        check_response(guests, *pins->host_bresp);
        oracle_promise(tester->oracle, HOST_AGENT);
        host->busy = false;
    }
}

static void step_host(struct guests *guests) {
    const struct bench_pins *pins = guests->pins;
    struct host *host = &guests->host;
    if (!host->busy) {
        if (!wants(guests->tester, DO_HOST)) return;
        begin_burst(guests);
        guests->tester->operations++;
    }
    check_progress(guests->tester, HOST_AGENT, host->since, "a burst");
    *pins->host_arvalid = !host->addressed && !host->writes;
    *pins->host_awvalid = !host->addressed && host->writes;
    host->addressed |= host->writes ? *pins->host_awready : *pins->host_arready;
    (host->writes ? step_host_write : step_host_read)(guests);
}

// ---- DMA ----

static uint64_t flit_word(const uint32_t *flit, unsigned word) {
    return (uint64_t)flit[2 * word + 1] << 32 | flit[2 * word];
}

static void step_dma_reads(struct guests *guests) {
    struct tester *tester = guests->tester;
    const struct bench_pins *pins = guests->pins;
    struct dma *dma = &guests->dma;
    if (*pins->dma_reply_valid) {
        struct load load = dma->reads[*pins->dma_reply_tag];
        if (!(dma->open_tags >> *pins->dma_reply_tag & 1)) stop(CHECK_FAILED, "DMA was sent a line unasked");
        load.address += 8 * FLIT_WORDS * *pins->dma_reply_beat;
        for (unsigned i = 0; i < FLIT_WORDS; i++, load.address += 8)
            oracle_check_load(tester->oracle, &load, flit_word(pins->dma_reply_data, i));
        if (*pins->dma_reply_beat == LINE_FLITS - 1) dma->open_tags &= ~(1U << *pins->dma_reply_tag);
    }
    const unsigned tag = below(tester, DMA_TAGS);
    if (dma->open_tags >> tag & 1) {
        check_progress(tester, DMA_AGENT, dma->reads[tag].since, "a read");
    } else if (!dma->asking && wants(tester, DO_DMA)) {
        dma->reads[tag] = (struct load){NO_AGENT, any_line(tester), 0xff, .since = tester->bench->cycle};
        dma->open_tags |= 1U << tag;
        dma->asking = true;
        *pins->dma_read_address = dma->reads[tag].address;
        *pins->dma_read_tag = tag;
        tester->operations++;
    }
    *pins->dma_read_valid = dma->asking;
    if (*pins->dma_read_ready) dma->asking = false;
}

static void step_dma_writes(struct guests *guests) {
    struct tester *tester = guests->tester;
    const struct bench_pins *pins = guests->pins;
    struct dma *dma = &guests->dma;
    if (*pins->dma_write_idle && !dma->was_idle) oracle_promise(tester->oracle, DMA_AGENT);
    dma->was_idle = *pins->dma_write_idle;

    if (dma->write_beat == 0 && !dma->writing) *pins->dma_write_address = any_line(tester);
    const uint32_t address = *pins->dma_write_address + 8 * FLIT_WORDS * dma->write_beat;
    if (!dma->writing && (dma->write_beat > 0 ? is_ready(tester) : wants(tester, DO_DMA))) {
        *pins->dma_write_mask = chance(tester, 200) ? UINT32_MAX : draw(tester);
        for (unsigned i = 0; i < FLIT_WORDS; i++) {
            const uint64_t data = oracle_fresh_data(tester->oracle, DMA_AGENT, address + 8 * i);
            memcpy(&pins->dma_write_data[2 * i], &data, sizeof data);
        }
        dma->writing = true;
        dma->write_since = tester->bench->cycle;
    }
    *pins->dma_write_valid = dma->writing;
    if (dma->writing) check_progress(tester, DMA_AGENT, dma->write_since, "a write");
    if (!dma->writing || !*pins->dma_write_ready) return;

    for (unsigned i = 0; i < FLIT_WORDS; i++)
        oracle_accept_store(
            tester->oracle, DMA_AGENT,
            (struct word_access){address + 8 * i, *pins->dma_write_mask >> 8 * i, flit_word(pins->dma_write_data, i)});
    dma->writing = false;
    dma->write_beat = (dma->write_beat + 1) % LINE_FLITS;
    tester->operations += dma->write_beat == 0;
}

// ---- The device ----

static void step_device(struct guests *guests) {
    const struct bench_pins *pins = guests->pins;
    struct device *device = &guests->device;
    *pins->device_reply_valid = device->answered != device->asked && is_ready(guests->tester);
    if (*pins->device_reply_valid) {
        const struct word_access *reply = &device->replies[device->answered++ % DEVICE_REPLIES];
        *pins->device_error = device_refuses(reply->address);
        *pins->device_reply_data = reply->data;
    }
    *pins->device_ready = is_ready(guests->tester);
    if (!*pins->device_valid || !*pins->device_ready) return;

    const uint32_t address = *pins->device_address, tile = (address - FLYNN_EXTERNAL_BASE) / DEVICE_PAGE;
    if (tile >= FLYNN_TILES || (*pins->device_write && *pins->device_data != device->stores[tile]++))
        stop(CHECK_FAILED, "the device got an access to %08x unasked or out of order", address);
    device->replies[device->asked++ % DEVICE_REPLIES] =
        (struct word_access){address, 0xff, device_value(address, device->stores[tile])};
}

void guests_step(struct guests *guests) {
    step_host(guests);
    step_device(guests);
    if (FLYNN_ARRAY > 0) {
        step_dma_reads(guests);
        step_dma_writes(guests);
    }
    for (unsigned agent = HOST_AGENT; agent <= DMA_AGENT; agent++)
        check_progress(guests->tester, agent, oracle_waiting_since(guests->tester->oracle, agent), "a store");
}
