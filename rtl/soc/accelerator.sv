// The place for a user's own memory-mapped device: a file of this name in the folder RTL= takes this
// one's place. This one refuses every access.
//
// Timing: `request_valid` is high for one cycle, and `request` holds until the reply, which may come in
// that cycle or any later one. The clock never stops. `interrupt` is a level, for the PLIC's source 9.
module accelerator
  import system_pkg::*;
(
  // verilator lint_off UNUSEDSIGNAL
  input  logic            clk,
  input  logic            rst,
  input  device_request_t request,
  // verilator lint_on UNUSEDSIGNAL
  input  logic            request_valid,
  output logic            reply_valid,
  output device_reply_t   reply,
  output logic            interrupt
);
  assign reply_valid = request_valid;
  assign reply       = '{error: 1'b1, data: '0};
  assign interrupt   = 1'b0;
endmodule
