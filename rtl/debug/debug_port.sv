// JTAG pins, transport and debug module, behind a clock gate that opens only while the debugger acts.
//
// Timing: the pins are sampled with the system's clock, and may be asynchronous to it. `tdo` follows a
// falling edge of `tck` within four cycles, so `tck` may run at up to an eighth of `clk`.
module debug_port
  import config_pkg::*;
  import system_pkg::*;
  import debug_pkg::*;
(
  input  logic             clk,
  input  logic             rst,
  input  logic             clock_gating,
  input  logic [Tiles-1:0] harts_enabled,
  input  logic             start_halted,

  input  logic             tck,
  input  logic             tms,
  input  logic             tdi,
  output logic             tdo,

  output logic             system_reset,
  output debug_control_t   control [Tiles],
  input  debug_status_t    status  [Tiles]
);
  typedef struct packed {logic tck, tms, tdi;} pins_t;

  pins_t        metastable_q, pins_q;
  logic         old_tck_q, debug_clk, busy;
  dmi_request_t request;
  logic [31:0]  read_data;

  always_ff @(posedge clk) {old_tck_q, pins_q, metastable_q} <= {pins_q.tck, metastable_q, tck, tms, tdi};

  clock_gate gate (.clk, .gated(debug_clk), .enable(pins_q.tck != old_tck_q || busy || rst || !clock_gating));

  jtag_transport transport (
    .clk(debug_clk), .rst, .tck_rises(pins_q.tck && !old_tck_q), .tck_falls(!pins_q.tck && old_tck_q),
    .tms(pins_q.tms), .tdi(pins_q.tdi), .tdo, .request, .read_data
  );

  debug_module debug_module (
    .clk(debug_clk), .rst, .harts_enabled, .start_halted, .busy, .request, .read_data, .system_reset, .control, .status
  );
endmodule
