// The rows of int32 sums. The array adds to a row in every cycle, which takes both ports of a RAM, so
// the drain reads a second copy, and neither ever waits for the other.
//
// Timing: `add_sums` comes one cycle after `add_valid`. Two additions to one row must be at least two
// cycles apart. Reads are as in byte_buffer.
module matrix_accumulators
  import matrix_pkg::*;
(
  input  logic                      clk,
  input  logic                      rst,

  input  logic                      add_valid,
  input  sum_tag_t                  add_tag,
  input  sums_t                     add_sums,
  output logic                      finished,     // A command's last row is being written.

  input  logic                      read_valid,
  // verilator lint_off UNUSEDSIGNAL
  input  pointer_t                  read_address,  // In bytes; it wraps.
  // verilator lint_on UNUSEDSIGNAL
  input  logic [SumReadBytes-1:0]   read_mask,
  output logic [8*SumReadBytes-1:0] read_data
);
  localparam int unsigned Bytes  = AccumulatorRows * SumRowBytes;
  localparam int unsigned Copies = SumReadBytes / SumRowBytes;

  logic     writing_q;
  sum_tag_t tag_q;
  sums_t    old, total;

  assign finished = writing_q && tag_q.last;

  always_ff @(posedge clk) {writing_q, tag_q} <= {add_valid && !rst, add_tag};

  always_comb begin
    total = 'x;
    if (writing_q) for (int j = 0; j < Side; j++) total[j] = add_sums[j] + (tag_q.adds ? old[j] : '0);
  end

  ram #(.Words(AccumulatorRows), .Bits($bits(sums_t))) rows (
    .clk, .read_enable(add_valid), .read_address(add_tag.row), .read_data(old),
    .write_enable(writing_q), .write_address(tag_q.row), .write_data(total)
  );

  byte_buffer #(.Bytes(Bytes), .WordBytes(SumReadBytes), .Grain(SumRowBytes)) copy (
    .clk, .read_valid, .read_address(read_address[$clog2(Bytes)-1:0]), .read_mask, .read_data,
    .write_mask(Copies'(writing_q)), .write_address({tag_q.row, $clog2(SumRowBytes)'(0)}), .write_data({Copies{total}})
  );

`ifndef SYNTHESIS
  always_ff @(posedge clk) if (add_valid && add_tag.adds && writing_q && !rst)
    a_row_is_written_before_it_is_read: assert (add_tag.row != tag_q.row)
      else $error("accumulator row %0d was added to in consecutive cycles", tag_q.row);
`endif
endmodule
