// Uncached accesses. A store is posted; a load waits for every earlier reply and then for its own.
module l1_devices
  import system_pkg::*;
(
  input  logic            clk,
  input  logic            rst,
  output logic            idle,

  input  logic            valid,
  input  logic            in_turn,  // It may be sent.
  input  access_t         access,
  output logic            done,

  output logic            device_valid,
  input  logic            device_ready,
  output device_request_t device_request,
  input  logic            device_reply_valid
);
  logic [2:0] unanswered_q;
  logic       loading_q, writes, sends;

  assign idle   = unanswered_q == '0;
  assign writes = access.op == MEM_STORE;

  always_comb begin
    {sends, done} = '0;
    if (valid) begin
      sends = in_turn && !device_valid && (writes ? unanswered_q != '1 : idle);
      done  = loading_q ? device_reply_valid : sends && writes;
    end
  end

  always_ff @(posedge clk) begin
    if (device_ready) device_valid <= 1'b0;
    if (device_reply_valid) loading_q <= 1'b0;
    if (sends) begin
      device_valid   <= 1'b1;
      device_request <= '{writes, access.address, access.mask, access.data};
      loading_q      <= !writes;
    end
    unanswered_q <= unanswered_q + 3'(sends) - 3'(device_reply_valid);
    if (rst) {device_valid, loading_q, unanswered_q} <= '0;
  end
endmodule
