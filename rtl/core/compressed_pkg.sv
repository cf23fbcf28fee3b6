// Expands each compressed instruction into the 32-bit one that it stands for.
package compressed_pkg;
  import isa_pkg::*;

  localparam instruction_t Illegal = '0, Ebreak = 32'h0010_0073;

  function automatic instruction_t r_type(opcode_e opcode, logic [6:0] funct7, logic [2:0] funct3, reg_t rd, rs1, rs2);
    return {funct7, rs2, rs1, funct3, rd, opcode};
  endfunction

  function automatic instruction_t i_type(opcode_e opcode, logic [2:0] funct3, reg_t rd, rs1, logic [11:0] immediate);
    return {immediate, rs1, funct3, rd, opcode};
  endfunction

  function automatic instruction_t s_type(opcode_e opcode, logic [2:0] funct3, reg_t rs1, rs2, logic [11:0] offset);
    return {offset[11:5], rs2, rs1, funct3, offset[4:0], opcode};
  endfunction

  function automatic instruction_t b_type(logic [2:0] funct3, reg_t rs1, immediate_t offset);
    return {offset[12], offset[10:5], Zero, rs1, funct3, offset[4:1], offset[11], OPCODE_BRANCH};
  endfunction

  function automatic instruction_t j_type(immediate_t offset);
    return {offset[20], offset[10:1], offset[11], offset[19:12], Zero, OPCODE_JAL};
  endfunction

  // Quadrant 0: loads and stores on x8 to x15.
  function automatic instruction_t expand_quadrant_0(parcel_t c);
    reg_t        data = {2'b01, c[4:2]}, base = {2'b01, c[9:7]};
    logic [11:0] word_offset = {5'd0, c[5], c[12:10], c[6], 2'd0}, double_offset = {4'd0, c[6:5], c[12:10], 3'd0};
    logic [11:0] frame_offset = {2'd0, c[10:7], c[12:11], c[5], c[6], 2'd0};
    case (c[15:13])
      3'd0:    return frame_offset == '0 ? Illegal : i_type(OPCODE_OP_IMM, 3'd0, data, Sp, frame_offset);  // c.addi4spn
      3'd1:    return i_type(OPCODE_LOAD_FP, 3'd3, data, base, double_offset);                             // c.fld
      3'd2:    return i_type(OPCODE_LOAD, 3'd2, data, base, word_offset);                                  // c.lw
      3'd3:    return i_type(OPCODE_LOAD, 3'd3, data, base, double_offset);                                // c.ld
      3'd5:    return s_type(OPCODE_STORE_FP, 3'd3, base, data, double_offset);                            // c.fsd
      3'd6:    return s_type(OPCODE_STORE, 3'd2, base, data, word_offset);                                 // c.sw
      3'd7:    return s_type(OPCODE_STORE, 3'd3, base, data, double_offset);                               // c.sd
      default: return Illegal;
    endcase
  endfunction

  // Quadrant 1, funct3 = 4: arithmetic on x8 to x15.
  function automatic instruction_t expand_arithmetic(parcel_t c);
    reg_t rd = {2'b01, c[9:7]}, rs2 = {2'b01, c[4:2]};
    casez ({c[11:10], c[12], c[6:5]})
      5'b0?_?_??: return i_type(OPCODE_OP_IMM, 3'd5, rd, rd, {1'b0, c[10], 4'd0, c[12], c[6:2]});  // c.srli, c.srai
      5'b10_?_??: return i_type(OPCODE_OP_IMM, 3'd7, rd, rd, {{7{c[12]}}, c[6:2]});                // c.andi
      5'b11_0_00: return r_type(OPCODE_OP, 7'h20, 3'd0, rd, rd, rs2);                              // c.sub
      5'b11_0_01: return r_type(OPCODE_OP, 7'h00, 3'd4, rd, rd, rs2);                              // c.xor
      5'b11_0_1?: return r_type(OPCODE_OP, 7'h00, {2'b11, c[5]}, rd, rd, rs2);                     // c.or, c.and
      5'b11_1_0?: return r_type(OPCODE_OP_W, {1'b0, !c[5], 5'd0}, 3'd0, rd, rd, rs2);              // c.subw, c.addw
      default:    return Illegal;
    endcase
  endfunction

  // Quadrant 1: constants, arithmetic, jumps and branches.
  function automatic instruction_t expand_quadrant_1(parcel_t c);
    reg_t        rd = c[11:7];
    logic [11:0] immediate = {{7{c[12]}}, c[6:2]};
    case (c[15:13])
      3'd0: return i_type(OPCODE_OP_IMM, 3'd0, rd, rd, immediate);                            // c.addi
      3'd1: return rd == Zero ? Illegal : i_type(OPCODE_OP_IMM_W, 3'd0, rd, rd, immediate);   // c.addiw
      3'd2: return i_type(OPCODE_OP_IMM, 3'd0, rd, Zero, immediate);                          // c.li
      3'd3:
        if (immediate == '0) return Illegal;
        else if (rd != Sp)   return {{8{c[12]}}, immediate, rd, OPCODE_LUI};                  // c.lui, then c.addi16sp
        else                 return i_type(OPCODE_OP_IMM, 3'd0, Sp, Sp, {{3{c[12]}}, c[4:3], c[5], c[2], c[6], 4'd0});
      3'd4: return expand_arithmetic(c);
      3'd5: return j_type(compressed_jump_offset(c));                                         // c.j
      default: return b_type({2'd0, c[13]}, {2'b01, c[9:7]}, compressed_branch_offset(c));    // c.beqz, c.bnez
    endcase
  endfunction

  // Quadrant 2: the stack, moves and indirect jumps.
  function automatic instruction_t expand_quadrant_2(parcel_t c);
    reg_t        rd = c[11:7], rs2 = c[6:2];
    logic [11:0] load_offset = {3'd0, c[4:2], c[12], c[6:5], 3'd0}, store_offset = {3'd0, c[9:7], c[12:10], 3'd0};
    case (c[15:13])
      3'd0: return i_type(OPCODE_OP_IMM, 3'd1, rd, rd, {6'd0, c[12], c[6:2]});                      // c.slli
      3'd1: return i_type(OPCODE_LOAD_FP, 3'd3, rd, Sp, load_offset);                               // c.fldsp
      3'd2: return rd == Zero ? Illegal : i_type(OPCODE_LOAD, 3'd2, rd, Sp, {4'd0, c[3:2], c[12], c[6:4], 2'd0});
      3'd3: return rd == Zero ? Illegal : i_type(OPCODE_LOAD, 3'd3, rd, Sp, load_offset);           // c.lwsp, c.ldsp
      3'd4:
        if (rs2 != Zero)     return r_type(OPCODE_OP, 7'd0, 3'd0, rd, c[12] ? rd : Zero, rs2);      // c.add, c.mv
        else if (rd != Zero) return i_type(OPCODE_JALR, 3'd0, c[12] ? Ra : Zero, rd, '0);           // c.jalr, c.jr
        else                 return c[12] ? Ebreak : Illegal;
      3'd5: return s_type(OPCODE_STORE_FP, 3'd3, Sp, rs2, store_offset);                            // c.fsdsp
      3'd6: return s_type(OPCODE_STORE, 3'd2, Sp, rs2, {4'd0, c[8:7], c[12:9], 2'd0});              // c.swsp
      default: return s_type(OPCODE_STORE, 3'd3, Sp, rs2, store_offset);                            // c.sdsp
    endcase
  endfunction

  function automatic instruction_t expand(parcel_t c);
    /*verilator no_inline_task*/
    case (c[1:0])
      2'd0:    return expand_quadrant_0(c);
      2'd1:    return expand_quadrant_1(c);
      default: return expand_quadrant_2(c);
    endcase
  endfunction
endpackage
