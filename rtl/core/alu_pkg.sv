// Integer arithmetic: the base ISA, Zba, Zbb, Zbs and Zicond, and the shaping of loaded words.
package alu_pkg;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;

  function automatic word_t rotate_right(word_t value, logic [5:0] distance);
    return value >> distance | value << (6'd0 - distance);
  endfunction

  function automatic logic less_than(word_t a, word_t b, logic is_signed);
    return {a[63] ^ is_signed, a[62:0]} < {b[63] ^ is_signed, b[62:0]};
  endfunction

  function automatic word_t add(alu_op_e op, word_t a, word_t b);
    logic subtract = op == ALU_SUB;
    return (a << op[1:0]) + (b ^ {64{subtract}}) + 64'(subtract);  // The op's low bits are its scale.
  endfunction

  // One rotator serves every shift: a mask then replaces the bits that wrapped around.
  function automatic word_t shift(alu_op_e op, logic word, word_t a, logic [5:0] b);
    logic [5:0] distance = {b[5] && !word, b[4:0]};
    logic       left = op == ALU_SLL || op == ALU_ROL;
    word_t      source = word ? {2{a[31:0]}} : a;
    word_t      rotated = rotate_right(source, left ? 6'd0 - distance : distance);
    word_t      kept;
    case (op)
      ALU_SLL:          kept = {64{1'b1}} << distance;
      ALU_SRL, ALU_SRA: kept = {64{1'b1}} >> {word || distance[5], distance[4:0]};
      ALU_BEXT:         kept = 64'd1;
      default:          kept = '1;
    endcase
    return rotated & kept | {64{op == ALU_SRA && source[63]}} & ~kept;
  endfunction

  function automatic word_t reverse_bytes(word_t a);
    return {a[7:0], a[15:8], a[23:16], a[31:24], a[39:32], a[47:40], a[55:48], a[63:56]};
  endfunction

  function automatic word_t reverse_bits(word_t a);
    word_t r = reverse_bytes(a);
    r = (r & {8{8'h0f}}) << 4 | (r & {8{8'hf0}}) >> 4;
    r = (r & {8{8'h33}}) << 2 | (r & {8{8'hcc}}) >> 2;
    return (r & {8{8'h55}}) << 1 | (r & {8{8'haa}}) >> 1;
  endfunction

  // A binary search, from the top.
  function automatic logic [6:0] leading_zeros(word_t a);
    logic [31:0] half    = a[63:32] != '0 ? a[63:32] : a[31:0];
    logic [15:0] quarter = half[31:16] != '0 ? half[31:16] : half[15:0];
    logic [7:0]  eighth  = quarter[15:8] != '0 ? quarter[15:8] : quarter[7:0];
    logic [3:0]  nibble  = eighth[7:4] != '0 ? eighth[7:4] : eighth[3:0];
    if (nibble == '0) return 7'd64;
    return {1'b0, a[63:32] == '0, half[31:16] == '0, quarter[15:8] == '0, eighth[7:4] == '0, nibble[3:2] == '0,
            nibble[3:2] != '0 ? !nibble[3] : !nibble[1]};
  endfunction

  // The operations that compilers emit least, apart so that simulating the others stays cheap.
  function automatic word_t rare_operation(alu_op_e op, logic word, word_t a);
    /*verilator no_inline_task*/
    word_t scanned, result;
    case (op)
      ALU_CLZ, ALU_CTZ: begin
        scanned = op == ALU_CTZ ? reverse_bits(a) : word ? a << 32 : a;
        scanned[31] |= word;
        result = 64'(leading_zeros(scanned));
      end
      ALU_CPOP:   result = {57'd0, 7'($countones(word ? 32'd0 : a[63:32])) + 7'($countones(a[31:0]))};
      ALU_SEXT_B: result = {{56{a[7]}}, a[7:0]};
      ALU_SEXT_H: result = {{48{a[15]}}, a[15:0]};
      ALU_ZEXT_H: result = 64'(a[15:0]);
      ALU_REV8:   result = reverse_bytes(a);
      default:    for (int i = 0; i < 8; i++) result[8*i+:8] = {8{a[8*i+:8] != '0}};  // orc.b
    endcase
    return result;
  endfunction

  function automatic word_t alu(alu_op_e op, logic word, logic unsigned_word, word_t whole_a, word_t b);
    /*verilator no_inline_task*/
    word_t a = unsigned_word ? 64'(whole_a[31:0]) : whole_a;
    word_t result;
    logic  less;
    if (op <= ALU_SUB) result = add(op, a, b);
    else if (op <= ALU_XNOR) begin
      result = op >= ALU_ANDN ? ~b : b;
      result = op inside {ALU_AND, ALU_ANDN} ? a & result : op inside {ALU_OR, ALU_ORN} ? a | result : a ^ result;
    end else if (op <= ALU_BEXT) result = shift(op, word, a, b[5:0]);
    else if (op <= ALU_MAXU) begin
      less   = less_than(a, b, op inside {ALU_SLT, ALU_MIN, ALU_MAX});
      result = op <= ALU_SLTU ? 64'(less) : less == (op <= ALU_MINU) ? a : b;
    end else if (op <= ALU_BINV) begin
      result = 64'd1 << b[5:0];
      result = op == ALU_BCLR ? a & ~result : op == ALU_BSET ? a | result : a ^ result;
    end else if (op <= ALU_CZERO_NEZ) result = (b == '0) == (op == ALU_CZERO_EQZ) ? '0 : a;
    else result = rare_operation(op, word, whole_a);
    return word ? sign_extend(result[31:0]) : result;
  endfunction

  function automatic logic branch_taken(logic [2:0] funct3, word_t a, word_t b);
    return funct3[0] ^ (funct3[2] ? less_than(a, b, !funct3[1]) : a == b);
  endfunction

  // Moves a load's bytes to the bottom of the register, and extends or NaN-boxes them.
  function automatic word_t loaded_value(load_tag_t tag, word_t memory_word);
    word_t v = rotate_right(memory_word, {tag.offset, 3'd0});
    case (tag.funct3[1:0])
      2'd0:    return {{56{v[7] && !tag.funct3[2]}}, v[7:0]};
      2'd1:    return {{48{v[15] && !tag.funct3[2]}}, v[15:0]};
      2'd2:    return {{32{(v[31] && !tag.funct3[2]) || tag.to_fp}}, v[31:0]};
      default: return v;
    endcase
  endfunction
endpackage
