// What a sequencer tells the arithmetic pipes of a 64-bit lane.
//
// A lane has three independent pipes: lane_add, lane_multiply and lane_divide. Each works on one
// word of 8, 4, 2 or 1 elements of `op.width`, the widest width in the instruction:
//   - A narrow source comes packed in the low 32 bits of its operand (16 for vf4, 8 for vf8), and
//     the pipe widens it. A narrowing result leaves packed in the low 32 bits.
//   - Bit i of `in_active`, `in_mask` and `out_mask` belongs to element i of the word.
//   - An inactive element raises no flag, and its result is garbage: the caller must not write it.
// A pipe keeps nothing from one word to the next, so `op` may change on every cycle.
package lane_pkg;
  // A word offered in cycle t is on the registered outputs in cycle t + latency, whatever the
  // operation. These two pipes take a word every cycle and never stall.
  localparam int unsigned AddLatency      = 3;
  localparam int unsigned MultiplyLatency = 4;

  typedef logic [7:0] elements_t;  // One bit for each element of a word.

  typedef enum logic [1:0] {WIDTH_8, WIDTH_16, WIDTH_32, WIDTH_64} width_e;
  typedef enum logic [1:0] {PIPE_ADD, PIPE_MULTIPLY, PIPE_DIVIDE} pipe_e;

  // Operand a is vs2, b is vs1 or the scalar, and c is the old vd. The upper three bits of an
  // operation name the datapath that performs it.
  typedef enum logic [5:0] {
    LANE_AND = 6'o00, LANE_OR, LANE_XOR, LANE_MERGE, LANE_EXTEND, LANE_SHIFT_LEFT, LANE_SHIFT_RIGHT, LANE_CLIP,
    LANE_ADD = 6'o10, LANE_ADD_SATURATE, LANE_AVERAGE, LANE_CARRY, LANE_MIN, LANE_MAX, LANE_EQUAL, LANE_LESS,
    LANE_FMIN = 6'o20, LANE_FMAX, LANE_FEQUAL, LANE_FLESS, LANE_FLESS_EQUAL, LANE_FSIGN, LANE_FSIGN_XOR, LANE_FCLASS,
    LANE_FADD = 6'o30, LANE_FLOAT_TO_FLOAT, LANE_INT_TO_FLOAT, LANE_FLOAT_TO_INT,
    LANE_FRECIPROCAL, LANE_FROOT_RECIPROCAL,
    LANE_MULTIPLY = 6'o40, LANE_MULTIPLY_ADD, LANE_MULTIPLY_HIGH, LANE_MULTIPLY_FRACTION,
    LANE_FMULTIPLY = 6'o50, LANE_FMULTIPLY_ADD,
    LANE_DIVIDE = 6'o60, LANE_REMAINDER,
    LANE_FDIVIDE = 6'o70, LANE_FROOT
  } operation_e;

  typedef struct packed {
    operation_e operation;
    width_e     width;
    logic [1:0] a_narrow;   // a's elements are 2^this times narrower than `width`.
    logic       b_narrow;   // b's elements are half as wide.
    logic       narrowing;  // The result's elements are half as wide.
    logic       a_signed;   // Also the signedness of a conversion's integer.
    logic       b_signed;
    logic       swap;       // a and b trade places; in a multiply-add, a and c do.
    logic       negate;     // b is subtracted, inverted or negated; in a multiply-add, the product is.
    logic       invert;     // A logical or compare result is inverted; in an FMA, the addend is negated.
    logic       use_mask;   // `in_mask` is the carry, the borrow or the merge's choice of b.
    logic [2:0] rounding;   // An fp_pkg::rounding_e, or vxrm.
  } lane_op_t;

  // What an instruction reads and writes.
  typedef struct packed {
    logic     legal;        // An instruction that the lanes perform, at this SEW and with this frm.
    pipe_e    pipe;
    logic     is_fp;
    logic     reads_vs2;
    logic     reads_vs1;    // Otherwise b is scalar_operand(), or unused.
    logic     reads_vd;
    logic     writes_mask;  // The result is `out_mask`.
    logic     mask_logic;   // vmand.mm and kin: whole words of mask bits in and out, at WIDTH_64.
    logic     reduction;    // `op` folds elements, given as b, into a running result, given as a.
    width_e   vs2_width;
    width_e   vs1_width;
    width_e   vd_width;
    lane_op_t op;           // With `op.use_mask`, v0 is an operand and does not disable elements.
  } lane_decoded_t;

  // Raised by the active elements of one word.
  typedef struct packed {
    logic                  saturated;  // For vxsat.
    system_pkg::fp_flags_t fp;
  } lane_flags_t;

  // A word with the low element of `value` in every position.
  function automatic system_pkg::word_t splat(system_pkg::word_t value, width_e width);
    unique case (width)
      WIDTH_8:  return {8{value[7:0]}};
      WIDTH_16: return {4{value[15:0]}};
      WIDTH_32: return {2{value[31:0]}};
      WIDTH_64: return value;
    endcase
  endfunction
endpackage
