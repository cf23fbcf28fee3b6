// A memory that reads and writes a run of bytes at any byte address, wrapping at its end.
//
// Even and odd words lie in separate RAMs, so the two words under any run are reached at once.
// Timing: `read_data` changes two cycles after `read_valid` and then holds. Bytes outside
// `read_mask` read as zero.
module byte_buffer #(
  parameter  int unsigned Bytes       = 4096,
  parameter  int unsigned WordBytes   = 32,         // The longest write.
  parameter  int unsigned ReadBytes   = WordBytes,
  parameter  int unsigned Grain       = 1,          // Writes start at, and cover, multiples of this.
  localparam int unsigned AddressBits = $clog2(Bytes),
  localparam int unsigned Slices      = WordBytes / Grain
) (
  input  logic                   clk,

  input  logic                   read_valid,
  input  logic [AddressBits-1:0] read_address,
  input  logic [ReadBytes-1:0]   read_mask,
  output logic [8*ReadBytes-1:0] read_data,

  input  logic [Slices-1:0]      write_mask,
  input  logic [AddressBits-1:0] write_address,
  input  logic [8*WordBytes-1:0] write_data
);
  localparam int unsigned WordBits   = 8 * WordBytes;
  localparam int unsigned OffsetBits = $clog2(WordBytes);
  localparam int unsigned IndexBits  = AddressBits - OffsetBits - 1;

  // A run that starts in an odd word ends in the next even one.
  function automatic logic [IndexBits-1:0] index_in(logic odd_bank, logic [IndexBits:0] word);
    return word[IndexBits:1] + IndexBits'(word[0] && !odd_bank);
  endfunction

  logic [WordBits-1:0] rotated, even, odd;
  logic [Slices-1:0]   write_even, write_odd;

  always_comb begin
    logic [2*WordBits-1:0] twice;
    logic [2*Slices-1:0]   spread;
    logic [OffsetBits-1:0] offset;
    {spread, offset} = '0;
    twice   = 'x;
    rotated = 'x;
    if (write_mask != '0) begin
      offset  = write_address[OffsetBits-1:0] & ~OffsetBits'(Grain - 1);
      spread  = {Slices'(0), write_mask} << (32'(offset) / Grain);
      twice   = {2{write_data}};
      rotated = twice[{1'b0, -offset, 3'b0}+:WordBits];
    end
    {write_odd, write_even} = write_address[OffsetBits] ? {spread[Slices-1:0], spread[2*Slices-1:Slices]} : spread;
  end

  ram #(.Words(2 ** IndexBits), .Bits(WordBits), .Slices(Slices)) even_words (
    .clk, .read_enable(read_valid), .read_address(index_in(1'b0, read_address[AddressBits-1:OffsetBits])),
    .read_data(even), .write_enable(write_even),
    .write_address(index_in(1'b0, write_address[AddressBits-1:OffsetBits])), .write_data(rotated)
  );

  ram #(.Words(2 ** IndexBits), .Bits(WordBits), .Slices(Slices)) odd_words (
    .clk, .read_enable(read_valid), .read_address(index_in(1'b1, read_address[AddressBits-1:OffsetBits])),
    .read_data(odd), .write_enable(write_odd),
    .write_address(index_in(1'b1, write_address[AddressBits-1:OffsetBits])), .write_data(rotated)
  );

  logic                 reading_q;
  logic [OffsetBits:0]  offset_q;
  logic [ReadBytes-1:0] mask_q;

  function automatic logic [31:0] whole_bytes(logic [3:0] mask);
    return {{8{mask[3]}}, {8{mask[2]}}, {8{mask[1]}}, {8{mask[0]}}};
  endfunction

  always_ff @(posedge clk) begin
    reading_q <= read_valid;
    if (read_valid) {offset_q, mask_q} <= {read_address[OffsetBits:0], read_mask};
    if (reading_q) begin
      automatic logic [2*WordBits-1:0]  pair = offset_q[OffsetBits] ? {even, odd} : {odd, even};
      automatic logic [8*ReadBytes-1:0] run  = pair[{1'b0, offset_q[OffsetBits-1:0], 3'b0}+:8*ReadBytes];
      for (int i = 0; i < ReadBytes / 4; i++) read_data[32*i+:32] <= run[32*i+:32] & whole_bytes(mask_q[4*i+:4]);
    end
  end
endmodule
