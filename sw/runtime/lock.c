// Four spin locks, which differ in the traffic that their waiters make.
#include <flynn/parallel.h>

static bool exchange(struct flynn_lock *lock) { return atomic_exchange_explicit(&lock->word, 1, memory_order_acquire); }

static void acquire_with_reservation(struct flynn_lock *lock) {
    uint32_t seen;
    __asm__ volatile("1: lr.w.aq %0, %1\n"
                     "   bnez    %0, 1b\n"
                     "   sc.w    %0, %2, %1\n"
                     "   bnez    %0, 1b"
                     : "=&r"(seen), "+A"(lock->word)
                     : "r"(1)
                     : "memory");
}

void flynn_lock_acquire(struct flynn_lock *lock) {
    switch (lock->kind) {
    case FLYNN_LOCK_TICKET: {
        uint32_t ticket = atomic_fetch_add_explicit(&lock->next_ticket, 1, memory_order_relaxed);
        while (atomic_load_explicit(&lock->word, memory_order_acquire) != ticket) continue;
        break;
    }
    case FLYNN_LOCK_EXCHANGE:
        while (exchange(lock)) continue;
        break;
    case FLYNN_LOCK_TEST_FIRST:
        while (atomic_load_explicit(&lock->word, memory_order_relaxed) != 0 || exchange(lock)) continue;
        break;
    case FLYNN_LOCK_LR_SC: acquire_with_reservation(lock); break;
    }
}

void flynn_lock_release(struct flynn_lock *lock) {
    uint32_t next = lock->kind == FLYNN_LOCK_TICKET ? atomic_load_explicit(&lock->word, memory_order_relaxed) + 1 : 0;
    atomic_store_explicit(&lock->word, next, memory_order_release);
}
