// The stages of the lanes' integer and fixed-point arithmetic.
package lane_integer_pkg;
  import system_pkg::word_t;
  import lane_pkg::*;
  import lane_simd_pkg::*;

  // Each stage looks at some fields of the operation.
  // verilator lint_off UNUSEDSIGNAL

  // ---- The add pipe ----

  // Shifts each element of `a` by its own amount, in steps of 32, 16, ... 1 bits. For a right
  // shift, `round_up` says what the dropped bits call for.
  function automatic word_t shift(lane_op_t op, word_t a, word_t amounts, output marks_t round_up);
    /*verilator no_inline_task*/
    marks_t lowest = all_marked(op.width);
    word_t  signs  = op.a_signed ? fill(negative(a, op.width), op.width) : '0;
    word_t  x      = a;
    word_t  lost   = '0;
    marks_t guard  = '0;
    for (int k = 5; k >= 0; k--) begin
      marks_t moving = k < 3 + int'(op.width) ? amounts >> k & lowest : '0;
      word_t  chosen = fill(moving, op.width);
      word_t  bottom = splat(~('1 << (1 << k)), op.width);              // The 2^k bits at each end
      word_t  top    = bottom >> (1 << k) | bottom << (64 - (1 << k));  // of every element.
      word_t  moved  = op.operation == LANE_SHIFT_LEFT ? x << (1 << k) & ~bottom : x >> (1 << k) & ~top | signs & top;
      lost  |= (guard | x & bottom & bottom >> 1) & chosen;
      guard = guard & ~moving | x >> ((1 << k) - 1) & moving;
      x     = x & ~chosen | moved & chosen;
    end
    round_up = rounds_up_fixed(op.rounding[1:0], x, guard, nonzero(lost, op.width));
    return x;
  endfunction

  // Stage 2. `marks` is what stage 3 needs beside the result: a compare's answer, the elements to
  // round up, or those that have saturated.
  function automatic word_t compute(lane_op_t op, word_t a, word_t b, elements_t mask, output marks_t marks);
    /*verilator no_inline_task*/
    marks_t lowest = all_marked(op.width);
    marks_t given  = op.use_mask ? to_marks(mask, op.width) : '0;
    word_t  addend = op.negate ? ~b : b;
    word_t  invert = {64{op.invert}};
    word_t  sum, carries, limit;
    marks_t beyond;  // The bit that the exact sum has above the element: its carry, borrow or sign.

    marks = '0;
    case (op.operation)
      LANE_AND:    return (a & addend) ^ invert;
      LANE_OR:     return (a | addend) ^ invert;
      LANE_XOR:    return (a ^ addend) ^ invert;
      LANE_MERGE:  return op.use_mask ? choose(given, b, a, op.width) : b;
      LANE_EXTEND: return a;
      LANE_SHIFT_LEFT, LANE_SHIFT_RIGHT, LANE_CLIP: return shift(op, a, b, marks);
      default: ;
    endcase

    sum = add(a, addend, op.negate ? given ^ lowest : given, op.width);
    if (op.operation == LANE_ADD) return sum;
    carries = a & addend | (a ^ addend) & ~sum;
    beyond  = negative(carries ^ (op.a_signed ? a ^ addend : {64{op.negate}}), op.width);
    case (op.operation)
      LANE_ADD_SATURATE: begin
        marks = op.a_signed ? beyond ^ negative(sum, op.width) : beyond;
        limit = op.a_signed ? ~sign_bits(op.width) ^ fill(beyond, op.width) : {64{!op.negate}};
        return choose(marks, limit, sum, op.width);
      end
      LANE_AVERAGE: begin
        marks = rounds_up_fixed(op.rounding[1:0], sum >> 1, sum & lowest, '0);
        return sum >> 1 & ~sign_bits(op.width) | fill(beyond, op.width) & sign_bits(op.width);
      end
      LANE_MIN, LANE_MAX: return choose(op.operation == LANE_MIN ? beyond : beyond ^ lowest, a, b, op.width);
      default: begin
        marks = (op.operation == LANE_EQUAL ? ~nonzero(a ^ b, op.width) : beyond) ^ invert;
        marks &= lowest;
        return sum;
      end
    endcase
  endfunction

  // Stage 3: rounds, clips and narrows.
  function automatic word_t finish(lane_op_t op, word_t value, marks_t marks, elements_t active,
                                   output logic saturated);
    /*verilator no_inline_task*/
    word_t  top     = sign_bits(op.width);
    marks_t up      = op.operation inside {LANE_SHIFT_RIGHT, LANE_CLIP, LANE_AVERAGE} ? marks : '0;
    word_t  result  = ((value & ~top) + up) ^ (value & top);
    marks_t clipped = op.operation == LANE_ADD_SATURATE ? marks : '0;
    if (op.operation == LANE_CLIP) begin
      word_t half    = op.width == WIDTH_16 ? {4{16'h00ff}} : op.width == WIDTH_32 ? {2{32'hffff}} : 64'hffff_ffff;
      word_t highest = op.a_signed ? half & half >> 1 : half;
      word_t signs   = op.a_signed ? fill(negative(result, op.width), op.width) : '0;
      clipped = nonzero((result ^ signs) & ~highest, op.width);
      result  = choose(clipped, highest ^ signs, result, op.width);
    end
    saturated = clipped != '0 && (from_marks(clipped, op.width) & active) != '0;
    if (op.narrowing) result[31:0] = narrow_integers(result, op.width);
    return result;
  endfunction

  // ---- The multiply pipe ----

  // Stage 2: unsigned products, as their low and high halves. At WIDTH_64 these are the products of
  // the low and of the high 32 bits, and `inner` and `outer` are the two that cross.
  function automatic void multiply(width_e width, word_t a, word_t b, output word_t low, output word_t high,
                                   output word_t inner, output word_t outer);
    /*verilator no_inline_task*/
    word_t lower = 64'(a[31:0]) * 64'(b[31:0]);
    word_t upper = 64'(a[63:32]) * 64'(b[63:32]);
    inner = 64'(a[31:0]) * 64'(b[63:32]);
    outer = 64'(a[63:32]) * 64'(b[31:0]);
    low   = lower;
    high  = upper;
    case (width)
      WIDTH_8:
        for (int i = 0; i < 8; i++) begin
          logic [15:0] product = 16'(a[8*i+:8]) * 16'(b[8*i+:8]);
          low[8*i+:8]  = product[7:0];
          high[8*i+:8] = product[15:8];
        end
      WIDTH_16:
        for (int i = 0; i < 4; i++) begin
          logic [31:0] product = 32'(a[16*i+:16]) * 32'(b[16*i+:16]);
          low[16*i+:16]  = product[15:0];
          high[16*i+:16] = product[31:16];
        end
      WIDTH_32: {high[31:0], low[63:32]} = {lower[63:32], upper[31:0]};
      default:  ;
    endcase
  endfunction

  // Also stage 2: what stage 4 must add to the product, or take from it. A negative factor, read as
  // unsigned, is 2^width too large, which puts one too many of the other factor in the high half.
  function automatic word_t correction(lane_op_t op, word_t a, word_t b, word_t c);
    /*verilator no_inline_task*/
    if (op.operation == LANE_MULTIPLY) return '0;
    if (op.operation == LANE_MULTIPLY_ADD) return c;
    return add(op.a_signed ? b & fill(negative(a, op.width), op.width) : '0,
               op.b_signed ? a & fill(negative(b, op.width), op.width) : '0, '0, op.width);
  endfunction

  // Stage 3, at WIDTH_64 only.
  function automatic void sum_products(word_t lower, word_t upper, word_t inner, word_t outer, output word_t low,
                                       output word_t high);
    /*verilator no_inline_task*/
    logic [33:0] middle = 34'(lower[63:32]) + 34'(inner[31:0]) + 34'(outer[31:0]);
    low  = {middle[31:0], lower[31:0]};
    high = upper + 64'(inner[63:32]) + 64'(outer[63:32]) + 64'(middle[33:32]);
  endfunction

  // Stage 4: accumulates or corrects, and for vsmul rounds and saturates.
  function automatic word_t finish_product(lane_op_t op, word_t low, word_t high, word_t other, elements_t active,
                                           output logic saturated);
    /*verilator no_inline_task*/
    marks_t lowest     = all_marked(op.width);
    word_t  top        = sign_bits(op.width);
    logic   wants_high = op.operation inside {LANE_MULTIPLY_HIGH, LANE_MULTIPLY_FRACTION};
    word_t  result     = add(wants_high ? high : low ^ {64{op.negate}}, other ^ {64{wants_high}},
                             wants_high || op.negate ? lowest : '0, op.width);
    saturated = 1'b0;
    if (op.operation == LANE_MULTIPLY_FRACTION) begin
      // Only -1 * -1 overflows, and no other product rounds up past the largest value.
      marks_t overflow = negative(~result & result << 1, op.width);
      marks_t odd      = negative(low, op.width);
      marks_t up       = rounds_up_fixed(op.rounding[1:0], odd, negative(low << 1, op.width),
                                         nonzero(low & ~(top | top >> 1), op.width));
      word_t  doubled  = result << 1 & ~lowest | odd;
      result    = choose(overflow, ~top, ((doubled & ~top) + up) ^ (doubled & top), op.width);
      saturated = (from_marks(overflow, op.width) & active) != '0;
    end
    return result;
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
