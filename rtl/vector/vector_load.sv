// The load unit: reads rows from the data cache and realigns them into the registers.
//
// Timing: a move asks the cache in cycle t, has its row in t + 1 on a hit, and is written in t + 2.
// One read is outstanding at a time; the run queue's hints overlap the misses.
module vector_load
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
  output flights_t       flights,
  input  hazard_t        hazard,
  input  mask_register_t v0,
  output row_write_t     write,

  input  logic           run_valid,
  output logic           run_taken,
  input  run_t           run,
  output logic           run_retires,

  output logic           row_read_valid,
  input  logic           row_read_ready,
  output paddr_t         row_read_address,
  input  logic           row_valid,
  input  row_t           row_data
);
  logic       busy, move_valid, move_ready;
  activity_e  activity;
  move_t      move;

  // The move whose memory row has been asked for.
  logic       waiting_q, arrives;
  move_t      move_q;
  row_t       held_q;

  // The move that is being written.
  logic       writes_q, done_q;
  tag_t       tag_q;
  row_index_t row_q;
  batch_t     batch_q;
  row_mask_t  bytes_q;
  row_t       arrived_q, data, enables;

  vector_mover #(.Stores(1'b0)) mover (
    .clk, .rst, .start, .instruction, .ready, .busy, .activity, .claim, .hazard, .v0,
    .run_valid, .run_taken, .run, .move_valid, .move_ready, .move
  );

  assign arrives          = waiting_q && (!move_q.fetches || row_valid);
  assign row_read_valid   = move_valid && move.fetches && (!waiting_q || arrives);
  assign row_read_address = {move.memory_row, column_t'(0)};
  assign move_ready       = (!waiting_q || arrives) && (!move.fetches || row_read_ready);
  assign run_retires      = arrives && move_q.ends_run;

  assign flights = flights_t'({writes_q, row_q, waiting_q && move_q.put != '0, move_q.register_row});
  assign status  = '{activity, busy || waiting_q || writes_q || done_q, done_q, tag_q};

  always_ff @(posedge clk) begin
    writes_q <= arrives && move_q.put != '0;
    done_q   <= arrives && move_q.ends_instruction;
    if (arrives) begin : realigning
      row_t rotated, row;
      rotate(row_data, move_q.rotation, rotated);
      blend(move_q.held, held_q, rotated, row);
      if (move_q.fetches) held_q <= rotated;
      tag_q     <= move_q.tag;
      row_q     <= move_q.register_row;
      batch_q   <= move_q.batch;
      bytes_q   <= move_q.put & move_q.active;
      arrived_q <= row;
      waiting_q <= 1'b0;
    end
    if (move_valid && move_ready) begin
      move_q    <= move;
      waiting_q <= 1'b1;
    end
    if (rst) {waiting_q, writes_q, done_q} <= '0;
  end

  always_comb begin
    data    = arrived_q;
    enables = 'x;
    if (writes_q) begin
      if (batch_q.last_field != '0) vector_segment_pkg::pack_field(arrived_q, batch_q.last_field, batch_q.width, data);
      bits_of(bytes_q, enables);
    end
  end

  assign write = '{writes_q, tag_q, row_q, enables, data};

`ifndef SYNTHESIS
  a_row_comes_only_when_asked_for: assert property (@(posedge clk) disable iff (rst)
    row_valid |-> waiting_q && move_q.fetches)
    else $error("the data cache sent the vector unit a row that it had not asked for");
`endif
endmodule
