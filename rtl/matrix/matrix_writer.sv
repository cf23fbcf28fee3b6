// Runs WRITE_HOST: sends rows of the buffer or the accumulators to memory, a whole line at a time,
// with a mask that leaves alone every byte outside the rows.
//
// Timing: a flit a cycle. Reads take two cycles and cannot stall, so one starts only when the queue
// for the DMA port will have room for it.
module matrix_writer
  import system_pkg::*, coherence_pkg::*, fabric_pkg::*, matrix_pkg::*;
(
  input  logic       clk,
  input  logic       rst,

  input  logic       job_valid,
  output logic       job_ready,  // Its last byte has been read.
  input  job_t       job,
  output logic       idle,       // The DMA port has every flit.
  output logic       line_taken,

  output logic       buffer_valid,
  output logic       sums_valid,
  output pointer_t   read_address,
  output flit_mask_t read_mask,
  input  flit_t      buffer_data,
  input  flit_t      sums_data,

  output logic       dma_write_valid,
  input  logic       dma_write_ready,
  output paddr_t     dma_write_address,
  output flit_mask_t dma_write_mask,
  output flit_t      dma_write_data
);
  localparam int unsigned Depth = 4;

  typedef struct packed {
    paddr_t     address;
    flit_mask_t mask;
  } target_t;

  logic [$clog2(Depth):0] owed_q;  // Flits read and not yet sent.
  logic [1:0]             valid_q, from_sums_q;
  beat_t                  beat_q;
  piece_t                 piece;
  paddr_t                 line;
  logic                   from_sums, piece_valid, read, sent;

  assign from_sums    = job.command.flags[FromAccumulators];
  assign read         = piece_valid && !owed_q[$clog2(Depth)];
  assign sent         = dma_write_valid && dma_write_ready;
  assign buffer_valid = read && !from_sums;
  assign sums_valid   = read && from_sums;
  assign read_address = flit_origin(piece, beat_q);
  assign read_mask    = read ? flit_bytes(piece, beat_q) : '0;
  assign line_taken   = read && is_last_beat(beat_q);
  assign job_ready    = line_taken && piece.last;
  assign idle         = owed_q == '0;

  matrix_lines lines (
    .clk, .rst, .job_valid, .job,
    .chip_start(from_sums ? pointer_t'(SumRowBytes * job.command.accumulator) : pointer_t'(job.command.buffer)),
    .chip_pitch(from_sums ? pointer_t'(SumRowBytes * job.tiles) : job.bytes),
    .piece_valid, .piece_taken(line_taken), .piece, .line
  );

  always_ff @(posedge clk) begin
    valid_q     <= {valid_q[0], read};
    from_sums_q <= {from_sums_q[0], from_sums};
    owed_q      <= owed_q + $bits(owed_q)'(read) - $bits(owed_q)'(sent);
    if (read) beat_q <= next_beat(beat_q);
    if (rst) {valid_q, owed_q, beat_q} <= '0;
  end

  // verilator lint_off PINCONNECTEMPTY
  // `owed_q` keeps both from filling, and a flit's target is queued before its data.
  fifo #(.payload_t(target_t), .Depth(Depth)) targets (
    .clk, .rst, .in_valid(read), .in_ready(), .in_payload({line, read_mask}),
    .out_valid(), .out_ready(sent), .out_payload({dma_write_address, dma_write_mask})
  );

  fifo #(.payload_t(flit_t), .Depth(Depth)) flits (
    .clk, .rst, .in_valid(valid_q[1]), .in_ready(), .in_payload(from_sums_q[1] ? sums_data : buffer_data),
    .out_valid(dma_write_valid), .out_ready(dma_write_ready), .out_payload(dma_write_data)
  );
  // verilator lint_on PINCONNECTEMPTY
endmodule
