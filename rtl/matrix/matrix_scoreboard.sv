// Gives each of the three engines a short queue of jobs, and holds a job back until the earlier ones
// that it depends on have finished. So commands overlap, yet act as if run one at a time.
//
//   a job for the   waits for earlier
//   loader          jobs that use the bytes it writes; even loads, since lines arrive in any order
//   multiplier      loads and drains that write its operands, and drains that read its accumulators
//   drain           loads and multiplications, all of them
//
// Weights need no entry: the loader and the multiplier follow each other round the FIFO.
// Timing: a job with nothing to wait for is offered in the next cycle. Engines finish jobs in order.
module matrix_scoreboard
  import matrix_pkg::*;
(
  input  logic       clk,
  input  logic       rst,

  input  logic       job_valid,
  output logic       job_ready,
  input  engine_e    job_engine,
  input  job_t       job,
  input  footprint_t footprint,

  // Indexed by engine_e.
  output logic [2:0] offer_valid,
  input  logic [2:0] offer_ready,  // The engine has no more use for the job's fields.
  output job_t       loader_job,
  output job_t       multiplier_job,
  output job_t       drain_job,
  input  logic [2:0] finished,

  output logic [2:0] unfinished,
  output logic       multiplier_lacks_data
);
  localparam int unsigned Slots = 4;

  typedef logic [2:0][Slots-1:0]    slot_set_t;
  typedef logic [$clog2(Slots)-1:0] slot_t;

  slot_set_t  live_q, needs, ending;
  range_t     loaded_q   [Slots];
  range_t     operands_q [Slots];
  footprint_t drained_q  [Slots];
  logic [2:0] has_room;

  assign job_ready = has_room[job_engine];

  always_comb begin
    needs = '0;
    if (job_valid)
      for (int s = 0; s < Slots; s++)
        case (job_engine)
          LOADER: begin
            needs[LOADER][s]     = overlap(footprint.writes, loaded_q[s]);
            needs[MULTIPLIER][s] = overlap(footprint.writes, operands_q[s]);
            needs[DRAIN][s]      = overlap(footprint.writes, drained_q[s].reads) ||
                                   overlap(footprint.writes, drained_q[s].writes);
          end
          MULTIPLIER: begin
            needs[LOADER][s] = overlap(footprint.reads, loaded_q[s]);
            needs[DRAIN][s]  = overlap(footprint.reads, drained_q[s].writes) ||
                               overlap(footprint.sums, drained_q[s].sums);
          end
          default: {needs[LOADER][s], needs[MULTIPLIER][s]} = '1;
        endcase
  end

  for (genvar e = 0; e < 3; e++) begin : engines
    job_t                  jobs_q [Slots];
    slot_set_t [Slots-1:0] awaited_q;
    logic [Slots-1:0]      unstarted_q;
    slot_t                 tail_q, next_q, head_q;
    logic                  joins;

    assign joins          = job_valid && job_engine == e && has_room[e];
    assign has_room[e]    = !live_q[e][tail_q];
    assign offer_valid[e] = unstarted_q[next_q] && awaited_q[next_q] == '0;
    assign ending[e]      = Slots'(finished[e]) << head_q;
    assign unfinished[e]  = live_q[e] != '0;

    always_ff @(posedge clk) begin
      if (finished != '0) begin
        awaited_q <= awaited_q & ~{Slots{ending}};
        if (finished[e]) {live_q[e][head_q], head_q} <= {1'b0, head_q + 1'b1};
      end
      if (offer_ready[e]) {unstarted_q[next_q], next_q} <= {1'b0, next_q + 1'b1};
      if (joins) begin
        jobs_q[tail_q]      <= job;
        awaited_q[tail_q]   <= needs & live_q & ~ending;
        live_q[e][tail_q]   <= 1'b1;
        unstarted_q[tail_q] <= 1'b1;
        tail_q              <= tail_q + 1'b1;
      end
      if (rst) {live_q[e], unstarted_q, tail_q, next_q, head_q} <= '0;
    end
  end

  always_ff @(posedge clk) begin
    if (engines[LOADER].joins)     loaded_q[engines[LOADER].tail_q]       <= footprint.writes;
    if (engines[MULTIPLIER].joins) operands_q[engines[MULTIPLIER].tail_q] <= footprint.reads;
    if (engines[DRAIN].joins)      drained_q[engines[DRAIN].tail_q]       <= footprint;
  end

  assign loader_job     = engines[LOADER].jobs_q[engines[LOADER].next_q];
  assign multiplier_job = engines[MULTIPLIER].jobs_q[engines[MULTIPLIER].next_q];
  assign drain_job      = engines[DRAIN].jobs_q[engines[DRAIN].next_q];

  assign multiplier_lacks_data = engines[MULTIPLIER].unstarted_q != '0 &&
                                 engines[MULTIPLIER].awaited_q[engines[MULTIPLIER].next_q][LOADER] != '0;
endmodule
