// A random hart's wide ports: the vector unit's rows, and instruction fetch.
#include "random_hart.h"
#include "stop.h"

// ---- The vector unit's ports ----

void finish_rows(struct random_hart *hart) {
    const struct hart_drive *now = &hart->now;
    struct tester *tester = hart->tester;
    if (hart->view->row_valid) {
        if (hart->rows_answered == hart->rows_asked) stop(CHECK_FAILED, "C%u returned a row unasked", hart->tile);
        for (unsigned i = 0; i < ROW_WORDS; i++)
            oracle_check_load(tester->oracle, &hart->rows[hart->rows_answered % ROW_READS][i], hart->view->row_data[i]);
        hart->rows_answered++;
    }
    if (now->row_read_valid && hart->view->row_read_ready) {
        for (unsigned i = 0; i < ROW_WORDS; i++) {
            struct load *load = &hart->rows[hart->rows_asked % ROW_READS][i];
            *load = (struct load){hart->tile, now->row_read_address + 8 * i, (uint8_t)(now->row_read_mask >> 8 * i),
                                  .since = hart->row_read_since};
            oracle_accept_load(tester->oracle, load);
        }
        hart->rows_asked++;
        hart->next->row_read_valid = false;
        tester->operations++;
    }
    if (now->row_write_valid && hart->view->row_write_ready) {
        for (unsigned i = 0; i < ROW_WORDS; i++)
            accept_store(hart, (struct word_access){now->row_write_address + 8 * i, now->row_write_mask >> 8 * i,
                                                    now->row_write_data[i]});
        hart->next->row_write_valid = false;
        tester->operations++;
    }
    if (hart->view->row_hint_ready) hart->next->row_hint_valid = false;

    if (now->row_read_valid || hart->rows_answered != hart->rows_asked)
        check_progress(tester, hart->tile, hart->row_read_since, "a row's read");
    if (now->row_write_valid) check_progress(tester, hart->tile, hart->row_write_since, "a row's write");
    if (now->row_hint_valid) check_progress(tester, hart->tile, hart->row_hint_since, "a hint");
}

static uint64_t choose_row_mask(struct tester *tester) {
    const uint64_t mask = chance(tester, 128) ? UINT64_MAX : (uint64_t)draw(tester) << 32 | draw(tester) | 1;
    return mask & UINT64_MAX >> (64 - ROW_BYTES);
}

void offer_row(struct random_hart *hart) {
    struct tester *tester = hart->tester;
    struct hart_drive *next = hart->next;
    const uint32_t address = choose_address(hart, ROW_BYTES);
    const unsigned port = below(tester, 5);
    if (next->drain_request || (next->access_valid && same_row(next->address, address)) ||
        (hart->atomic.done && same_row(hart->atomic.operation.access.address, address)) ||
        (next->row_read_valid && same_row(next->row_read_address, address)) ||
        (next->row_write_valid && same_row(next->row_write_address, address)))
        return;

    if (port < 2 && !next->row_read_valid && hart->rows_asked - hart->rows_answered < ROW_READS) {
        next->row_read_valid = true;
        next->row_read_address = address;
        next->row_read_mask = choose_row_mask(tester);
        hart->row_read_since = cycle(hart) + 1;
    } else if (port / 2 == 1 && !next->row_write_valid && !has_buffered_enough(hart)) {
        next->row_write_valid = true;
        next->row_write_address = address;
        next->row_write_mask = choose_row_mask(tester);
        for (unsigned i = 0; i < ROW_WORDS; i++)
            next->row_write_data[i] = oracle_fresh_data(tester->oracle, hart->tile, address + 8 * i);
        hart->row_write_since = cycle(hart) + 1;
    } else if (port == 4 && !next->row_hint_valid) {
        next->row_hint_valid = true;
        next->row_hint_address = address;
        next->row_hint_write = below(tester, 2);
        hart->row_hint_since = cycle(hart) + 1;
    }
}

// ---- Instruction fetch, which need see only what was performed before the last fence.i ----

void step_fetch(struct random_hart *hart) {
    struct hart_drive *next = hart->next;
    const bool hit = hart->fetching && hart->view->fetch_hit;
    for (unsigned i = 0; hit && i < FETCH_WORDS; i++) {
        const struct load load = {NO_AGENT, hart->fetched + 8 * i, 0xff, .since = hart->invalidated_at};
        oracle_check_load(hart->tester->oracle, &load, hart->view->fetch_row[i]);
    }
    if (hart->now.fetch_invalidate) hart->invalidated_at = hart->fenced_at;
    hart->tester->operations += hit;

    // It asks until it hits, unless a branch sends it elsewhere.
    if (!next->fetch_valid || (hit && hart->fetched == next->fetch_address) || chance(hart->tester, 1)) {
        next->fetch_valid = wants(hart->tester, DO_FETCH);
        next->fetch_address = any_line(hart->tester) + (below(hart->tester, FLYNN_LINE_BYTES) & -8 * FETCH_WORDS);
        if (hit || !hart->now.fetch_valid) hart->fetch_since = cycle(hart);
    }
    check_progress(hart->tester, hart->tile, hart->fetch_since, "a fetch");
    hart->fetching = hart->now.fetch_valid;
    hart->fetched = hart->now.fetch_address;
}
