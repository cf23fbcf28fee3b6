// Watches the data cache for its counters and, in the checked model, for lockstep and the miss classes.
// It steers nothing, and synthesis drops it.
// verilator lint_off UNUSEDSIGNAL
module l1_monitor
  import config_pkg::*, system_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input logic          clk,
  input logic          rst,
  input hart_id_t      hart_id,

  input logic          access_valid,
  input access_t       access,
  input logic          access_done,
  input access_reply_t access_reply,
  input word_t         atomic_result,
  input logic [DeferredLoads-1:0] waiting_loads,

  input logic          read_hit,
  input paddr_t        stage_address,
  input logic          row_valid,
  input logic          row_write_taken,
  input paddr_t        row_write_address,
  input row_mask_t     row_write_mask,
  input row_t          row_write_data,

  input logic          merged,
  input logic          performed,
  input logic          locked,
  input block_number_t write_block,
  input block_mask_t   write_mask,
  input block_t        write_data,

  input job_t          job,
  input message_e      request,
  input message_e      eviction,
  input logic          invalidated
);
  // verilator lint_on UNUSEDSIGNAL
  logic [L1D_COUNTERS-1:0][3:0] steps;
  logic                         cached;

  assign cached = access_valid && !access.device;

  always_comb begin
    steps = '0;
    if (waiting_loads != '0) steps[L1D_LOAD_CYCLES] = 4'($countones(waiting_loads));
    if (cached) begin
      steps[L1D_LOAD_CYCLES] += 4'(access.op == MEM_LOAD);
      if (access_done) begin
        steps[L1D_LOADS]          = 4'(access.op == MEM_LOAD);
        steps[L1D_STORES]         = 4'(access.op == MEM_STORE);
        steps[L1D_ATOMICS]        = 4'(is_atomic(access.op));
        steps[L1D_DEFERRED_LOADS] = 4'(access_reply.deferred);
      end
    end
    if (row_valid)       steps[L1D_ROW_READS]     = 4'd1;
    if (row_write_taken) steps[L1D_ROW_WRITES]    = 4'd1;
    if (merged)          steps[L1D_MERGED_STORES] = 4'd1;
    if (invalidated)     steps[L1D_INVALIDATIONS] = 4'd1;
    if (request != NO_MESSAGE) begin
      if (job.purpose == FOR_PREFETCH) steps[L1D_PREFETCHES]   = 4'd1;
      else if (request == UPGRADE)     steps[L1D_UPGRADES]     = 4'd1;
      else if (job.write)              steps[L1D_WRITE_MISSES] = 4'd1;
      else                             steps[L1D_READ_MISSES]  = 4'd1;
      steps[L1D_EVICTIONS]   = 4'(eviction != NO_MESSAGE);
      steps[L1D_WRITE_BACKS] = 4'(eviction == PUT_DIRTY);
    end
  end

  event_counters #(.Count(L1D_COUNTERS), .StepBits(4)) l1d_counters (.clk, .rst, .steps);

`ifdef FLYNN_CHECKED
  import probe_pkg::*;

  // For tb/observers/miss_classifier.h, which names the events.
  import "DPI-C" function void probe_cache_event(
    input int unsigned hart, input int unsigned what, input int unsigned address);

  localparam int unsigned Hit = 0, Miss = 1, Prefetch = 2, Invalidation = 3;
  localparam int unsigned Scalar = 0, Vector = 1, Atomic = 2, Device = 3;

  int unsigned agent;
  paddr_t      word_address;

  assign agent        = 32'(hart_id);
  assign word_address = access.address & ~paddr_t'(7);

  always_ff @(posedge clk) if (!rst) begin
    if (read_hit)    probe_cache_event(agent, Hit, stage_address);
    if (performed)   probe_cache_event(agent, Hit, line_address(job.line));
    if (invalidated) probe_cache_event(agent, Invalidation, line_address(job.line));
    if (request inside {GET_SHARED, GET_MODIFIED})
      probe_cache_event(agent, job.purpose == FOR_PREFETCH ? Prefetch : Miss, line_address(job.line));
  end

  // A store that is accepted in this cycle is not among those performed.
  always_ff @(posedge clk) if (!rst) begin
    if (performed && !locked)
      for (int i = 0; i < BlockBytes; i += 8)
        if (write_mask[i+:8] != '0)
          probe_store_performed(agent, Scalar, (paddr_t'(write_block) << BlockShift) + i, write_mask[i+:8],
                                write_data[8*i+:64]);

    if (access_valid && access_done) begin
      if (access.op == MEM_LOAD) begin
        if (access.device && !access_reply.failed)
          probe_load(agent, Device, word_address, access.mask, access_reply.data);
      end else if (access.op == MEM_STORE) begin
        probe_store_accepted(agent, access.device ? Device : Scalar, word_address, access.mask, access.data);
      end else if (is_atomic(access.op) && !access_reply.failed) begin
        // The line stays locked until the result is in the RAM, so nobody can tell that it is not there yet.
        if (access.op != MEM_LR) probe_store_performed(agent, Atomic, word_address, access.mask, atomic_result);
      end
    end

    if (row_write_taken)
      for (int i = 0; i < RowBytes; i += 8)
        if (row_write_mask[i+:8] != '0)
          probe_store_accepted(agent, Vector, row_write_address + i, row_write_mask[i+:8], row_write_data[8*i+:64]);
  end
`endif
endmodule
