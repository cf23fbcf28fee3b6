// The platform's devices, and the decoder that hands each access on the device bus to one of them.
//
// Timing: one access at a time. A device in here answers two cycles after the request is taken;
// the matrix unit, the accelerator and the external port take as long as they like.
module devices
  import config_pkg::*;
  import system_pkg::*;
  import device_pkg::*;
(
  input  logic                     clk,
  input  logic                     rst,
  input  logic                     clock_gating,
  input  logic [Tiles-1:0]         harts_enabled,

  input  logic                     device_valid,
  output logic                     device_ready,
  input  device_request_t          device_request,
  output logic                     device_reply_valid,
  output device_reply_t            device_reply,

  output device_request_t          request,  // For the matrix unit and the external port.

  output logic                     matrix_valid,
  input  logic                     matrix_ready,
  input  logic                     matrix_reply_valid,
  input  device_reply_t            matrix_reply,
  input  logic                     matrix_interrupt,

  output logic                     external_valid,
  input  logic                     external_ready,
  input  logic                     external_reply_valid,
  input  logic                     external_reply_error,
  input  word_t                    external_reply_data,

  output logic                     uart_transmit_valid,
  input  logic                     uart_transmit_ready,
  output logic [7:0]               uart_transmit_data,
  input  logic                     uart_receive_valid,
  output logic                     uart_receive_ready,
  input  logic [7:0]               uart_receive_data,

  input  logic [InterruptPins-1:0] interrupt_pins,
  output interrupts_t              interrupts [Tiles],
  output word_t                    mtime,

  output logic                     finished,    // Software has told the test finisher to stop.
  output logic [15:0]              finish_code
);
  typedef enum logic [2:0] {FINISHER, CLINT, PLIC, UART, MATRIX, ACCELERATOR, EXTERNAL} device_e;
  typedef enum logic [1:0] {IDLE, OFFERING, WAITING} state_e;

  localparam logic [15:0] FinisherFail = 16'h3333, FinisherPass = 16'h5555, FinisherReset = 16'h7777;

  // The core has refused any address that is no device's.
  function automatic device_e decode(word_t address);
    if (in_region(address, FinisherBase, FinisherBytes))       return FINISHER;
    if (in_region(address, ClintBase, ClintBytes))             return CLINT;
    if (in_region(address, PlicBase, PlicBytes))               return PLIC;
    if (in_region(address, UartBase, UartBytes))               return UART;
    if (in_region(address, MatrixBase, MatrixBytes))           return MATRIX;
    if (in_region(address, AcceleratorBase, AcceleratorBytes)) return ACCELERATOR;
    return EXTERNAL;
  endfunction

  state_e                   state_q;
  device_e                  device_q;
  logic [InterruptPins-1:0] pins_q;
  logic                     gated_clk, offering, clint_busy, plic_busy, uart_busy, uart_interrupt;
  logic [Tiles-1:0]         timer_interrupt, software_interrupt;
  logic [2*Tiles-1:0]       external_interrupt;
  logic                     accelerator_reply_valid, accelerator_interrupt;
  device_reply_t            accelerator_reply;
  sources_t                 levels;
  word_t                    clint_data, started_harts;
  logic [31:0]              plic_data;
  logic [7:0]               uart_data;

  clock_gate gate (
    .clk,
    .enable(rst || !clock_gating || device_valid || state_q != IDLE || device_reply_valid
            || clint_busy || plic_busy || uart_busy || uart_receive_valid),
    .gated(gated_clk)
  );

  assign device_ready   = state_q == IDLE;
  assign started_harts  = 64'($countones(harts_enabled));  // Software reads it 8 bytes into the finisher.
  assign offering       = state_q == OFFERING;
  assign matrix_valid   = offering && device_q == MATRIX;
  assign external_valid = offering && device_q == EXTERNAL;

  always_ff @(posedge gated_clk) begin
    device_reply_valid <= 1'b0;
    if (state_q == IDLE) begin
      if (device_valid) begin
        request  <= device_request;
        device_q <= decode(word_t'(device_request.address));
        state_q  <= OFFERING;
      end
    end else begin
      automatic logic answered = 1'b1;
      case (device_q)
        FINISHER: device_reply <= '{error: 1'b0, data: request.address[11:3] == 9'd1 ? started_harts : '0};
        CLINT:    device_reply <= '{error: 1'b0, data: clint_data};
        PLIC:     device_reply <= '{error: 1'b0, data: {2{plic_data}}};
        UART:     device_reply <= '{error: 1'b0, data: {8{uart_data}}};
        MATRIX: begin
          answered = matrix_reply_valid;
          device_reply <= matrix_reply;
          if (matrix_ready) state_q <= WAITING;
        end
        ACCELERATOR: begin
          answered = accelerator_reply_valid;
          device_reply <= accelerator_reply;
          state_q      <= WAITING;
        end
        default: begin
          answered = external_reply_valid;
          device_reply <= '{error: external_reply_error, data: external_reply_data};
          if (external_ready) state_q <= WAITING;
        end
      endcase
      device_reply_valid <= answered;
      if (answered) state_q <= IDLE;
    end

    // SiFive's test finisher. Nothing here can reset the system, so that request ends the run too.
    if (offering && device_q == FINISHER && request.write && request.address[11:0] == '0) begin
      automatic logic [15:0] code = request.mask[2] ? request.data[31:16] : '0;
      finished    <= request.data[15:0] inside {FinisherFail, FinisherPass, FinisherReset};
      finish_code <= request.data[15:0] != FinisherFail ? '0 : code != '0 ? code : 16'd1;
    end

    if (rst) begin
      state_q            <= IDLE;
      device_reply_valid <= 1'b0;
      finished           <= 1'b0;
    end
  end

  clint clint (
    .clk(gated_clk), .free_clk(clk), .rst, .selected(offering && device_q == CLINT), .request, .read_data(clint_data),
    .mtime, .timer_interrupt, .software_interrupt, .busy(clint_busy)
  );

  uart uart (
    .clk(gated_clk), .rst, .selected(offering && device_q == UART), .request, .read_data(uart_data),
    .transmit_valid(uart_transmit_valid), .transmit_ready(uart_transmit_ready), .transmit_data(uart_transmit_data),
    .receive_valid(uart_receive_valid), .receive_ready(uart_receive_ready), .receive_data(uart_receive_data),
    .interrupt(uart_interrupt), .busy(uart_busy)
  );

  accelerator accelerator (
    .clk, .rst, .request, .request_valid(offering && device_q == ACCELERATOR), .reply_valid(accelerator_reply_valid),
    .reply(accelerator_reply), .interrupt(accelerator_interrupt)
  );

  always_ff @(posedge clk) pins_q <= interrupt_pins;

  always_comb begin
    levels                    = '0;
    levels[InterruptPins:1]   = pins_q;
    levels[AcceleratorSource] = accelerator_interrupt;
    levels[UartSource]        = uart_interrupt;
    levels[MatrixSource]      = matrix_interrupt;
  end

  plic plic (
    .clk(gated_clk), .rst, .selected(offering && device_q == PLIC), .request, .read_data(plic_data),
    .levels, .interrupts(external_interrupt), .busy(plic_busy)
  );

  for (genvar hart = 0; hart < Tiles; hart++) begin : lines
    assign interrupts[hart] = '{
      machine_external: external_interrupt[2*hart], supervisor_external: external_interrupt[2*hart+1],
      machine_timer: timer_interrupt[hart], machine_software: software_interrupt[hart]
    };
  end
endmodule
