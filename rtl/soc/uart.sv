// The registers of a 16550 UART, between two streams of bytes. A board adds the shift registers
// and sets the line's speed and format, so the divisor and line control are only remembered.
//
// Timing: `read_data` follows `request` combinationally.
// Promise: no received byte is lost. The sender waits while the queue is full, and a queue reset
// leaves it alone. A full transmit queue drops a write, as a 16550's does.
module uart
  import system_pkg::*;
  import device_pkg::*;
(
  input  logic            clk,
  input  logic            rst,

  input  logic            selected,  // For one cycle, in which the access happens.
  input  device_request_t request,
  output logic [7:0]      read_data,

  output logic            transmit_valid,
  input  logic            transmit_ready,
  output logic [7:0]      transmit_data,

  input  logic            receive_valid,
  output logic            receive_ready,  // Low until software first touches the UART.
  input  logic [7:0]      receive_data,

  output logic            interrupt,
  output logic            busy
);
  typedef enum logic [2:0] {
    DATA, INTERRUPT_ENABLE, INTERRUPT_ID, LINE_CONTROL, MODEM_CONTROL, LINE_STATUS, MODEM_STATUS, SCRATCH
  } register_e;
  typedef enum logic [3:0] {NO_INTERRUPT = 4'h1, TRANSMITTER_EMPTY = 4'h2, DATA_RECEIVED = 4'h4} reason_e;

  logic [15:0] divisor_q;
  logic [7:0]  line_control_q, scratch_q;
  logic [4:0]  modem_control_q;
  logic [3:0]  interrupt_enable_q /*verilator public_flat_rd*/;  // The testbench tells sleep from a hang by it.
  logic        queues_enabled_q, touched_q;
  logic        report_empty_q;  // The transmitter's emptying has not been acknowledged.

  register_e  register;
  reason_e    reason;
  logic [7:0] written, received, modem_status;
  logic       divisor_access, loopback, sending, taking, has_received, has_room;

  assign register       = register_e'(request.address[2:0]);
  assign written        = addressed_byte(request);
  assign divisor_access = line_control_q[7];
  assign loopback       = modem_control_q[4];
  assign sending        = selected && register == DATA && !divisor_access && request.write;
  assign taking         = selected && register == DATA && !divisor_access && !request.write;

  // verilator lint_off PINCONNECTEMPTY
  fifo #(.payload_t(logic [7:0]), .Depth(16)) transmit_queue (
    .clk, .rst,
    .in_valid(sending && !loopback), .in_ready(), .in_payload(written),
    .out_valid(transmit_valid), .out_ready(transmit_ready), .out_payload(transmit_data)
  );
  // verilator lint_on PINCONNECTEMPTY

  fifo #(.payload_t(logic [7:0]), .Depth(16)) receive_queue (
    .clk, .rst,
    .in_valid(loopback ? sending : receive_valid && touched_q), .in_ready(has_room),
    .in_payload(loopback ? written : receive_data),
    .out_valid(has_received), .out_ready(taking), .out_payload(received)
  );

  assign receive_ready = has_room && touched_q && !loopback;
  assign interrupt     = reason != NO_INTERRUPT;
  assign busy          = transmit_valid;

  // Carrier, data set ready and clear to send are always on, unless the control outputs loop back.
  assign modem_status = loopback ? {modem_control_q[3:2], modem_control_q[0], modem_control_q[1], 4'h0} : 8'hb0;

  always_comb begin
    if (interrupt_enable_q[0] && has_received)                           reason = DATA_RECEIVED;
    else if (interrupt_enable_q[1] && report_empty_q && !transmit_valid) reason = TRANSMITTER_EMPTY;
    else                                                                 reason = NO_INTERRUPT;
  end

  always_comb begin
    unique case (register)
      DATA:             read_data = divisor_access ? divisor_q[7:0] : has_received ? received : '0;
      INTERRUPT_ENABLE: read_data = divisor_access ? divisor_q[15:8] : 8'(interrupt_enable_q);
      INTERRUPT_ID:     read_data = {{2{queues_enabled_q}}, 2'b0, reason};
      LINE_CONTROL:     read_data = line_control_q;
      MODEM_CONTROL:    read_data = 8'(modem_control_q);
      LINE_STATUS:      read_data = {1'b0, {2{!transmit_valid}}, 4'b0, has_received};
      MODEM_STATUS:     read_data = modem_status;
      SCRATCH:          read_data = scratch_q;
    endcase
  end

  always_ff @(posedge clk) begin
    if (selected) touched_q <= 1'b1;
    if (selected && request.write) begin
      case (register)
        DATA:
          if (divisor_access) divisor_q[7:0] <= written;
          else                report_empty_q <= 1'b1;
        INTERRUPT_ENABLE:
          if (divisor_access) divisor_q[15:8] <= written;
          else begin
            interrupt_enable_q <= written[3:0];
            if (written[1] && !interrupt_enable_q[1]) report_empty_q <= 1'b1;
          end
        INTERRUPT_ID:  queues_enabled_q <= written[0];
        LINE_CONTROL:  line_control_q <= written;
        MODEM_CONTROL: modem_control_q <= written[4:0];
        SCRATCH:       scratch_q <= written;
        default:       ;
      endcase
    end else if (selected && register == INTERRUPT_ID && reason == TRANSMITTER_EMPTY) begin
      report_empty_q <= 1'b0;
    end

    if (rst) begin
      {divisor_q, line_control_q, scratch_q, modem_control_q, interrupt_enable_q} <= '0;
      {queues_enabled_q, touched_q, report_empty_q}                               <= '0;
    end
  end
endmodule
