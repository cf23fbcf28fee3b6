// The lanes' floating-point operations that need no adder: compares, signs, class and estimates.
package lane_float_pkg;
  import system_pkg::word_t;
  import system_pkg::fp_flags_t;
  import fp_pkg::*;
  import lane_pkg::*;

  // The V specification's tables for vfrec7 and vfrsqrt7, with entry 0 on the left. They
  // are locals because a function that Verilator does not inline cannot see a table outside it.
  function automatic logic [6:0] look_up(logic root, logic [6:0] index);
    /*verilator no_inline_task*/
    logic [127:0][6:0] reciprocals = '{
      127, 125, 123, 121, 119, 117, 116, 114, 112, 110, 109, 107, 105, 104, 102, 100,
       99,  97,  96,  94,  93,  91,  90,  88,  87,  85,  84,  83,  81,  80,  79,  77,
       76,  75,  74,  72,  71,  70,  69,  68,  66,  65,  64,  63,  62,  61,  60,  59,
       58,  57,  56,  55,  54,  53,  52,  51,  50,  49,  48,  47,  46,  45,  44,  43,
       42,  41,  40,  40,  39,  38,  37,  36,  35,  35,  34,  33,  32,  31,  31,  30,
       29,  28,  28,  27,  26,  25,  25,  24,  23,  23,  22,  21,  21,  20,  19,  19,
       18,  17,  17,  16,  15,  15,  14,  14,  13,  12,  12,  11,  11,  10,   9,   9,
        8,   8,   7,   7,   6,   5,   5,   4,   4,   3,   3,   2,   2,   1,   1,   0};
    logic [127:0][6:0] roots = '{
       52,  51,  50,  48,  47,  46,  44,  43,  42,  41,  40,  39,  38,  36,  35,  34,
       33,  32,  31,  30,  30,  29,  28,  27,  26,  25,  24,  23,  23,  22,  21,  20,
       19,  19,  18,  17,  16,  16,  15,  14,  14,  13,  12,  12,  11,  10,  10,   9,
        9,   8,   7,   7,   6,   6,   5,   4,   4,   3,   3,   2,   2,   1,   1,   0,
      127, 125, 123, 121, 119, 118, 116, 114, 113, 111, 109, 108, 106, 105, 103, 102,
      100,  99,  97,  96,  95,  93,  92,  91,  90,  88,  87,  86,  85,  84,  83,  82,
       80,  79,  78,  77,  76,  75,  74,  73,  72,  71,  70,  70,  69,  68,  67,  66,
       65,  64,  63,  63,  62,  61,  60,  59,  59,  58,  57,  56,  56,  55,  54,  53};
    logic [6:0] from_right = ~index;
    return root ? roots[from_right] : reciprocals[from_right];
  endfunction

  // Each function looks at some fields of the operation and of its operands.
  // verilator lint_off UNUSEDSIGNAL

  function automatic word_t estimate(lane_op_t op, word_t a, logic is_double, output fp_flags_t flags);
    /*verilator no_inline_task*/
    operand_t   x        = inspect(a, is_double);
    logic       root     = op.operation == LANE_FROOT_RECIPROCAL;
    logic [5:0] zeros    = word_pkg::leading_zeros(significand(a, is_double));
    word_t      normal   = significand(a, is_double) << zeros;
    exponent_t  exponent = x.exponent - 13'(zeros);
    logic [8:0] fraction = {look_up(root, root ? {exponent[0], normal[62:57]} : normal[62:56]), 2'd0};

    if (root) exponent = ((is_double ? 13'sd3068 : 13'sd380) - exponent) >>> 1;  // (3 * bias - 1 - exponent) / 2
    else      exponent = (is_double ? 13'sd2045 : 13'sd253) - exponent;          // 2 * bias - 1 - exponent
    if (exponent <= 0) begin
      fraction = {1'b1, fraction[8:1]} >> exponent[0];
      exponent = '0;
    end

    flags = '0;
    if (x.nan || (root && x.sign && !x.zero)) begin
      if (x.signalling || !x.nan) flags = Invalid;
      return canonical_nan(is_double);
    end
    if (x.infinite) return with_sign('0, x.sign, is_double);
    if (x.zero) begin
      flags = DivideByZero;
      return with_sign(infinity(is_double), x.sign, is_double);
    end
    if (!root && zeros > 6'd2) begin
      flags = Overflow | Inexact;
      return with_sign(overflowed(rounding_e'(op.rounding), x.sign, is_double), x.sign, is_double);
    end
    return is_double ? {x.sign, exponent[10:0], fraction, 43'd0} : box({x.sign, exponent[7:0], fraction, 14'd0});
  endfunction

  // One element. A compare's answer is `holds`.
  function automatic word_t compute_float(lane_op_t op, word_t a, word_t b, logic is_double, output logic holds,
                                          output fp_flags_t flags);
    /*verilator no_inline_task*/
    relation_t r    = compare(a, b, is_double);
    logic      sign = sign_of(b, is_double) ^ (op.operation == LANE_FSIGN_XOR ? sign_of(a, is_double) : op.negate);
    holds = ((r.less && op.operation != LANE_FEQUAL) || (r.equal && op.operation != LANE_FLESS)) ^ op.invert;
    flags = '0;
    case (op.operation)
      LANE_FRECIPROCAL, LANE_FROOT_RECIPROCAL: return estimate(op, a, is_double, flags);
      LANE_FSIGN, LANE_FSIGN_XOR:              return with_sign(a, sign, is_double);
      LANE_FCLASS:                             return 64'(classify(a, is_double));
      default: begin
        if (op.operation inside {LANE_FLESS, LANE_FLESS_EQUAL} ? r.unordered : r.signalling) flags = Invalid;
        return min_max(a, b, r, op.operation == LANE_FMAX, is_double);
      end
    endcase
  endfunction

  // A whole word: one double or two singles.
  function automatic word_t compute_floats(lane_op_t op, word_t a, word_t b, logic [1:0] active, output word_t marks,
                                           output fp_flags_t flags);
    /*verilator no_inline_task*/
    logic      holds;
    fp_flags_t raised;
    word_t     result = compute_float(op, a, b, op.width == WIDTH_64, holds, raised);
    marks = 64'(holds);
    flags = active[0] ? raised : '0;
    if (op.width != WIDTH_64) begin
      result[63:32] = 32'(compute_float(op, a >> 32, b >> 32, 1'b0, holds, raised));
      marks[32]     = holds;
      if (active[1]) flags |= raised;
    end
    return result;
  endfunction

  // What fp_adder must do for an element. Narrow floats reach it already widened.
  function automatic fp_add_pkg::add_op_t adder_op(lane_op_t op, logic is_double);
    return '{operation: fp_add_pkg::add_operation_e'(op.operation[1:0]), negate_b: op.negate, source_double: is_double,
             result_double: is_double && !op.narrowing, rounding: rounding_e'(op.rounding),
             integer_format: '{is_signed: op.a_signed,
                               width: {1'b1, is_double} - {1'b0, op.operation[0] ? op.narrowing : op.a_narrow[0]}}};
  endfunction

  function automatic fp_fma_pkg::fma_op_t fma_op(lane_op_t op, logic is_double);
    return '{is_double: is_double, factors_double: is_double && !op.b_narrow, has_addend: op.operation[0],
             negate_product: op.negate, negate_addend: op.invert, rounding: rounding_e'(op.rounding)};
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
