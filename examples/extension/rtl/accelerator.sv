// Finds a greatest common divisor by subtraction. Store one number at offset 0 and the other at 8.
// It interrupts when it has finished, until the result is loaded from offset 0.
module accelerator
  import system_pkg::*;
(
  input  logic            clk,
  input  logic            rst,
  input  device_request_t request,
  input  logic            request_valid,
  output logic            reply_valid,
  output device_reply_t   reply,
  output logic            interrupt
);
  word_t a_q, b_q;
  logic  busy_q;

  assign reply_valid = request_valid;
  assign reply       = '{error: request.address[15:4] != '0, data: a_q};

  always_ff @(posedge clk) begin
    if (busy_q) begin
      if (b_q == '0)      {busy_q, interrupt} <= 2'b01;
      else if (a_q < b_q) {a_q, b_q} <= {b_q, a_q};
      else                a_q <= a_q - b_q;
    end
    if (request_valid && !reply.error) begin
      if (!request.write)          interrupt <= 1'b0;
      else if (request.address[3]) {b_q, busy_q} <= {request.data, 1'b1};
      else                         a_q <= request.data;
    end
    if (rst) {busy_q, interrupt} <= '0;
  end
endmodule
