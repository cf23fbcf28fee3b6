// Gives a block with many ports just two pins, and a register on every side, so that it can be routed alone.
//
// Its inputs come from a shift register. Its outputs are folded into another, so that none can be optimised away.
module two_pins #(
  parameter int unsigned InputBits  = 2,
  parameter int unsigned OutputBits = 2
) (
  input  logic                  clk,
  input  logic                  in_pin,
  output logic                  out_pin,

  output logic [InputBits-1:0]  inputs,
  input  logic [OutputBits-1:0] outputs
);
  logic [OutputBits-1:0] folded_q;

  always_ff @(posedge clk) begin
    inputs   <= {inputs[InputBits-2:0], in_pin};
    folded_q <= (folded_q << 1) ^ outputs;
  end

  assign out_pin = folded_q[OutputBits-1];
endmodule
