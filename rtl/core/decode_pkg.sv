// The instruction decoder, as tables to lay beside the ISA manual's opcode map.
//
// The FPU and the vector unit decode their own instructions; here they only declare their scalar
// registers. Anything illegal becomes a system instruction that traps.
package decode_pkg;
  import system_pkg::*;
  import isa_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
  import fpu_pkg::*;

  function automatic alu_op_e base_op(logic [2:0] funct3);
    case (funct3)
      3'd0:    return ALU_ADD;
      3'd1:    return ALU_SLL;
      3'd2:    return ALU_SLT;
      3'd3:    return ALU_SLTU;
      3'd4:    return ALU_XOR;
      3'd5:    return ALU_SRL;
      3'd6:    return ALU_OR;
      default: return ALU_AND;
    endcase
  endfunction

  // OP, and those of its operations that have immediate or 32-bit forms.
  function automatic alu_op_e register_op(logic [6:0] funct7, logic [2:0] funct3);
    /*verilator no_inline_task*/
    if (funct7 == '0) return base_op(funct3);
    case ({funct7, funct3})
      {7'h20, 3'd0}: return ALU_SUB;
      {7'h20, 3'd4}: return ALU_XNOR;
      {7'h20, 3'd5}: return ALU_SRA;
      {7'h20, 3'd6}: return ALU_ORN;
      {7'h20, 3'd7}: return ALU_ANDN;
      {7'h10, 3'd2}: return ALU_SH1ADD;
      {7'h10, 3'd4}: return ALU_SH2ADD;
      {7'h10, 3'd6}: return ALU_SH3ADD;
      {7'h05, 3'd4}: return ALU_MIN;
      {7'h05, 3'd5}: return ALU_MINU;
      {7'h05, 3'd6}: return ALU_MAX;
      {7'h05, 3'd7}: return ALU_MAXU;
      {7'h30, 3'd1}: return ALU_ROL;
      {7'h30, 3'd5}: return ALU_ROR;
      {7'h24, 3'd1}: return ALU_BCLR;
      {7'h24, 3'd5}: return ALU_BEXT;
      {7'h34, 3'd1}: return ALU_BINV;
      {7'h14, 3'd1}: return ALU_BSET;
      {7'h07, 3'd5}: return ALU_CZERO_EQZ;
      {7'h07, 3'd7}: return ALU_CZERO_NEZ;
      default:       return ALU_NONE;
    endcase
  endfunction

  function automatic alu_op_e immediate_op(instruction_t i);
    alu_op_e shift;
    if (i[13:12] != 2'b01) return base_op(i[14:12]);
    case ({i[31:20], i[14]})
      {12'h600, 1'b0}: return ALU_CLZ;
      {12'h601, 1'b0}: return ALU_CTZ;
      {12'h602, 1'b0}: return ALU_CPOP;
      {12'h604, 1'b0}: return ALU_SEXT_B;
      {12'h605, 1'b0}: return ALU_SEXT_H;
      {12'h287, 1'b1}: return ALU_ORC_B;
      {12'h6b8, 1'b1}: return ALU_REV8;
      default:         shift = register_op({i[31:26], 1'b0}, i[14:12]);
    endcase
    return shift == ALU_ROL ? ALU_NONE : shift;
  endfunction

  // OP, OP-IMM and their 32-bit forms: bit 5 of the opcode tells register from immediate, and bit 3
  // marks a 32-bit form.
  function automatic control_t decode_arithmetic(instruction_t i);
    control_t c = '0;
    c.rd             = i[11:7];
    c.rs1            = i[19:15];
    c.rs2            = i[5] ? i[24:20] : Zero;
    c.b_is_immediate = !i[5];
    c.word           = i[3];
    c.alu_op         = i[5] ? register_op(i[31:25], i[14:12]) : immediate_op(i);
    if (i[5] && i[31:25] == 7'h01) begin
      c.kind   = i[14] ? KIND_DIVIDE : KIND_MULTIPLY;
      c.alu_op = i[3] && i[14:12] inside {3'd1, 3'd2, 3'd3} ? ALU_NONE : ALU_ADD;
    end else if (i[3]) begin
      if (i[5] && i[31:20] == 12'h080 && i[14:12] == 3'd4)      c.alu_op = ALU_ZEXT_H;
      else if (i[5] && i[31:25] == 7'h04 && i[14:12] == 3'd0)   {c.alu_op, c.unsigned_word} = {ALU_ADD, 1'b1};
      else if (!i[5] && i[31:26] == 6'h02 && i[14:12] == 3'd1)  {c.alu_op, c.unsigned_word} = {ALU_SLL, 1'b1};
      else case (c.alu_op)
        ALU_SH1ADD, ALU_SH2ADD, ALU_SH3ADD:           c.unsigned_word = 1'b1;
        ALU_SLL, ALU_SRL, ALU_SRA, ALU_ROL, ALU_ROR:  if (i[25]) c.alu_op = ALU_NONE;
        ALU_ADD, ALU_SUB, ALU_CLZ, ALU_CTZ, ALU_CPOP: ;
        default:                                      c.alu_op = ALU_NONE;
      endcase
      c.word = !c.unsigned_word;
    end
    return c;
  endfunction

  // MEM_LOAD stands for no atomic.
  function automatic memory_op_e atomic_op(instruction_t i);
    case (i[31:27])
      5'h00:   return MEM_ADD;
      5'h01:   return MEM_SWAP;
      5'h02:   return i[24:20] == Zero ? MEM_LR : MEM_LOAD;
      5'h03:   return MEM_SC;
      5'h04:   return MEM_XOR;
      5'h08:   return MEM_OR;
      5'h0c:   return MEM_AND;
      5'h10:   return MEM_MIN;
      5'h14:   return MEM_MAX;
      5'h18:   return MEM_MINU;
      5'h1c:   return MEM_MAXU;
      default: return MEM_LOAD;
    endcase
  endfunction

  function automatic system_op_e privileged_op(instruction_t i, decode_mode_t mode);
    logic machine = mode.privilege == MACHINE, supervisor = mode.privilege == SUPERVISOR;
    if (i[11:7] != Zero) return SYSTEM_ILLEGAL;
    if (i[31:25] == 7'h09) return machine || (supervisor && !mode.tvm) ? SYSTEM_SFENCE : SYSTEM_ILLEGAL;
    case (i[31:15])
      {12'h000, Zero}: return SYSTEM_ECALL;
      {12'h001, Zero}: return SYSTEM_EBREAK;
      {12'h102, Zero}: return machine || (supervisor && !mode.tsr) ? SYSTEM_SRET : SYSTEM_ILLEGAL;
      {12'h105, Zero}: return machine || (supervisor && !mode.tw) ? SYSTEM_WFI : SYSTEM_ILLEGAL;
      {12'h302, Zero}: return machine ? SYSTEM_MRET : SYSTEM_ILLEGAL;
      default:         return SYSTEM_ILLEGAL;
    endcase
  endfunction

  function automatic control_t system_control(system_op_e op);
    control_t c = '0;
    c.kind       = KIND_SYSTEM;
    c.needs.unit = 1'b1;
    c.system_op  = op;
    return c;
  endfunction

  function automatic control_t decode_vector_arithmetic(instruction_t i);
    control_t c = '0;
    logic     scalar_result = i[31:26] == 6'b010000;
    c.kind = KIND_VECTOR;
    case (i[14:12])
      3'd1:       c.writes_f = scalar_result;             // OPFVV: vfmv.f.s
      3'd2:       c.rd = scalar_result ? i[11:7] : Zero;  // OPMVV: vmv.x.s, vcpop.m, vfirst.m
      3'd4, 3'd6: c.rs1 = i[19:15];                       // OPIVX, OPMVX
      3'd5:       c.reads_f = 3'b001;                     // OPFVF
      3'd7: begin                                         // vsetvli, vsetvl, vsetivli
        c.rd  = i[11:7];
        c.rs1 = i[31:30] == 2'b11 ? Zero : i[19:15];
        c.rs2 = i[31:30] == 2'b10 ? i[24:20] : Zero;
      end
      default: ;
    endcase
    return c;
  endfunction

  function automatic control_t decode(instruction_t i, decode_mode_t mode);
    /*verilator no_inline_task*/
    reg_t        rd = i[11:7], rs1 = i[19:15], rs2 = i[24:20];
    logic [2:0]  funct3 = i[14:12];
    logic        legal = 1'b1;
    control_t    c = '0;
    fp_decoded_t fp;
    case (i[6:0])
      OPCODE_OP, OPCODE_OP_IMM, OPCODE_OP_W, OPCODE_OP_IMM_W: begin
        c     = decode_arithmetic(i);
        legal = c.alu_op != ALU_NONE;
        if (rd == Zero && i[6:0] == OPCODE_OP_IMM) begin  // Hints.
          if (funct3 == 3'd2 && i[31:22] == '0) {c.kind, c.system_op} = {KIND_SYSTEM, SYSTEM_MARKER};
          if (funct3 == 3'd6 && rs2 == 5'd1) {c.kind, c.memory_op} = {KIND_MEMORY, MEM_PREFETCH_READ};
          if (funct3 == 3'd6 && rs2 == 5'd3) {c.kind, c.memory_op} = {KIND_MEMORY, MEM_PREFETCH_WRITE};
        end
      end
      OPCODE_LOAD: begin
        {c.kind, c.memory_op, c.rd, c.rs1} = {KIND_MEMORY, MEM_LOAD, rd, rs1};
        legal = funct3 != 3'd7;
      end
      OPCODE_STORE: begin
        {c.kind, c.memory_op, c.rs1, c.rs2} = {KIND_MEMORY, MEM_STORE, rs1, rs2};
        legal = !funct3[2];
      end
      OPCODE_BRANCH: begin
        {c.kind, c.rs1, c.rs2} = {KIND_BRANCH, rs1, rs2};
        legal = funct3[2:1] != 2'b01;
      end
      OPCODE_LUI, OPCODE_AUIPC: {c.rd, c.b_is_immediate, c.a_is_pc} = {rd, 1'b1, !i[5]};
      OPCODE_JAL: {c.kind, c.rd} = {KIND_JAL, rd};
      OPCODE_JALR: begin
        {c.kind, c.rd, c.rs1} = {KIND_JALR, rd, rs1};
        legal = funct3 == 3'd0;
      end
      OPCODE_LOAD_FP, OPCODE_STORE_FP: begin  // Vector accesses have the other widths.
        c.rs1 = rs1;
        if (funct3[2:1] == 2'b01) begin
          {c.kind, c.memory_op, c.reads_f[1], c.writes_f} = {KIND_MEMORY, i[5] ? MEM_STORE : MEM_LOAD, i[5], !i[5]};
          legal = mode.fp_enabled;
        end else begin
          {c.kind, c.rs2} = {KIND_VECTOR, i[27:26] == 2'b10 ? rs2 : Zero};
          legal = mode.vector_enabled && funct3 != 3'd1 && funct3 != 3'd4;
        end
      end
      OPCODE_OP_FP, OPCODE_MADD, OPCODE_MSUB, OPCODE_NMSUB, OPCODE_NMADD: begin
        fp = decode_fp(i, mode.frm);
        {c.kind, c.rd, c.rs1}   = {KIND_FPU, fp.writes_x ? rd : Zero, fp.reads_x ? rs1 : Zero};
        {c.writes_f, c.reads_f} = {!fp.writes_x, fp.reads_rs3, fp.reads_rs2, !fp.reads_x};
        legal = mode.fp_enabled && fp.legal;
      end
      OPCODE_OP_V: begin
        c     = decode_vector_arithmetic(i);
        legal = mode.vector_enabled;
      end
      OPCODE_AMO: begin
        {c.kind, c.memory_op, c.rd, c.rs1, c.rs2} = {KIND_MEMORY, atomic_op(i), rd, rs1, rs2};
        legal = funct3[2:1] == 2'b01 && c.memory_op != MEM_LOAD;
      end
      OPCODE_CUSTOM: {c.kind, c.rd, c.rs1, c.rs2} = {KIND_CUSTOM, rd, rs1, rs2};
      OPCODE_MISC_MEM: begin  // A fence's other fields are reserved, and must be ignored.
        c     = system_control(funct3[0] ? SYSTEM_FENCE_I : SYSTEM_FENCE);
        legal = funct3[2:1] == 2'b00;
      end
      OPCODE_SYSTEM: begin
        c = system_control(funct3 == 3'd0 ? privileged_op(i, mode) : SYSTEM_CSR);
        if (funct3 != 3'd0) {c.rd, c.rs1} = {rd, funct3[2] ? Zero : rs1};
        legal = funct3 != 3'd4;
      end
      default: legal = 1'b0;
    endcase
    if (!legal) return system_control(SYSTEM_ILLEGAL);
    c.needs = '{unit: c.kind >= KIND_MEMORY, multiplier: c.kind == KIND_MULTIPLY,
                flow: c.kind != KIND_ALU && c.kind <= KIND_JALR};
    return c;
  endfunction

  function automatic immediate_t immediate_of(instruction_t i);
    case (i[6:0])
      OPCODE_STORE, OPCODE_STORE_FP: return s_immediate(i);
      OPCODE_BRANCH:                 return branch_offset(i);
      OPCODE_JAL:                    return jump_offset(i);
      OPCODE_LUI, OPCODE_AUIPC:      return {i[31:12], 12'd0};
      OPCODE_AMO:                    return '0;
      default:                       return i_immediate(i);
    endcase
  endfunction
endpackage
