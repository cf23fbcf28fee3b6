// High in the first cycle, and never again.
module power_on_reset (
  input  logic clk,
  output logic rst
);
  logic started_q = 1'b0;

  always @(posedge clk) started_q <= 1'b1;

  assign rst = !started_q;
endmodule
