// Runs READ_HOST and READ_WEIGHTS: asks for lines, and puts their bytes in place as they come.
//
// Lines come back in any order but are counted in order, so all weights before `weights_arrived` are
// in the FIFO. A line of weights is asked for only when there is room for it.
// Timing: a request a cycle with 16 in flight; a flit is written in the cycle after it arrives.
module matrix_loader
  import system_pkg::*, coherence_pkg::*, matrix_pkg::*;
(
  input  logic         clk,
  input  logic         rst,

  input  logic         job_valid,
  output logic         job_ready,
  input  job_t         job,
  output logic         finished,
  output logic         line_retired,

  output logic         dma_read_valid,
  input  logic         dma_read_ready,
  output paddr_t       dma_read_address,
  output request_tag_t dma_read_tag,
  input  logic         dma_reply_valid,
  // verilator lint_off UNUSEDSIGNAL
  input  grant_t       dma_reply,        // Only its tag and beat matter.
  // verilator lint_on UNUSEDSIGNAL
  input  flit_t        dma_reply_data,

  output flit_mask_t   buffer_mask,      // Never stalled.
  output flit_mask_t   weights_mask,
  output pointer_t     write_address,
  output flit_t        write_data,

  input  pointer_t     weights_freed,
  output pointer_t     weights_arrived
);
  localparam int unsigned Tags = 2 ** $bits(request_tag_t);

  typedef struct packed {
    logic   weights;
    piece_t piece;
  } flight_t;

  flight_t         flights_q [Tags];
  flight_t         oldest;
  logic [Tags-1:0] asked_q, arrived_q;
  request_tag_t    oldest_q;
  pointer_t        weights_tail_q, piece_end;
  piece_t          piece;
  logic            weights, piece_valid, ask;

  assign weights        = job.command.opcode == ReadWeights;
  assign piece_end      = piece.origin + pointer_t'(piece.limit);
  assign dma_read_valid = piece_valid && !asked_q[dma_read_tag] &&
                          (!weights || piece_end - weights_freed <= pointer_t'(BufferBytes));
  assign ask            = dma_read_valid && dma_read_ready;
  assign job_ready      = ask && piece.last;

  matrix_lines lines (
    .clk, .rst, .job_valid, .job, .chip_start(weights ? weights_tail_q : pointer_t'(job.command.buffer)),
    .chip_pitch(job.bytes), .piece_valid, .piece_taken(ask), .piece, .line(dma_read_address)
  );

  assign oldest       = flights_q[oldest_q];
  assign line_retired = arrived_q[oldest_q];
  assign finished     = line_retired && oldest.piece.last;

  always_ff @(posedge clk) begin
    if (ask) begin
      flights_q[dma_read_tag] <= '{weights, piece};
      asked_q[dma_read_tag]   <= 1'b1;
      dma_read_tag            <= dma_read_tag + 1'b1;
      if (weights) weights_tail_q <= piece_end;
    end

    {buffer_mask, weights_mask} <= '0;
    if (dma_reply_valid) begin
      automatic flight_t flight = flights_q[dma_reply.tag];
      if (flight.weights) weights_mask <= flit_bytes(flight.piece, dma_reply.beat);
      else                buffer_mask  <= flit_bytes(flight.piece, dma_reply.beat);
      write_address <= flit_origin(flight.piece, dma_reply.beat);
      write_data    <= dma_reply_data;
      if (dma_reply.last) arrived_q[dma_reply.tag] <= 1'b1;
    end

    if (line_retired) begin
      {asked_q[oldest_q], arrived_q[oldest_q]} <= '0;
      oldest_q <= oldest_q + 1'b1;
      if (oldest.weights) weights_arrived <= oldest.piece.origin + pointer_t'(oldest.piece.limit);
    end

    if (rst) {asked_q, arrived_q, dma_read_tag, oldest_q, weights_tail_q, weights_arrived} <= '0;
  end

`ifndef SYNTHESIS
  always_ff @(posedge clk) if (dma_reply_valid && !rst)
    a_reply_was_asked_for: assert (asked_q[dma_reply.tag] && !arrived_q[dma_reply.tag])
      else $error("a line came with tag %0d, which is not in flight", dma_reply.tag);
`endif
endmodule
