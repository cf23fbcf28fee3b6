// The numbers and layouts of the RISC-V debug specification, version 0.13, that Flynn uses.
package debug_pkg;
  // One access to a register of the debug module. It takes one cycle and cannot fail.
  typedef struct packed {
    logic        read;
    logic        write;
    logic [6:0]  address;
    logic [31:0] data;
  } dmi_request_t;

  typedef enum logic [6:0] {
    DM_DATA0 = 7'h04, DM_DATA1 = 7'h05, DM_CONTROL = 7'h10, DM_STATUS = 7'h11, DM_ABSTRACTCS = 7'h16,
    DM_COMMAND = 7'h17, DM_ABSTRACTAUTO = 7'h18, DM_PROGBUF0 = 7'h20, DM_PROGBUF1 = 7'h21, DM_HALTSUM0 = 7'h40
  } dm_register_e;

  typedef struct packed {
    logic       haltreq, resumereq, hartreset, ackhavereset, reserved, hasel;
    logic [9:0] hartsello, hartselhi;
    logic [3:0] unused;
    logic       ndmreset, dmactive;
  } dmcontrol_t;

  // The Access Register command.
  typedef struct packed {
    logic [7:0]  cmdtype;
    logic        reserved;
    logic [2:0]  aarsize;
    logic        aarpostincrement, postexec, transfer, write;
    logic [15:0] regno;
  } command_t;

  typedef enum logic [2:0] {
    NO_ERROR = 3'd0, BUSY = 3'd1, NOT_SUPPORTED = 3'd2, EXCEPTION = 3'd3, NOT_HALTED = 3'd4
  } command_error_e;

  // Version 1, part 0xf177, and no manufacturer's code.
  localparam logic [31:0] Idcode = 32'h1f17_7001;
endpackage
