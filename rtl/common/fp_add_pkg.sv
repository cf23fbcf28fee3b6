// The stages of fp_adder. A conversion is a sum too: it borrows the alignment shifter, the
// normaliser or both, with zero as the larger operand.
package fp_add_pkg;
  import system_pkg::word_t;
  import system_pkg::fp_flags_t;
  import word_pkg::*;
  import fp_pkg::*;

  typedef enum logic [1:0] {FP_ADD, FP_FLOAT_TO_FLOAT, FP_INT_TO_FLOAT, FP_FLOAT_TO_INT} add_operation_e;

  typedef struct packed {
    logic       is_signed;
    logic [1:0] width;      // 2^width bytes.
  } integer_format_t;

  typedef struct packed {
    add_operation_e  operation;
    logic            negate_b;
    logic            source_double;
    logic            result_double;  // Equal to `source_double` for FP_ADD.
    integer_format_t integer_format;
    rounding_e       rounding;
  } add_op_t;

  typedef struct packed {
    logic            to_integer;  // Then `draft.infinite` stands for any magnitude of 2^64 or more.
    integer_format_t integer_format;
    logic [6:0]      distance;    // How far right the smaller operand must go.
    draft_t          draft;
  } add_control_t;

  // A stage passes on the fields that it does not look at.
  // verilator lint_off UNUSEDSIGNAL

  // Stage 1: settles special cases, and finds the larger operand, whose exponent anchors the sum.
  function automatic add_control_t order_operands(add_op_t op, word_t a, word_t b, output word_t larger,
                                                  output word_t smaller);
    /*verilator no_inline_task*/
    operand_t  x        = inspect(a, op.source_double);
    operand_t  y        = inspect(b, op.source_double);
    logic      swap     = magnitude(a, op.source_double) < magnitude(b, op.source_double);
    exponent_t distance = '0;
    exponent_t rebiased = x.exponent
                          + (op.source_double == op.result_double ? '0 : op.result_double ? BiasGap : -BiasGap);
    draft_t    d        = '{is_double: op.result_double, rounding: op.rounding, sign: x.sign, subtract: 1'b0,
                            nan: x.nan, infinite: x.infinite, flags: x.signalling ? Invalid : '0, exponent: '0};

    larger  = '0;
    smaller = significand(a, op.source_double);
    unique case (op.operation)
      FP_ADD: begin
        d.subtract = x.sign ^ y.sign ^ op.negate_b;
        d.sign     = x.sign ^ (swap && d.subtract);
        d.infinite = x.infinite || y.infinite;
        d.nan      = x.nan || y.nan || (x.infinite && y.infinite && d.subtract);
        if (y.signalling || (x.infinite && y.infinite && d.subtract)) d.flags = Invalid;
        // Bit 63 is left free for the carry.
        larger     = (swap ? significand(b, op.source_double) : smaller) >> 1;
        smaller    = (swap ? smaller : significand(b, op.source_double)) >> 1;
        d.exponent = (swap ? y.exponent : x.exponent) + 13'sd1;
        distance   = swap ? y.exponent - x.exponent : x.exponent - y.exponent;
      end
      FP_FLOAT_TO_FLOAT: begin
        d.exponent = rebiased < 1 ? 13'sd1 : rebiased;
        distance   = rebiased < 1 ? 13'sd1 - rebiased : '0;
      end
      FP_INT_TO_FLOAT: begin
        smaller    = extend(a, op.integer_format.width, op.integer_format.is_signed);
        d.sign     = op.integer_format.is_signed && smaller[63];
        d.subtract = d.sign;
        d.exponent = bias(op.result_double) + 13'sd63;
        {d.nan, d.infinite, d.flags} = '0;
      end
      FP_FLOAT_TO_INT: begin
        distance   = bias(op.source_double) + 13'sd63 - x.exponent;
        d.infinite = distance < 0;
        d.sign     = x.sign && !x.nan;
        d.subtract = d.sign;
      end
    endcase
    return '{to_integer: op.operation == FP_FLOAT_TO_INT, integer_format: op.integer_format, draft: d,
             distance: distance[12:7] != '0 ? 7'h7f : distance[6:0]};
  endfunction

  // Stage 2: aligns and adds. An integer result is rounded here, by the adder's carry input.
  function automatic add_control_t align_and_add(add_control_t control, word_t larger, word_t smaller,
                                                 output word_t sum);
    /*verilator no_inline_task*/
    add_control_t c       = control;
    word_t        aligned = smaller >> c.distance;
    logic         inexact = (smaller & dropped_mask(c.distance)) != '0;
    logic         up      = 1'b0;
    if (c.to_integer) begin
      word_t below_guard = c.distance > 7'd64 ? '1 : dropped_mask(c.distance) >> 1;
      logic  guard       = c.distance inside {[7'd1:7'd64]} && smaller[6'(c.distance - 7'd1)];
      up = rounds_up(c.draft.rounding, c.draft.sign, aligned[0], guard, (smaller & below_guard) != '0);
      c.draft.flags = inexact ? Inexact : '0;
    end else aligned[0] |= inexact;
    sum = larger + (aligned ^ {64{c.draft.subtract}}) + 64'(up != c.draft.subtract);
    return c;
  endfunction

  // Stage 3 of a conversion to integer: checks the range. The result is always sign-extended.
  function automatic word_t saturate_integer(add_control_t c, word_t sum, output fp_flags_t flags);
    /*verilator no_inline_task*/
    integer_format_t format  = c.integer_format;
    word_t           highest = extend('1, format.width, 1'b0) >> format.is_signed;
    word_t           lowest  = format.is_signed ? ~highest : '0;
    logic            fits    = c.draft.sign ? sum == '0 || (format.is_signed && (sum | highest) == '1)
                                            : (sum & ~highest) == '0;
    logic            invalid = c.draft.infinite || !fits;
    flags = invalid ? Invalid : c.draft.flags;
    return extend(!invalid ? sum : c.draft.sign ? lowest : highest, format.width, 1'b1);
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
