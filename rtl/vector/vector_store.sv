// The store unit: reads rows of the registers and realigns them into the data cache.
//
// Timing: a move reads the registers in cycle t and is offered to the cache from t + 1.
module vector_store
  import system_pkg::*;
  import vector_pkg::*;
  import vector_row_pkg::*;
(
  input  logic           clk,
  input  logic           rst,

  input  logic           start,
  input  instruction_t   instruction,
  output logic           ready,
  output status_t        status,
  output claim_t         claim,
  input  hazard_t        hazard,
  input  mask_register_t v0,
  output row_use_t       read,
  input  row_t           operand,

  input  logic           run_valid,
  output logic           run_taken,
  input  run_t           run,
  output logic           run_retires,

  output logic           row_write_valid,
  input  logic           row_write_ready,
  output paddr_t         row_write_address,
  output row_mask_t      row_write_mask,
  output row_t           row_write_data
);
  logic      busy, move_valid, move_ready, waiting_q, leaves, done_q;
  tag_t      tag_q;
  activity_e activity;
  move_t     move;
  move_t     move_q;  // Its register row has been read.
  row_t      source, rotated, held_q;
  row_mask_t active, held_active_q;

  vector_mover #(.Stores(1'b1)) mover (
    .clk, .rst, .start, .instruction, .ready, .busy, .activity, .claim, .hazard, .v0,
    .run_valid, .run_taken, .run, .move_valid, .move_ready, .move
  );

  always_comb begin
    source         = 'x;
    rotated        = 'x;
    active         = 'x;
    row_write_data = 'x;
    row_write_mask = '0;
    if (waiting_q) begin
      source = operand;
      active = move_q.active;
      if (move_q.batch.last_field != '0)
        vector_segment_pkg::spread_field(operand, move_q.active, move_q.batch.column, move_q.batch.last_field,
                                         move_q.batch.width, source, active);
      rotate(source, move_q.rotation, rotated);
      blend(move_q.held, held_q, rotated, row_write_data);
      active         = active >> move_q.rotation | active << column_t'(-move_q.rotation);
      row_write_mask = move_q.put & ((move_q.held & held_active_q) | (~move_q.held & active));
    end
  end

  assign row_write_valid   = row_write_mask != '0;
  assign row_write_address = {move_q.memory_row, column_t'(0)};
  assign leaves            = waiting_q && (!row_write_valid || row_write_ready);
  assign move_ready        = !waiting_q || leaves;
  assign run_retires       = leaves && move_q.ends_run;
  assign read              = '{move_valid && move_ready && move.fetches, move.register_row};
  assign status            = '{activity, busy || waiting_q || done_q, done_q, tag_q};

  always_ff @(posedge clk) begin
    done_q <= leaves && move_q.ends_instruction;
    if (leaves) begin
      if (move_q.fetches) held_q <= rotated;
      if (move_q.fetches) held_active_q <= active;
      tag_q     <= move_q.tag;
      waiting_q <= 1'b0;
    end
    if (move_valid && move_ready) begin
      move_q    <= move;
      waiting_q <= 1'b1;
    end
    if (rst) {waiting_q, done_q} <= '0;
  end
endmodule
