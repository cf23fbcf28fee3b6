// The DPI functions that the memory system calls. model.cpp holds these against Verilator's own prototypes.
#ifndef TB_COHERENCE_PROBES_H
#define TB_COHERENCE_PROBES_H

#include <stdint.h>

void probe_transaction_opened(unsigned home, unsigned slot, unsigned kind, unsigned source, unsigned unit,
                              unsigned address, uint8_t hit);
void probe_transaction_message(unsigned home, unsigned slot, unsigned kind, unsigned tiles, unsigned state,
                               unsigned address);
void probe_transaction_closed(unsigned home, unsigned slot, unsigned state, unsigned holders);
void probe_store_performed(unsigned agent, unsigned kind, unsigned address, unsigned char mask,
                           unsigned long long data);
void probe_cache_event(unsigned hart, unsigned event, unsigned address);
void probe_load(unsigned agent, unsigned kind, unsigned address, unsigned char mask, unsigned long long data);
void probe_store_accepted(unsigned agent, unsigned kind, unsigned address, unsigned char mask, unsigned long long data);

#endif
