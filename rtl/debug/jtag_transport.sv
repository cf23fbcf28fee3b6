// The JTAG debug transport module: an IEEE 1149.1 test access port with IDCODE, dtmcs, dmi and BYPASS.
//
// Timing: the port runs on the system's clock and is told of each edge of TCK, so nothing crosses
// between clocks. An access ends before the next scan begins, so the status is never "busy".
module jtag_transport
  import debug_pkg::*;
(
  input  logic         clk,
  input  logic         rst,

  input  logic         tck_rises,
  input  logic         tck_falls,
  input  logic         tms,
  input  logic         tdi,
  output logic         tdo,

  output dmi_request_t request,
  input  logic [31:0]  read_data  // Of the last read.
);
  typedef enum logic [3:0] {
    RESET, IDLE,
    SELECT_DR, CAPTURE_DR, SHIFT_DR, EXIT1_DR, PAUSE_DR, EXIT2_DR, UPDATE_DR,
    SELECT_IR, CAPTURE_IR, SHIFT_IR, EXIT1_IR, PAUSE_IR, EXIT2_IR, UPDATE_IR
  } state_e;

  localparam logic [4:0]  SelectIdcode = 5'h01, SelectDtmcs = 5'h10, SelectDmi = 5'h11;
  localparam logic [31:0] Dtmcs = 32'h71;  // Seven address bits; version 0.13.

  state_e      state_q;
  logic [4:0]  instruction_q;
  logic [40:0] shift_q;  // As long as dmi; the shorter registers use its low end.

  function automatic state_e next_state(state_e state, logic high);
    case (state)
      RESET:                return high ? RESET     : IDLE;
      SELECT_DR:            return high ? SELECT_IR : CAPTURE_DR;
      CAPTURE_DR, SHIFT_DR: return high ? EXIT1_DR  : SHIFT_DR;
      EXIT1_DR:             return high ? UPDATE_DR : PAUSE_DR;
      PAUSE_DR:             return high ? EXIT2_DR  : PAUSE_DR;
      EXIT2_DR:             return high ? UPDATE_DR : SHIFT_DR;
      SELECT_IR:            return high ? RESET     : CAPTURE_IR;
      CAPTURE_IR, SHIFT_IR: return high ? EXIT1_IR  : SHIFT_IR;
      EXIT1_IR:             return high ? UPDATE_IR : PAUSE_IR;
      PAUSE_IR:             return high ? EXIT2_IR  : PAUSE_IR;
      EXIT2_IR:             return high ? UPDATE_IR : SHIFT_IR;
      default:              return high ? SELECT_DR : IDLE;
    endcase
  endfunction

  always_ff @(posedge clk) begin
    {request.read, request.write} <= '0;

    if (tck_rises) begin
      state_q <= next_state(state_q, tms);
      case (state_q)
        CAPTURE_IR: shift_q[4:0] <= 5'b00001;
        SHIFT_IR:   shift_q[4:0] <= {tdi, shift_q[4:1]};
        CAPTURE_DR:
          case (instruction_q)
            SelectIdcode: shift_q[31:0] <= Idcode;
            SelectDtmcs:  shift_q[31:0] <= Dtmcs;
            SelectDmi:    shift_q <= {request.address, read_data, 2'b00};
            default:      shift_q[0] <= 1'b0;
          endcase
        SHIFT_DR:
          case (instruction_q)
            SelectIdcode, SelectDtmcs: shift_q[31:0] <= {tdi, shift_q[31:1]};
            SelectDmi:                 shift_q <= {tdi, shift_q[40:1]};
            default:                   shift_q[0] <= tdi;
          endcase
        default: ;
      endcase
    end

    if (tck_falls) begin
      tdo <= shift_q[0];
      if (state_q == RESET)     instruction_q <= SelectIdcode;
      if (state_q == UPDATE_IR) instruction_q <= shift_q[4:0];
      if (state_q == UPDATE_DR && instruction_q == SelectDmi && shift_q[1] != shift_q[0])
        request <= '{read: shift_q[0], write: shift_q[1], address: shift_q[40:34], data: shift_q[33:2]};
    end

    if (rst) {state_q, instruction_q, shift_q[0], tdo, request.read, request.write} <= {RESET, SelectIdcode, 4'd0};
  end
endmodule
