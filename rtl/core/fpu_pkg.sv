// Decodes the computational instructions of the F and D extensions, and performs the quick ones.
package fpu_pkg;
  import system_pkg::word_t;
  import system_pkg::fp_flags_t;
  import fp_pkg::*;
  import fp_add_pkg::*;

  typedef enum logic [1:0] {UNIT_QUICK, UNIT_ADDER, UNIT_FMA, UNIT_DIVIDER} fpu_unit_e;

  typedef enum logic [3:0] {
    FPU_FMA, FPU_ADD, FPU_MULTIPLY, FPU_DIVIDE, FPU_ROOT, FPU_FLOAT_TO_FLOAT, FPU_INT_TO_FLOAT, FPU_FLOAT_TO_INT,
    FPU_SIGN, FPU_MIN_MAX, FPU_COMPARE, FPU_CLASS, FPU_MOVE_TO_X, FPU_MOVE_FROM_X
  } fpu_operation_e;

  typedef struct packed {
    logic           legal;      // The rounding mode included.
    logic           reads_x;    // rs1 is an integer register.
    logic           reads_rs2;
    logic           reads_rs3;
    logic           writes_x;
    fpu_operation_e operation;
    logic           source_double;
    logic [2:0]     rounding;   // The instruction's own mode, or frm.
  } fp_decoded_t;

  // verilator lint_off UNUSEDSIGNAL
  // (Register numbers and the opcode's fixed bits are the core's business.)

  // `instruction` has the OP-FP opcode or one of the four fused multiply-add opcodes.
  function automatic fp_decoded_t decode_fp(logic [31:0] instruction, logic [2:0] frm);
    /*verilator no_inline_task*/
    logic [2:0]  funct3 = instruction[14:12];
    logic [4:0]  rs2    = instruction[24:20];
    fp_decoded_t d      = '0;
    logic        rounds;

    d.rounding = funct3 == 3'd7 ? frm : funct3;
    rounds     = d.rounding <= 3'd4;
    if (!instruction[4]) {d.operation, d.legal} = {FPU_FMA, rounds};
    else
      case (instruction[31:27])
        5'h00, 5'h01: {d.operation, d.legal} = {FPU_ADD,            rounds};
        5'h02:        {d.operation, d.legal} = {FPU_MULTIPLY,       rounds};
        5'h03:        {d.operation, d.legal} = {FPU_DIVIDE,         rounds};
        5'h04:        {d.operation, d.legal} = {FPU_SIGN,           funct3 <= 3'd2};
        5'h05:        {d.operation, d.legal} = {FPU_MIN_MAX,        funct3 <= 3'd1};
        5'h08:        {d.operation, d.legal} = {FPU_FLOAT_TO_FLOAT, rounds && rs2 == {4'd0, !instruction[25]}};
        5'h0b:        {d.operation, d.legal} = {FPU_ROOT,           rounds && rs2 == '0};
        5'h14:        {d.operation, d.legal} = {FPU_COMPARE,        funct3 <= 3'd2};
        5'h18:        {d.operation, d.legal} = {FPU_FLOAT_TO_INT,   rounds && rs2 <= 5'd3};
        5'h1a:        {d.operation, d.legal} = {FPU_INT_TO_FLOAT,   rounds && rs2 <= 5'd3};
        5'h1c:        {d.operation, d.legal} = {funct3[0] ? FPU_CLASS : FPU_MOVE_TO_X, funct3 <= 3'd1 && rs2 == '0};
        5'h1e:        {d.operation, d.legal} = {FPU_MOVE_FROM_X,    funct3 == '0 && rs2 == '0};
        default:      d.legal = 1'b0;
      endcase

    d.legal     &= !instruction[26];  // Half and quad precision.
    d.reads_x   = d.operation inside {FPU_INT_TO_FLOAT, FPU_MOVE_FROM_X};
    d.reads_rs2 = d.operation inside {FPU_FMA, FPU_ADD, FPU_MULTIPLY, FPU_DIVIDE, FPU_SIGN, FPU_MIN_MAX, FPU_COMPARE};
    d.reads_rs3 = d.operation == FPU_FMA;
    d.writes_x  = d.operation inside {FPU_FLOAT_TO_INT, FPU_COMPARE, FPU_CLASS, FPU_MOVE_TO_X};
    d.source_double = d.operation == FPU_FLOAT_TO_FLOAT ? rs2[0] : instruction[25];
    return d;
  endfunction

  // Apart from decode_fp() because `in_ready` needs it early in the cycle.
  function automatic fpu_unit_e unit_of(logic [31:0] instruction);
    if (!instruction[4]) return UNIT_FMA;
    if (instruction[29]) return UNIT_QUICK;
    if (!instruction[28]) return UNIT_ADDER;
    return instruction[27] ? UNIT_DIVIDER : instruction[31] ? UNIT_ADDER : UNIT_FMA;
  endfunction

  function automatic add_op_t adder_op(fp_decoded_t d, logic [31:0] instruction);
    add_op_t op;
    case (d.operation)
      FPU_FLOAT_TO_FLOAT: op.operation = FP_FLOAT_TO_FLOAT;
      FPU_INT_TO_FLOAT:   op.operation = FP_INT_TO_FLOAT;
      FPU_FLOAT_TO_INT:   op.operation = FP_FLOAT_TO_INT;
      default:            op.operation = FP_ADD;
    endcase
    op.negate_b       = instruction[27];
    op.source_double  = d.source_double;
    op.result_double  = instruction[25];
    op.integer_format = '{is_signed: !instruction[20], width: {1'b1, instruction[21]}};
    op.rounding       = rounding_e'(d.rounding);
    return op;
  endfunction

  function automatic fp_fma_pkg::fma_op_t fma_op(fp_decoded_t d, logic [31:0] instruction);
    return '{is_double: instruction[25], factors_double: instruction[25], has_addend: d.reads_rs3,
             negate_product: instruction[3], negate_addend: instruction[2], rounding: rounding_e'(d.rounding)};
  endfunction

  // A single that is not properly NaN-boxed reads as the canonical NaN.
  function automatic word_t unbox(word_t register, logic as_stored);
    return as_stored || register[63:32] == '1 ? register : {register[63:32], 32'h7fc0_0000};
  endfunction

  // The operations of UNIT_QUICK. `variant` is the low bits of funct3.
  function automatic word_t quick_result(fpu_operation_e operation, logic [1:0] variant, logic is_double, word_t a,
                                         word_t b, output fp_flags_t flags);
    /*verilator no_inline_task*/
    relation_t r    = compare(a, b, is_double);
    logic      sign = sign_of(b, is_double) ^ (variant[1] ? sign_of(a, is_double) : variant[0]);
    word_t     chosen;
    flags = '0;
    case (operation)
      FPU_SIGN: return with_sign(a, sign, is_double);
      FPU_MIN_MAX: begin
        if (r.signalling) flags = Invalid;
        chosen = min_max(a, b, r, variant[0], is_double);
        return is_double ? chosen : box(chosen[31:0]);
      end
      FPU_COMPARE: begin  // fle, flt, feq
        if (variant[1] ? r.signalling : r.unordered) flags = Invalid;
        return {63'd0, (r.less && !variant[1]) || (r.equal && !variant[0])};
      end
      FPU_CLASS:     return 64'(classify(a, is_double));
      FPU_MOVE_TO_X: return is_double ? a : 64'(signed'(a[31:0]));
      default:       return is_double ? a : box(a[31:0]);
    endcase
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
