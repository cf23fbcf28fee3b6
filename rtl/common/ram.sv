// A block RAM with one read port and one write port, and a write enable for each slice of a word.
//
// Timing: `read_data` changes in the cycle after `read_enable` and then holds. A read of the word
// being written returns its old value.
module ram #(
  parameter  int unsigned Words       = 512,
  parameter  int unsigned Bits        = 64,
  parameter  int unsigned Slices      = 1,
  localparam int unsigned AddressBits = Words > 1 ? $clog2(Words) : 1
) (
  input  logic                   clk,

  input  logic                   read_enable,
  input  logic [AddressBits-1:0] read_address,
  output logic [Bits-1:0]        read_data,

  input  logic [Slices-1:0]      write_enable,
  input  logic [AddressBits-1:0] write_address,
  input  logic [Bits-1:0]        write_data
);
  localparam int unsigned SliceBits = Bits / Slices;

  logic [Bits-1:0] words [Words];

  // Only this block touches `words`, and it reads first, so a blocking write means the same as a
  // non-blocking one. It spares the simulator a shadow copy of every slice on every cycle.
  // Yosys, though, infers a memory only from non-blocking writes.
  // verilator lint_off BLKSEQ
  always @(posedge clk) begin
    if (read_enable) read_data <= words[read_address];
    if (write_enable != '0)
      for (int i = 0; i < Slices; i++)
`ifdef SYNTHESIS
        if (write_enable[i]) words[write_address][i*SliceBits+:SliceBits] <= write_data[i*SliceBits+:SliceBits];
`else
        if (write_enable[i]) words[write_address][i*SliceBits+:SliceBits] = write_data[i*SliceBits+:SliceBits];
`endif
  end
  // verilator lint_on BLKSEQ
endmodule
