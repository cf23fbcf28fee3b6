// The place for a user's own instructions: a file of this name in the folder RTL= takes this one's place.
//
// They have the R format and the custom-0 opcode, and run in the ALUs in one cycle, with forwarding.
package custom_pkg;
  import system_pkg::word_t;

  localparam bit HasCustom = 1'b0;

  // verilator lint_off UNUSEDSIGNAL
  // Any other encoding traps as illegal.
  function automatic logic custom_exists(logic [6:0] funct7, logic [2:0] funct3);
    return 1'b0;
  endfunction

  function automatic word_t custom_result(logic [6:0] funct7, logic [2:0] funct3, word_t rs1, word_t rs2);
    return '0;
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
