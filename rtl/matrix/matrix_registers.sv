// The matrix unit's registers, and the queue of commands behind them.
//
// Timing: every access is taken at once and answered in the next cycle. A command that finds the queue
// full is an error, and never a stall.
// Promise: after an error no command is taken, until a write to CLEAR finds the unit idle.
module matrix_registers
  import system_pkg::*, matrix_pkg::*;
(
  input  logic            clk,
  input  logic            rst,

  input  logic            device_valid,
  // verilator lint_off UNUSEDSIGNAL
  input  device_request_t device_request,  // The page of its address is already decoded.
  // verilator lint_on UNUSEDSIGNAL
  output logic            device_reply_valid,
  output device_reply_t   device_reply,
  output logic            interrupt,

  output logic            command_valid,
  input  logic            command_ready,
  output command_t        command,
  input  error_e          refusal,         // For one cycle: drops that command and all behind it.

  input  logic            working,         // An engine has something to finish.
  output logic            clear
);
  localparam logic [8:0] LastWord = 3, Status = 4, Control = 5, Clear = 6;

  word_t                       words_q [3];
  error_e                      error_q;
  logic [$clog2(QueueDepth):0] room_q;
  logic [15:0]                 started_q;
  logic                        interrupts_on_q, cleared_q;

  logic [8:0] register;
  logic       writes, posts, takes, has_room, busy;
  word_t      status;

  assign register  = device_request.address[11:3];
  assign writes    = device_valid && device_request.write;
  assign posts     = writes && register <= LastWord && error_q == NO_ERROR;
  assign takes     = posts && register == LastWord && device_request.mask == '1 && has_room;
  assign busy      = command_valid || working;
  assign clear     = rst || cleared_q;
  assign interrupt = interrupts_on_q && !busy;
  assign status    = {16'b0, started_q, 8'b0, 8'(room_q), 8'(error_q), 8'(busy)};

  fifo #(.payload_t(command_t), .Depth(QueueDepth)) queue (
    .clk, .rst(rst || refusal != NO_ERROR),
    .in_valid(takes), .in_ready(has_room), .in_payload({device_request.data, words_q[2], words_q[1], words_q[0]}),
    .out_valid(command_valid), .out_ready(command_ready), .out_payload(command)
  );

  always_ff @(posedge clk) begin
    device_reply_valid <= device_valid;
    if (device_valid)
      device_reply <= '{error: register > Clear,
                        data: register == Status ? status : word_t'(register == Control && interrupts_on_q)};

    if (posts) begin
      if (register != LastWord) words_q[register[1:0]] <= device_request.data;
      if (device_request.mask != '1)              error_q <= PARTIAL_WRITE;
      else if (register == LastWord && !has_room) error_q <= QUEUE_OVERFLOW;
    end
    if (writes && register == Control && device_request.mask[0]) interrupts_on_q <= device_request.data[0];

    room_q    <= room_q + $bits(room_q)'(command_ready) - $bits(room_q)'(takes);
    started_q <= started_q + 16'(command_ready);
    cleared_q <= 1'b0;
    if (refusal != NO_ERROR) {error_q, room_q} <= {refusal, $bits(room_q)'(QueueDepth)};
    if (rst || (writes && register == Clear && !busy)) {error_q, started_q, cleared_q} <= {NO_ERROR, 16'b0, 1'b1};
    if (rst) {room_q, interrupts_on_q, device_reply_valid} <= {$bits(room_q)'(QueueDepth), 2'b0};
  end

`ifdef FLYNN_CHECKED
  always_ff @(posedge clk) if (device_valid && !rst) begin
    if (takes) probe_pkg::probe_matrix_command(words_q[0], words_q[1], words_q[2], device_request.data);
    if (!writes && register == Status) probe_pkg::probe_matrix_status(status);
    if (writes && register == Clear && !busy) probe_pkg::probe_matrix_clear();
  end
`endif
endmodule
