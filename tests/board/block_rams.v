// Behaviour for the 7-series block RAMs, which Yosys lacks, as far as its netlists use them: one clock,
// no output registers or cascades, and zeros at power-up and at a reset of the output.
module block_ram #(
  parameter Half = 0,  // 1 for a RAMB18E1, 0 for a RAMB36E1.
  parameter RAM_MODE = "TDP", WRITE_MODE_A = "READ_FIRST", WRITE_MODE_B = "READ_FIRST",
  parameter READ_WIDTH_A = 0, READ_WIDTH_B = 0, WRITE_WIDTH_A = 0, WRITE_WIDTH_B = 0,
  parameter Data = Half ? 16 : 32, Parity = Data / 8
) (
  input               CLKARDCLK, CLKBWRCLK, ENARDEN, ENBWREN, RSTRAMARSTRAM, RSTRAMB,
  input               REGCEAREGCE, REGCEB, RSTREGARSTREG, RSTREGB,
  input  [15-2*Half:0] ADDRARDADDR, ADDRBWRADDR,
  input  [Parity-1:0]  WEA, DIPADIP, DIPBDIP,
  input  [2*Parity-1:0] WEBWE,
  input  [Data-1:0]    DIADI, DIBDI,
  output [Data-1:0]    DOADO, DOBDO,
  output [Parity-1:0]  DOPADOP, DOPBDOP
);
  // A simple dual port joins both halves of the pins, to read on A and write on B.
  localparam Simple = RAM_MODE == "SDP";

  // A word is its parity bits above its data bits. An address counts data bits.
  reg [71:0] rows [0:511];
  reg [71:0] a_q = 0, b_q = 0;
  integer    row;

  initial for (row = 0; row < 512; row = row + 1) rows[row] = 0;

  function [5:0] offset(input [14:0] address, input integer width);
    offset = address[5:0] & -(width < 9 ? width : width / 9 * 8);
  endfunction

  function [71:0] read(input [71:0] whole, input [14:0] address, input integer width);
    read = {whole[71:64] >> offset(address, width) / 8, whole[63:0] >> offset(address, width)};
  endfunction

  function [71:0] written(input [14:0] address, input integer width, input [7:0] enables, input [7:0] parity,
                          input [63:0] data);
    integer first, i;
    begin
      first   = offset(address, width);
      written = rows[address[14:6]];
      if (width < 9 && enables[0]) for (i = 0; i < width; i = i + 1) written[first+i] = data[i];
      for (i = 0; i < width / 9; i = i + 1)
        if (enables[i]) {written[64+first/8+i], written[first+8*i+:8]} = {parity[i], data[8*i+:8]};
    end
  endfunction

  wire [14:0] a = ADDRARDADDR, b = ADDRBWRADDR;
  wire        a_writes = WRITE_WIDTH_A != 0 && WEA != 0, b_writes = WRITE_WIDTH_B != 0 && WEBWE != 0;
  reg  [71:0] a_row, b_row;

  always @(posedge CLKARDCLK) if (ENARDEN) begin
    a_row = rows[a[14:6]];
    if (!a_writes || WRITE_MODE_A == "READ_FIRST") a_q <= read(a_row, a, READ_WIDTH_A);
    if (a_writes) begin
      a_row = written(a, WRITE_WIDTH_A, WEA, DIPADIP, DIADI);
      rows[a[14:6]] <= a_row;
      if (WRITE_MODE_A == "WRITE_FIRST") a_q <= read(a_row, a, READ_WIDTH_A);
    end
    if (RSTRAMARSTRAM) a_q <= 0;
  end

  always @(posedge CLKBWRCLK) if (ENBWREN) begin
    b_row = rows[b[14:6]];
    if (!b_writes || WRITE_MODE_B == "READ_FIRST") b_q <= read(b_row, b, READ_WIDTH_B);
    if (b_writes) begin
      b_row = written(b, WRITE_WIDTH_B, WEBWE, Simple ? {DIPBDIP, DIPADIP} : DIPBDIP, Simple ? {DIBDI, DIADI} : DIBDI);
      rows[b[14:6]] <= b_row;
      if (WRITE_MODE_B == "WRITE_FIRST") b_q <= read(b_row, b, READ_WIDTH_B);
    end
    if (RSTRAMB) b_q <= 0;
  end

  assign {DOPADOP, DOADO} = {a_q[64+:Parity], a_q[0+:Data]};
  assign {DOPBDOP, DOBDO} = Simple ? {a_q[64+Parity+:Parity], a_q[Data+:Data]} : {b_q[64+:Parity], b_q[0+:Data]};
endmodule
