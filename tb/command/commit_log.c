#include "commit_log.h"

#include <inttypes.h>

void commit_log_write(void *file, const struct flynn_retirement *retirement) {
    fprintf(file, "core%4u: %u 0x%016" PRIx64 " (0x%0*" PRIx32 ")", retirement->hart, retirement->privilege,
            retirement->pc, retirement->instruction % 4 == 3 ? 8 : 4, retirement->instruction);
    if (retirement->register_file == 'f' || (retirement->register_file == 'x' && retirement->rd != 0))
        fprintf(file, " %c%-2u 0x%016" PRIx64, retirement->register_file, retirement->rd, retirement->value);
    if (retirement->loads) fprintf(file, " mem 0x%016" PRIx64, retirement->address);
    if (retirement->stores)
        fprintf(file, " mem 0x%016" PRIx64 " 0x%0*" PRIx64, retirement->address, (int)(2 * retirement->bytes),
                retirement->stored & UINT64_MAX >> (64 - 8 * retirement->bytes));
    fputc('\n', file);
}
