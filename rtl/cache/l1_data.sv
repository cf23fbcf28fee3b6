// The L1 data cache: write-back, physically indexed, coherent, and shared by the core and its vector unit.
//
// Two pipelines of two stages run side by side, each with its own copy of the tags. The reader serves
// loads and rows and changes nothing. The controller performs stores, opens misses and takes probes.
//
//   loads, rows ---> reader ---(missed)---+                  +--> misses  ---> requests; grants ---> data RAM
//   stores, rows --> store buffer --------+--> controller ---+
//   prefetcher, atomics, probes ----------+                  +--> victims ---> answers
//
// Timing: a load that hits is done in the cycle after its lookup, and a store as soon as it is offered.
// A row read is answered in the cycle after it is taken, or later if it misses or loses the port.
// Promise: accesses to one address take effect in the order of the cycles in which they are taken.
module l1_data
  import config_pkg::*, system_pkg::*, coherence_pkg::*, l1_pkg::*;
#(
  parameter int unsigned Bytes = L1dKib * 1024,
  parameter int unsigned Ways  = L1dWays
) (
  input  logic            clk,
  input  logic            rst,
  input  hart_id_t        hart_id,
  input  settings_t       settings,
  input  paddr_t          tohost_address,
  output logic            doorbell,         // A store to `tohost_address` has been performed.
  output logic            data_busy,        // Has work that does not wait for an input.

  input  logic            lookup_valid,     // A hint, a cycle before the access.
  input  paddr_t          lookup_address,
  input  logic            access_valid,
  input  access_t         access,
  output logic            access_done,
  output access_reply_t   access_reply,
  output logic            late_load_valid,
  output late_load_t      late_load,
  input  logic            late_load_ready,
  output logic            drained,
  input  logic            reservation_clear,

  input  logic            row_read_valid,
  input  paddr_t          row_read_address,
  output logic            row_read_ready,
  output logic            row_valid,        // Never stalled.
  output row_t            row_data,
  input  logic            row_write_valid,
  input  paddr_t          row_write_address,
  input  row_mask_t       row_write_mask,
  input  row_t            row_write_data,
  output logic            row_write_ready,
  input  logic            row_hint_valid,   // May be withdrawn.
  input  paddr_t          row_hint_address,
  input  logic            row_hint_write,
  output logic            row_hint_ready,

  output logic            request_valid,
  input  logic            request_ready,
  output request_t        request,
  input  logic            probe_valid,
  output logic            probe_ready,
  input  probe_t          probe,
  input  logic            grant_valid,
  output logic            grant_ready,
  input  grant_t          grant,
  input  flit_t           grant_data,
  output logic            answer_valid,
  input  logic            answer_ready,
  output answer_t         answer,
  output flit_t           answer_data,

  output logic            device_valid,
  input  logic            device_ready,
  output device_request_t device_request,
  input  logic            device_reply_valid,
  input  device_reply_t   device_reply
);
  localparam int unsigned WayBlocks = Bytes / Ways / BlockBytes;
  localparam int unsigned IndexBits = WayBlocks > 1 ? $clog2(WayBlocks) : 1;
  localparam int unsigned WayBits   = Ways > 1 ? $clog2(Ways) : 1;

  typedef logic [IndexBits-1:0] index_t;

  settings_t         settings_q;
  logic              reader_busy, prefetcher_busy, buffer_busy, controller_busy, answers_busy;
  logic              tags_ready, read_valid, stage_valid, read_hit, missed, word_valid, defers, row_pending;
  paddr_t            read_address, stage_address, row_address, copy_address, fill_address;
  word_t             word, atomic_result;
  found_t            read_found, job_found;
  block_t            block, buffered, write_data;
  block_mask_t       buffered_mask, write_mask;
  block_number_t     write_block;
  logic              stores_empty, store_ready, store_merges, drain_valid, drain_ready, store_in_turn, performed;
  logic              claim_valid, claimed, atomic_reads, atomic_stores, atomic_failed, locked, guarded;
  line_t             drain_line, guarded_line, job_line;
  logic              devices_idle, device_done, software_ready, prefetch_valid, prefetched, under_way, job_valid;
  job_t              prefetch, job;
  victim_t           victim;
  message_e          new_request, eviction;
  tag_write_t        tag_write, fill;
  logic              miss_room, fill_writes, done_valid, done_ready, grant_needed;
  miss_t             free_miss;
  logic [Misses-1:0] unanswered;
  ticket_t           done_ticket;
  logic [7:0]        waiting_loads;
  logic              job_leaving, victim_room, probe_needs_tags, probe_changes, probe_refused, invalidated;
  logic              copy_valid, copy_ready, copy_reads, copying, reply_valid, reply_ready, freed_valid;
  victim_slot_t      copy_slot, freed_slot;
  way_t              copying_way, job_way;
  reply_t            reply;

  // ---- The core's access ----

  logic load_valid, scalar_store, software_valid, atomic_valid, device_access, stored, behind_row;

  always_comb begin
    {load_valid, scalar_store, software_valid, atomic_valid, device_access} = '0;
    if (access_valid && access.device) device_access = 1'b1;
    else if (access_valid)
      case (access.op)
        MEM_LOAD:                              load_valid     = 1'b1;
        MEM_STORE:                             scalar_store   = 1'b1;
        MEM_PREFETCH_READ, MEM_PREFETCH_WRITE: software_valid = 1'b1;
        default:                               atomic_valid   = 1'b1;
      endcase
  end

  assign access_done  = word_valid || defers || scalar_store && stored || atomic_failed || device_done ||
                        software_valid && software_ready;
  assign access_reply = '{defers, access.device ? device_reply.error && access.op == MEM_LOAD : atomic_failed,
                          access.device ? device_reply.data : word};
  assign drained      = stores_empty && waiting_loads == '0 && !late_load_valid && !row_pending && devices_idle;
  assign data_busy    = reader_busy || prefetcher_busy || buffer_busy || controller_busy || answers_busy ||
                        guarded || done_valid || doorbell || late_load_valid || waiting_loads != '0;

  // A load can be deferred only while the whole of its grant is still to come.
  l1_reader reader (
    .clk, .rst, .ordering(settings_q.ordering), .port_free(tags_ready && !copy_reads), .busy(reader_busy),
    .lookup_valid, .lookup_address, .load_valid, .atomic_valid(atomic_reads), .access, .word_valid, .word, .defers,
    .row_read_valid, .row_read_ready, .row_read_address, .row_valid, .row_data, .row_pending, .row_address,
    .read_valid, .read_address, .stage_valid, .stage_address, .found(read_found), .block, .buffered_mask, .buffered,
    .stores_empty, .hit(read_hit), .missed,
    .can_defer(waiting_loads != '1 && unanswered[read_found.status.miss] &&
               !(grant_valid && miss_t'(grant.tag) == read_found.status.miss))
  );

  l1_atomics atomics (
    .clk, .rst, .valid(atomic_valid), .access, .failed(atomic_failed), .reservation_clear,
    .settled(stores_empty && waiting_loads == '0 && !behind_row),
    .claim_valid, .claimed, .reads(atomic_reads), .word_valid, .word, .stores(atomic_stores), .result(atomic_result),
    .performed, .locked, .guarded, .guarded_line, .probe_refused,
    .lost_valid(invalidated || eviction != NO_MESSAGE), .lost_line(invalidated ? job.line : victim.line)
  );

  // Devices see a hart's earlier stores to RAM performed, with or without a fence.
  l1_devices devices (
    .clk, .rst, .idle(devices_idle), .valid(device_access), .in_turn(stores_empty), .access, .done(device_done),
    .device_valid, .device_ready, .device_request, .device_reply_valid
  );

  l1_prefetcher prefetcher (
    .clk, .rst, .busy(prefetcher_busy), .trains(settings_q.prefetch && access_done && (load_valid || scalar_store)),
    .software_valid, .software_ready, .access,
    .hint_valid(row_hint_valid), .hint_ready(row_hint_ready), .hint_address(row_hint_address),
    .hint_write(row_hint_write), .prefetch_valid, .prefetch_ready(prefetched), .prefetch
  );

  // ---- Stores ----

  logic        from_core, store_valid;
  paddr_t      store_address;
  block_mask_t store_mask;

  // A store waits for an atomic's lock, and for a pending row that must not see it.
  assign from_core     = Lanes == 0 || scalar_store || atomic_valid;
  assign store_address = from_core ? access.address : row_write_address;
  assign behind_row    = row_pending && row_address >> BlockShift == store_address >> BlockShift;
  assign store_valid   = atomic_stores || (from_core ? scalar_store : row_write_valid) && !locked && !behind_row;
  assign store_mask    = from_core ? block_mask_t'(access.mask) << piece_offset(store_address, 8) :
                                     block_mask_t'(row_write_mask) << piece_offset(store_address, RowBytes);

  assign stored          = store_valid && store_ready;
  assign row_write_ready = !from_core && stored;

  l1_store_buffer store_buffer (
    .clk, .rst, .in_order(settings_q.ordering inside {ORDERING_TSO, ORDERING_SC}), .busy(buffer_busy),
    .empty(stores_empty), .store_valid, .store_ready, .store_merges, .store_block(block_of(store_address)),
    .store_mask, .store_data(from_core ? {RowBytes / 8{atomic_result}} : row_write_data),
    .load_valid(stage_valid), .load_block(block_of(stage_address)), .load_mask(buffered_mask), .load_data(buffered),
    .drain_valid, .drain_ready, .drain_line, .oldest_enough(store_in_turn), .write_block, .write_mask, .write_data,
    .performed, .parked(job.purpose == FOR_STORE && under_way), .granted(fill.valid)
  );

  always_ff @(posedge clk) begin
    settings_q <= settings;
    doorbell   <= 1'b0;
    if (performed && !rst)
      doorbell <= write_block == block_of(tohost_address) && write_mask[piece_offset(tohost_address, 8)+:8] != '0;
  end

  // ---- The RAMs ----

  block_t      blocks [Ways];
  block_t      ram_data;
  block_mask_t ram_mask;
  way_t        ram_way;
  index_t      ram_index;
  logic        storing;

  function automatic index_t index_of(block_number_t number);
    return index_t'(32'(number) % WayBlocks);
  endfunction

  assign storing     = job.purpose == FOR_STORE;
  assign grant_ready = !storing && !grant_needed;
  assign ram_data    = storing ? write_data : {BlockBytes / FlitBytes{grant_data}};
  assign block       = blocks[WayBits'(copying ? copying_way : read_found.way)];

  always_comb begin
    {ram_mask, ram_way, ram_index} = '0;
    if (performed) {ram_mask, ram_way, ram_index} = {write_mask, job_found.way, index_of(write_block)};
    if (fill_writes) begin
      ram_mask  = block_mask_t'({FlitBytes{1'b1}}) << piece_offset(fill_address, FlitBytes);
      ram_way   = fill.way;
      ram_index = index_of(block_of(fill_address));
    end
  end

  for (genvar w = 0; w < Ways; w++) begin : ways
    ram #(.Words(WayBlocks), .Bits($bits(block_t)), .Slices(BlockBytes)) data_ram (
      .clk, .read_enable(read_valid || copy_reads),
      .read_address(index_of(block_of(copy_reads ? copy_address : read_address))), .read_data(blocks[w]),
      .write_enable(ram_way == w ? ram_mask : '0), .write_address(ram_index), .write_data(ram_data)
    );
  end

  l1_tags #(.Sets(Bytes / Ways / LineBytes), .Ways(Ways)) tags (
    .clk, .rst, .policy(settings_q.replacement), .ready(tags_ready),
    .read_valid, .read_line(line_of(read_address)), .read_found, .read_used(read_hit),
    .job_valid, .job_line, .job_found, .victim, .job_used(performed),
    .job_filled(new_request != NO_MESSAGE && !job_found.present), .write(tag_write)
  );

  // ---- Misses, evictions and probes ----

  assign job_way     = job_found.way | victim.way;  // One of the two is all zeros.
  assign invalidated = probe_changes && reply.step.next == INVALID;

  l1_controller controller (
    .clk, .rst, .protocol(settings_q.protocol), .tags_ready, .busy(controller_busy),
    .probe_valid(probe_needs_tags), .probe_line(line_of(probe.address)),
    .claim_valid, .claim_line(line_of(access.address)), .load_valid(missed), .load_line(line_of(stage_address)),
    .drain_valid, .drain_ready, .drain_line, .prefetch_valid, .prefetch,
    .lookup_valid(job_valid), .lookup_line(job_line), .job, .found(job_found), .victim,
    .locked, .guarded, .grant_valid, .fill, .store_in_turn,
    .miss_room, .free_miss, .job_leaving, .victim_room, .copy_ready, .probe_changes, .probe_state(reply.step.next),
    .performed, .claimed, .under_way, .prefetched, .request(new_request), .eviction, .tag_write
  );

  l1_misses misses (
    .clk, .rst, .room(miss_room), .free_miss, .open_request(new_request), .open_line(job.line),
    .open_way(job_way), .open_eviction(eviction), .open_victim(victim.line),
    .invalidated(invalidated && job_found.status.awaiting), .invalidated_miss(job_found.status.miss), .unanswered,
    .request_valid, .request_ready, .request, .grant_taken(grant_valid && grant_ready), .grant,
    .fill_writes, .fill_address, .fill, .done_valid, .done_ready, .done_ticket
  );

  l1_deferred_loads deferred_loads (
    .clk, .rst, .waiting(waiting_loads), .defer_valid(defers), .defer_miss(read_found.status.miss),
    .defer_address(stage_address), .defer_tag(access.tag),
    .grant_valid, .grant_miss(miss_t'(grant.tag)), .grant_beat(grant.beat), .grant_data, .grant_needed,
    .late_load_valid, .late_load_ready, .late_load
  );

  l1_victims victims (
    .clk, .rst, .protocol(settings_q.protocol), .job, .job_leaving, .found(job_found), .victim, .room(victim_room),
    .eviction, .probe_valid, .probe_ready, .probe, .probe_needs_tags, .tags_writable(!fill.valid), .probe_changes,
    .guarded, .guarded_line, .probe_refused, .copy_valid, .copy_ready, .copy_slot,
    .reply_valid, .reply_ready, .reply, .freed_valid, .freed_slot
  );

  l1_answers answers (
    .clk, .rst, .busy(answers_busy), .copy_valid, .copy_ready, .copy_line(job_found.present ? job.line : victim.line),
    .copy_way(job_way), .copy_slot, .reading(copy_reads), .read_address(copy_address), .copying, .copying_way, .block,
    .reply_valid, .reply_ready, .reply, .freed_valid, .freed_slot, .done_valid, .done_ready, .done_ticket,
    .answer_valid, .answer_ready, .answer, .answer_data
  );

  l1_monitor monitor (
    .clk, .rst, .hart_id, .access_valid, .access, .access_done, .access_reply, .atomic_result,
    .waiting_loads, .read_hit, .stage_address, .row_valid,
    .row_write_taken(row_write_ready), .row_write_address, .row_write_mask, .row_write_data,
    .merged(stored && store_merges), .performed, .locked, .write_block, .write_mask, .write_data,
    .job, .request(new_request), .eviction, .invalidated
  );
endmodule
