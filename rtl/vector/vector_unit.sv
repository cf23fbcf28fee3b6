// The vector unit: RVV 1.0 with ELEN 64, behind the core's commit point.
//
//   offer -> dispatch -> queue -> scoreboard -> load, store, add, multiply and cross-lane sequencers
//                   \-> runs ----------------> load, store <-> data cache
//
// Five sequencers each take one row of the register file a cycle, and slip against one another as
// far as their hazards allow. All but the CSRs is behind a clock gate of its own.
module vector_unit
  import config_pkg::*;
  import system_pkg::*;
  import vector_pkg::*;
(
  input  logic              clk,       // The core's, which must run while this unit is not idle.
  input  logic              free_clk,
  input  logic              rst,
  input  hart_id_t          hart_id,
  input  settings_t         settings,

  input  logic              offer_valid,
  input  vector_offer_t     offer,
  output logic              offer_done,
  output vector_reply_t     offer_reply,

  output logic              translate_valid,
  output word_t             translate_address,
  output logic              translate_write,
  input  logic              translate_done,
  input  translation_t      translation,

  output logic              result_valid,
  input  logic              result_ready,
  output late_result_t      result,

  output vector_csrs_t      csrs,
  input  vector_csr_write_t csr_write,
  output fp_flags_t         fp_flags,     // To be ORed into fflags.
  output logic              idle,
  output logic              memory_idle,  // Every access so far has reached the data cache.

  input  paddr_t            scalar_address,
  input  logic              scalar_write,
  output logic              scalar_conflict,

  output logic              row_read_valid,
  input  logic              row_read_ready,
  output paddr_t            row_read_address,
  input  logic              row_valid,
  input  row_t              row_data,
  output logic              row_write_valid,
  input  logic              row_write_ready,
  output paddr_t            row_write_address,
  output row_mask_t         row_write_mask,
  output row_t              row_write_data,
  output logic              row_hint_valid,
  input  logic              row_hint_ready,
  output paddr_t            row_hint_address,
  output logic              row_hint_write
);
  localparam int unsigned QueueDepth = 8;

  logic      unit_clk, clearing;
  settings_t settings_q;

  // Logic that read the straps directly would be simulated on every cycle, behind the gate or not.
  always_ff @(posedge unit_clk) settings_q <= settings;

  clock_gate gate (
    .clk(free_clk), .gated(unit_clk), .enable(offer_valid || !idle || clearing || rst || !settings.clock_gating)
  );

  // ---- From the core to the sequencers ----

  logic                  instruction_valid, instruction_ready, next_valid, walk_hazard;
  instruction_t          instruction, next;
  logic [1:0]            run_in_valid, run_in_ready, run_valid, run_taken, run_retires;
  run_t                  run_in;
  runs_t                 runs;
  logic [Units-1:0]      start, ready, occupied;
  logic                  add_ready, cross_ready;
  statuses_t             status;
  claims_t               claims;
  claim_t                walk_claim;
  pipelines_t            flights;
  hazards_t              hazards;
  mask_register_t        v0;
  row_use_t              index_read;
  read_data_t            rows;  // From the register file.
  lane_pkg::lane_flags_t add_flags, multiply_flags;

  vector_dispatch dispatch (
    .core_clk(clk), .clk(unit_clk), .rst, .offer_valid, .offer, .offer_done, .offer_reply,
    .translate_valid, .translate_address, .translate_write, .translate_done, .translation,
    .csrs, .csr_write, .saturated(add_flags.saturated || multiply_flags.saturated),
    .instruction_valid, .instruction_ready, .instruction,
    .run_valid(run_in_valid), .run_ready(run_in_ready), .run(run_in),
    .queue_empty(!next_valid), .walk_claim, .walk_hazard, .v0, .index_read, .index_row(rows[6])
  );

  fifo #(.payload_t(instruction_t), .Depth(QueueDepth)) queue (
    .clk(unit_clk), .rst, .in_valid(instruction_valid), .in_ready(instruction_ready), .in_payload(instruction),
    .out_valid(next_valid), .out_ready(start != '0), .out_payload(next)
  );

  vector_runs addresses (
    .clk(unit_clk), .rst, .ordering(settings_q.ordering), .prefetch(settings_q.prefetch),
    .in_valid(run_in_valid), .in_ready(run_in_ready), .in_run(run_in),
    .out_valid(run_valid), .out_taken(run_taken), .out_runs(runs), .retire(run_retires), .empty(memory_idle),
    .scalar_address, .scalar_write, .scalar_conflict,
    .hint_valid(row_hint_valid), .hint_ready(row_hint_ready), .hint_address(row_hint_address),
    .hint_write(row_hint_write)
  );

  vector_scoreboard scoreboard (
    .clk(unit_clk), .rst, .chaining(settings_q.chaining), .overlap(settings_q.vector_overlap),
    .next_valid(next_valid && !clearing), .next_unit(next.unit), .next_epoch(next.tag[7:6]), .ready, .occupied, .start,
    .claims, .flights, .hazards, .walk_claim, .walk_hazard
  );

  always_comb for (int u = 0; u < Units; u++) occupied[u] = status[u].occupied;

  assign idle            = !next_valid && occupied == '0;
  assign fp_flags        = add_flags.fp | multiply_flags.fp;
  assign ready[TO_ADD]   = add_ready && cross_ready;
  assign ready[TO_CROSS] = add_ready && cross_ready;

  // ---- The sequencers ----

  row_use_t   store_read;
  operands_t  add_reads, multiply_reads, cross_reads;
  row_write_t load_write, add_write, multiply_write, cross_write;
  logic       add_writes_soon, folded_valid;
  fold_t      fold;
  row_t       fold_a, fold_b, folded;

  vector_load load (
    .clk(unit_clk), .rst, .start(start[TO_LOAD]), .instruction(next), .ready(ready[TO_LOAD]), .status(status[TO_LOAD]),
    .claim(claims[TO_LOAD]), .flights(flights[TO_LOAD]), .hazard(hazards[TO_LOAD]), .v0, .write(load_write),
    .run_valid(run_valid[0]), .run_taken(run_taken[0]), .run(runs[0]), .run_retires(run_retires[0]),
    .row_read_valid, .row_read_ready, .row_read_address, .row_valid, .row_data
  );

  vector_store store (
    .clk(unit_clk), .rst, .start(start[TO_STORE]), .instruction(next), .ready(ready[TO_STORE]),
    .status(status[TO_STORE]), .claim(claims[TO_STORE]), .hazard(hazards[TO_STORE]), .v0,
    .read(store_read), .operand(rows[5]),
    .run_valid(run_valid[1]), .run_taken(run_taken[1]), .run(runs[1]), .run_retires(run_retires[1]),
    .row_write_valid, .row_write_ready, .row_write_address, .row_write_mask, .row_write_data
  );

  assign flights[TO_STORE] = '0;

  vector_arithmetic #(.Multiplies(1'b0)) add (
    .clk(unit_clk), .rst, .start(start[TO_ADD]), .instruction(next), .ready(add_ready), .status(status[TO_ADD]),
    .claim(claims[TO_ADD]), .flights(flights[TO_ADD]), .hazard(hazards[TO_ADD]), .v0,
    .reads(add_reads), .vs2_row(rows[0]), .vs1_row(rows[1]), .vd_row('0),
    .write(add_write), .writes_soon(add_writes_soon), .flags(add_flags),
    .fold, .fold_a, .fold_b, .folded_valid, .folded
  );

  // verilator lint_off PINCONNECTEMPTY
  vector_arithmetic #(.Multiplies(1'b1)) multiply (
    .clk(unit_clk), .rst, .start(start[TO_MULTIPLY]), .instruction(next), .ready(ready[TO_MULTIPLY]),
    .status(status[TO_MULTIPLY]), .claim(claims[TO_MULTIPLY]), .flights(flights[TO_MULTIPLY]),
    .hazard(hazards[TO_MULTIPLY]), .v0, .reads(multiply_reads), .vs2_row(rows[2]), .vs1_row(rows[3]), .vd_row(rows[4]),
    .write(multiply_write), .writes_soon(), .flags(multiply_flags),
    .fold('0), .fold_a('0), .fold_b('0), .folded_valid(), .folded()
  );
  // verilator lint_on PINCONNECTEMPTY

  vector_cross cross_lane (
    .clk(unit_clk), .rst, .start(start[TO_CROSS]), .instruction(next), .ready(cross_ready), .status(status[TO_CROSS]),
    .claim(claims[TO_CROSS]), .flights(flights[TO_CROSS]), .hazard(hazards[TO_CROSS]), .v0,
    .reads(cross_reads), .source_data(rows[0]), .control_data(rows[1]), .port_taken(add_writes_soon),
    .write(cross_write), .result_valid, .result_ready, .result, .fold, .fold_a, .fold_b, .folded_valid, .folded
  );

  // ---- The registers ----

  read_ports_t reads;
  writes_t     writes;

  assign reads[0]  = cross_reads[0].valid ? cross_reads[0] : add_reads[0];
  assign reads[1]  = cross_reads[1].valid ? cross_reads[1] : add_reads[1];
  assign reads[2]  = multiply_reads[0];
  assign reads[3]  = multiply_reads[1];
  assign reads[4]  = multiply_reads[2];
  assign reads[5]  = store_read;
  assign reads[6]  = index_read;
  assign writes[0] = load_write;
  assign writes[1] = cross_write.valid ? cross_write : add_write;
  assign writes[2] = multiply_write;

  vector_register_file registers (
    .clk(unit_clk), .rst, .clearing, .reads, .read_data(rows), .writes, .hart_id, .v0
  );

  vector_monitor monitor (.clk(unit_clk), .rst, .hart_id, .status, .queue_full(!instruction_ready));

`ifdef FLYNN_CHECKED
  vector_trace trace (
    .clk(unit_clk), .rst, .hart_id, .queued(instruction_valid && instruction_ready), .queued_tag(instruction.tag),
    .offered(offer.instruction), .start, .started_tag(next.tag), .status
  );
`endif

`ifndef SYNTHESIS
  the_shared_port_has_one_writer: assert property (@(posedge unit_clk) disable iff (rst)
    !(add_write.valid && cross_write.valid))
    else $error("the add and cross-lane units wrote the vector registers at once");
`endif
endmodule
