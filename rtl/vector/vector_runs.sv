// The addresses of the loads and stores that have committed but not reached the cache: a queue of
// runs for each. They keep a hart's accesses in order, and tell the cache what to prefetch.
//
// A run waits for the older runs of the other queue that share a word with it, and a scalar access
// for any run that does. The stronger orderings widen "share a word" to all that must not be passed.
//
// Timing: a run can be taken in the cycle after it enters, and holds its place until it retires.
// `scalar_conflict` is combinational. Ports of two bits have the loads' in bit 0.
module vector_runs
  import config_pkg::*;
  import system_pkg::*;
  import vector_pkg::*;
(
  input  logic       clk,
  input  logic       rst,
  input  ordering_e  ordering,
  input  logic       prefetch,

  input  logic [1:0] in_valid,  // Only when ready.
  output logic [1:0] in_ready,
  input  run_t       in_run,

  output logic [1:0] out_valid,
  input  logic [1:0] out_taken,
  output runs_t      out_runs,
  input  logic [1:0] retire,
  output logic       empty,

  input  paddr_t     scalar_address,  // Compared by word.
  input  logic       scalar_write,
  output logic       scalar_conflict,

  output logic       hint_valid,      // May be withdrawn.
  input  logic       hint_ready,
  output paddr_t     hint_address,
  output logic       hint_write
);
  localparam int unsigned Depth     = 4;
  localparam int unsigned LineShift = $clog2(LineBytes);

  typedef logic [Depth-1:0]          slots_t;
  typedef logic [$clog2(Depth)-1:0]  slot_t;
  typedef logic [PageBits-1:LineShift] line_t;

  function automatic logic touches(run_t run, logic [PaddrBits-1:PageBits] page, page_offset_t first,
                                   page_offset_t last);
    return !run.empty && run.page == page && run.first[PageBits-1:3] <= last[PageBits-1:3]
           && first[PageBits-1:3] <= run.last[PageBits-1:3];
  endfunction

  // Whether the ordering keeps two accesses to different addresses in order.
  function automatic logic keeps(ordering_e model, logic older_writes, logic younger_writes);
    return model == ORDERING_SC || (model == ORDERING_TSO && younger_writes)
           || (model != ORDERING_RVWMO && !older_writes);
  endfunction

  slots_t     held     [2];  // Slots in use.
  slots_t     retiring [2];
  slots_t     clashes  [2];  // Slots that a run entering the other queue must wait for.
  logic [1:0] conflict, hinting;
  paddr_t     hints    [2];

  for (genvar q = 0; q < 2; q++) begin : queue
    run_t   runs_q  [Depth];
    slots_t waits_q [Depth];
    slots_t held_q, untaken_q, unhinted_q;
    slot_t  tail_q, hint_q, head_q, oldest_q;
    line_t  hinted_q;  // How many lines of that run.
    line_t  line;

    assign held[q]      = held_q;
    assign retiring[q]  = slots_t'(retire[q]) << oldest_q;
    assign in_ready[q]  = !held_q[tail_q];
    assign out_valid[q] = untaken_q[head_q] && waits_q[head_q] == '0;
    assign out_runs[q]  = runs_q[head_q];

    assign line       = runs_q[hint_q].first[PageBits-1:LineShift] + hinted_q;
    assign hinting[q] = unhinted_q[hint_q] && !runs_q[hint_q].empty && prefetch;
    assign hints[q]   = {runs_q[hint_q].page, line, LineShift'(0)};

    always_comb begin
      conflict[q] = 1'b0;
      clashes[q]  = '0;
      if (held_q != '0) begin
        conflict[q] = keeps(ordering, 1'(q), scalar_write);
        for (int i = 0; i < Depth; i++)
          if (held_q[i]) begin
            conflict[q] |= touches(runs_q[i], scalar_address[PaddrBits-1:PageBits], scalar_address[PageBits-1:0],
                                   scalar_address[PageBits-1:0]);
            if (in_valid[1-q])
              clashes[q][i] = keeps(ordering, 1'(q), 1'(1 - q))
                              || touches(runs_q[i], in_run.page, in_run.first, in_run.last);
          end
      end
    end

    always_ff @(posedge clk) begin
      if (unhinted_q[hint_q]) begin : hinting_next
        logic hinted;
        hinted = hint_ready && hint_write == 1'(q);
        if (hinted) hinted_q <= hinted_q + 1'b1;
        if (!hinting[q] || (hinted && line == runs_q[hint_q].last[PageBits-1:LineShift])
            || (out_taken[q] && head_q == hint_q)) begin
          unhinted_q[hint_q] <= 1'b0;
          hint_q             <= hint_q + 1'b1;
          hinted_q           <= '0;
        end
      end
      if (out_taken[q]) begin
        untaken_q[head_q] <= 1'b0;
        head_q            <= head_q + 1'b1;
      end
      if (retire[q]) begin
        held_q[oldest_q] <= 1'b0;
        oldest_q         <= oldest_q + 1'b1;
      end
      if (retire[1-q] || in_valid[q])
        for (int i = 0; i < Depth; i++)
          waits_q[i] <= (in_valid[q] && tail_q == slot_t'(i) ? clashes[1-q] : waits_q[i]) & ~retiring[1-q];
      if (in_valid[q]) begin
        runs_q[tail_q]     <= in_run;
        held_q[tail_q]     <= 1'b1;
        untaken_q[tail_q]  <= 1'b1;
        unhinted_q[tail_q] <= 1'b1;
        tail_q             <= tail_q + 1'b1;
      end
      if (rst) {held_q, untaken_q, unhinted_q, tail_q, hint_q, head_q, oldest_q, hinted_q} <= '0;
    end
  end

  assign empty           = (held[0] | held[1]) == '0;
  assign scalar_conflict = conflict != '0;
  assign hint_valid      = hinting != '0;
  assign hint_write      = !hinting[0];
  assign hint_address    = hints[hint_write];
endmodule
