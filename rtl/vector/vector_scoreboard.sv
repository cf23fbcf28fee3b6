// Hands the oldest waiting instruction to its sequencer, and settles every hazard between sequencers.
//
// A sequencer claims the rows that it has still to read and write, and gives each up as it passes.
// It may step when the rows of that step are outside the conflicting claims of older instructions
// and no write to them is in a pipeline. Chaining follows: a consumer trails its producer row by row.
//
// Timing: combinational, from the sequencers' registers. An instruction starts in the cycle in which
// the one before it in that sequencer takes its last step.
module vector_scoreboard
  import vector_pkg::*;
  import vector_hazard_pkg::*;
(
  input  logic             clk,
  input  logic             rst,
  input  logic             chaining,  // If not, a step waits for all the rows that its instruction reads.
  input  logic             overlap,   // If not, an instruction waits for all before it to end.

  input  logic             next_valid,
  input  sequencer_e       next_unit,
  input  logic [1:0]       next_epoch,  // The top bits of its tag.
  input  logic [Units-1:0] ready,
  input  logic [Units-1:0] occupied,
  output logic [Units-1:0] start,

  input  claims_t          claims,
  input  pipelines_t       flights,
  output hazards_t         hazards,

  input  claim_t           walk_claim,  // Of the youngest instruction, which is a load or a store.
  output logic             walk_hazard
);
  logic [Units-1:0]      older_q [Units];  // The sequencers whose instructions came before this one's.
  logic [Units-1:0]      youngest_q;
  logic [Units-1:0][1:0] epoch_q;

  // ---- Starting ----

  logic allowed;

  // Tags wrap, so no instruction may get half of their range ahead of one in flight.
  always_comb begin
    allowed = next_valid && (overlap || occupied == '0);
    if (allowed) for (int u = 0; u < Units; u++) if (occupied[u] && (epoch_q[u] ^ next_epoch) == 2'b10) allowed = 1'b0;
  end

  assign start = allowed ? ready & (Units'(1) << next_unit) : '0;

  always_ff @(posedge clk) begin
    if (start != '0) begin
      youngest_q <= start;
      for (int u = 0; u < Units; u++) begin
        older_q[u] <= start[u] ? ~start : older_q[u] & ~start;
        if (start[u]) epoch_q[u] <= next_epoch;
      end
    end
    if (rst) older_q <= '{default: '0};
  end

  // ---- Hazards ----

  for (genvar u = 0; u < Units; u++) begin : sequencer
    claim_t step;

    always_comb begin
      hazards[u] = '0;
      step       = '0;
      if (claims[u] != '0) begin
        next_step(claims[u], chaining, step);
        for (int v = 0; v < Units; v++)
          if (occupied[v]) hazards[u] |= clash(step, u != v && older_q[u][v], claims[v], u == v, flights[v]);
      end
    end
  end

  always_comb begin
    walk_hazard = 1'b0;
    if (walk_claim != '0)
      for (int v = 0; v < Units; v++)
        if (occupied[v]) walk_hazard |= clash(walk_claim, !youngest_q[v], claims[v], 1'b0, flights[v]) != '0;
  end
endmodule
