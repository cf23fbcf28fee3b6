// A 4x4 systolic array. The iCE40 HX has no multipliers, so its sixteen are made of LUTs.
module ice40_array (
  input  logic clk,
  input  logic in_pin,
  output logic out_pin
);
  localparam int unsigned Side = 4;

  logic                  rst, in_valid, in_swap, in_tag, out_valid, out_tag;
  logic [Side-1:0][7:0]  in_row, in_weights;
  logic [Side-1:0][31:0] out_sums;

  systolic_array #(.Side(Side)) array (
    .clk, .rst, .in_valid, .in_swap, .in_tag, .in_row, .in_weights, .out_valid, .out_tag, .out_sums
  );

  two_pins #(.InputBits(4 + 16 * Side), .OutputBits(2 + 32 * Side)) pins (
    .clk, .in_pin, .out_pin, .inputs({rst, in_valid, in_swap, in_tag, in_row, in_weights}),
    .outputs({out_valid, out_tag, out_sums})
  );
endmodule
