// The place for a user's own instructions: R-type ones with the custom-0 opcode. This one has none.
//
// To add some, put a module of this name and these ports in a folder, and build with RTL=folder.
// Timing: the instruction is in MEM and can no longer be cancelled. `valid` holds until `done`, which
// may come in the same cycle or any later one. With `done`, `result` goes to rd if `legal`, and
// otherwise the instruction traps.
module custom_unit (
  // verilator lint_off UNUSEDSIGNAL
  input  logic        clk,
  input  logic        rst,
  input  logic        valid,
  input  logic [31:0] instruction,
  input  logic [63:0] rs1,
  input  logic [63:0] rs2,
  // verilator lint_on UNUSEDSIGNAL
  output logic        done,
  output logic        legal,
  output logic [63:0] result
);
  assign done   = 1'b1;
  assign legal  = 1'b0;
  assign result = '0;
endmodule
