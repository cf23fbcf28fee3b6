// The encodings of the RISC-V ISA that more than one stage needs: opcodes and immediates.
package isa_pkg;
  typedef logic [31:0] instruction_t;
  typedef logic [15:0] parcel_t;     // Half an instruction, or a whole compressed one.
  typedef logic [4:0]  reg_t;
  typedef logic [31:0] immediate_t;  // Signed.

  localparam reg_t Zero = 5'd0, Ra = 5'd1, Sp = 5'd2, T0 = 5'd5, A0 = 5'd10, A1 = 5'd11;

  typedef enum logic [6:0] {
    OPCODE_LOAD   = 7'b0000011, OPCODE_LOAD_FP  = 7'b0000111, OPCODE_MISC_MEM = 7'b0001111,
    OPCODE_OP_IMM = 7'b0010011, OPCODE_AUIPC    = 7'b0010111, OPCODE_OP_IMM_W = 7'b0011011,
    OPCODE_STORE  = 7'b0100011, OPCODE_STORE_FP = 7'b0100111, OPCODE_AMO      = 7'b0101111,
    OPCODE_OP     = 7'b0110011, OPCODE_LUI      = 7'b0110111, OPCODE_OP_W     = 7'b0111011,
    OPCODE_MADD   = 7'b1000011, OPCODE_MSUB     = 7'b1000111, OPCODE_NMSUB    = 7'b1001011,
    OPCODE_NMADD  = 7'b1001111, OPCODE_OP_FP    = 7'b1010011, OPCODE_OP_V     = 7'b1010111,
    OPCODE_BRANCH = 7'b1100011, OPCODE_JALR     = 7'b1100111, OPCODE_JAL      = 7'b1101111,
    OPCODE_SYSTEM = 7'b1110011, OPCODE_CUSTOM   = 7'b0001011
  } opcode_e;

  function automatic logic is_compressed(parcel_t first);
    return first[1:0] != 2'b11;
  endfunction

  function automatic logic [63:0] sign_extend(immediate_t value);
    return {{32{value[31]}}, value};
  endfunction

  function automatic immediate_t i_immediate(instruction_t i);
    return {{20{i[31]}}, i[31:20]};
  endfunction

  function automatic immediate_t s_immediate(instruction_t i);
    return {{20{i[31]}}, i[31:25], i[11:7]};
  endfunction

  function automatic immediate_t branch_offset(instruction_t i);
    return {{20{i[31]}}, i[7], i[30:25], i[11:8], 1'b0};
  endfunction

  function automatic immediate_t jump_offset(instruction_t i);
    return {{12{i[31]}}, i[19:12], i[20], i[30:21], 1'b0};
  endfunction

  function automatic immediate_t compressed_branch_offset(parcel_t c);
    return {{24{c[12]}}, c[6:5], c[2], c[11:10], c[4:3], 1'b0};
  endfunction

  function automatic immediate_t compressed_jump_offset(parcel_t c);
    return {{21{c[12]}}, c[8], c[10:9], c[6], c[7], c[2], c[11], c[5:3], 1'b0};
  endfunction
endpackage
