// Adds `sad rd, rs1, rs2`: the sum of the absolute differences of eight pairs of bytes.
module custom_unit (
  input  logic        clk,
  input  logic        rst,
  input  logic        valid,
  input  logic [31:0] instruction,
  input  logic [63:0] rs1,
  input  logic [63:0] rs2,
  output logic        done,
  output logic        legal,
  output logic [63:0] result
);
  assign done  = 1'b1;
  assign legal = instruction[31:25] == 7'd0 && instruction[14:12] == 3'd0;

  always_comb begin
    result = '0;
    if (valid)
      for (int i = 0; i < 64; i += 8)
        result += 64'(rs1[i+:8] > rs2[i+:8] ? 8'(rs1[i+:8] - rs2[i+:8]) : 8'(rs2[i+:8] - rs1[i+:8]));
  end
endmodule
