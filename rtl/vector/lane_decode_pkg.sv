// Decodes the element-wise instructions and reductions of the OP-V opcode for the lanes.
//
// The three tables follow the instruction listing of the V specification (OPI, OPM and OPF).
// Slides, gathers, scalar moves and the mask instructions that cross elements are not `legal` here.
// Register alignment and overlap, LMUL, vill and mstatus are the dispatcher's to check.
package lane_decode_pkg;
  import system_pkg::word_t;
  import lane_pkg::*;

  typedef enum logic [2:0] {OPIVV, OPFVV, OPMVV, OPIVI, OPIVX, OPFVF, OPMVX, OPCFG} category_e;

  // The columns of the tables, ORed together.
  typedef logic [19:0] traits_t;
  localparam traits_t V        = 1 << 0;   // Has a form with vs1.
  localparam traits_t X        = 1 << 1;   // Has a form with an `x` or `f` register.
  localparam traits_t I        = 1 << 2;   // Has a form with an immediate.
  localparam traits_t SignedA  = 1 << 3;
  localparam traits_t SignedB  = 1 << 4;
  localparam traits_t Swap     = 1 << 5;
  localparam traits_t Negate   = 1 << 6;
  localparam traits_t Invert   = 1 << 7;
  localparam traits_t Widen    = 1 << 8;   // vd is 2 * SEW wide.
  localparam traits_t WideA    = 1 << 9;   // vs2 is 2 * SEW wide.
  localparam traits_t ToMask   = 1 << 10;
  localparam traits_t Reduce   = 1 << 11;
  localparam traits_t Unary    = 1 << 12;  // The vs1 field is part of the opcode.
  localparam traits_t V0Data   = 1 << 13;  // With vm = 0, v0 is an operand.
  localparam traits_t NeedsV0  = 1 << 14;  // vm = 1 is reserved.
  localparam traits_t Bits     = 1 << 15;  // Works on mask registers; vm = 0 is reserved.
  localparam traits_t Truncate = 1 << 16;
  localparam traits_t ToOdd    = 1 << 17;
  localparam traits_t IntA     = 1 << 18;  // A conversion from an integer.
  localparam traits_t IntD     = 1 << 19;  // A conversion to an integer.
  localparam traits_t VX       = V | X;
  localparam traits_t VXI      = V | X | I;
  localparam traits_t Signed   = SignedA | SignedB;

  typedef struct packed {
    operation_e operation;
    traits_t    traits;  // Zero for a reserved encoding.
  } entry_t;

  function automatic entry_t opi_table(logic [5:0] funct6);
    case (funct6)
      6'h00:   return '{LANE_ADD,          VXI};                                  // vadd
      6'h02:   return '{LANE_ADD,          VX | Negate};                          // vsub
      6'h03:   return '{LANE_ADD,          X | I | Swap | Negate};                // vrsub
      6'h04:   return '{LANE_MIN,          VX | Negate};                          // vminu
      6'h05:   return '{LANE_MIN,          VX | Negate | Signed};                 // vmin
      6'h06:   return '{LANE_MAX,          VX | Negate};                          // vmaxu
      6'h07:   return '{LANE_MAX,          VX | Negate | Signed};                 // vmax
      6'h09:   return '{LANE_AND,          VXI};                                  // vand
      6'h0a:   return '{LANE_OR,           VXI};                                  // vor
      6'h0b:   return '{LANE_XOR,          VXI};                                  // vxor
      6'h10:   return '{LANE_ADD,          VXI | V0Data | NeedsV0};               // vadc
      6'h11:   return '{LANE_CARRY,        VXI | V0Data | ToMask};                // vmadc
      6'h12:   return '{LANE_ADD,          VX | V0Data | NeedsV0 | Negate};       // vsbc
      6'h13:   return '{LANE_CARRY,        VX | V0Data | ToMask | Negate};        // vmsbc
      6'h17:   return '{LANE_MERGE,        VXI | V0Data};                         // vmerge, vmv.v
      6'h18:   return '{LANE_EQUAL,        VXI | ToMask};                         // vmseq
      6'h19:   return '{LANE_EQUAL,        VXI | ToMask | Invert};                // vmsne
      6'h1a:   return '{LANE_LESS,         VX | ToMask | Negate};                 // vmsltu
      6'h1b:   return '{LANE_LESS,         VX | ToMask | Negate | Signed};        // vmslt
      6'h1c:   return '{LANE_LESS,         VXI | ToMask | Negate | Swap | Invert};           // vmsleu
      6'h1d:   return '{LANE_LESS,         VXI | ToMask | Negate | Swap | Invert | Signed};  // vmsle
      6'h1e:   return '{LANE_LESS,         X | I | ToMask | Negate | Swap};                  // vmsgtu
      6'h1f:   return '{LANE_LESS,         X | I | ToMask | Negate | Swap | Signed};         // vmsgt
      6'h20:   return '{LANE_ADD_SATURATE, VXI};                                  // vsaddu
      6'h21:   return '{LANE_ADD_SATURATE, VXI | Signed};                         // vsadd
      6'h22:   return '{LANE_ADD_SATURATE, VX | Negate};                          // vssubu
      6'h23:   return '{LANE_ADD_SATURATE, VX | Negate | Signed};                 // vssub
      6'h25:   return '{LANE_SHIFT_LEFT,   VXI};                                  // vsll
      6'h27:   return '{LANE_MULTIPLY_FRACTION, VX | Signed};                     // vsmul
      6'h28:   return '{LANE_SHIFT_RIGHT,  VXI | Truncate};                       // vsrl
      6'h29:   return '{LANE_SHIFT_RIGHT,  VXI | Truncate | SignedA};             // vsra
      6'h2a:   return '{LANE_SHIFT_RIGHT,  VXI};                                  // vssrl
      6'h2b:   return '{LANE_SHIFT_RIGHT,  VXI | SignedA};                        // vssra
      6'h2c:   return '{LANE_SHIFT_RIGHT,  VXI | WideA | Truncate};               // vnsrl
      6'h2d:   return '{LANE_SHIFT_RIGHT,  VXI | WideA | Truncate | SignedA};     // vnsra
      6'h2e:   return '{LANE_CLIP,         VXI | WideA};                          // vnclipu
      6'h2f:   return '{LANE_CLIP,         VXI | WideA | SignedA};                // vnclip
      6'h30:   return '{LANE_ADD,          V | Reduce | Widen};                   // vwredsumu
      6'h31:   return '{LANE_ADD,          V | Reduce | Widen | Signed};          // vwredsum
      default: return '0;
    endcase
  endfunction

  function automatic entry_t opm_table(logic [5:0] funct6, logic [4:0] vs1);
    case (funct6)
      6'h00:   return '{LANE_ADD,           V | Reduce};                          // vredsum
      6'h01:   return '{LANE_AND,           V | Reduce};                          // vredand
      6'h02:   return '{LANE_OR,            V | Reduce};                          // vredor
      6'h03:   return '{LANE_XOR,           V | Reduce};                          // vredxor
      6'h04:   return '{LANE_MIN,           V | Reduce | Negate};                 // vredminu
      6'h05:   return '{LANE_MIN,           V | Reduce | Negate | Signed};        // vredmin
      6'h06:   return '{LANE_MAX,           V | Reduce | Negate};                 // vredmaxu
      6'h07:   return '{LANE_MAX,           V | Reduce | Negate | Signed};        // vredmax
      6'h08:   return '{LANE_AVERAGE,       VX};                                  // vaaddu
      6'h09:   return '{LANE_AVERAGE,       VX | Signed};                         // vaadd
      6'h0a:   return '{LANE_AVERAGE,       VX | Negate};                         // vasubu
      6'h0b:   return '{LANE_AVERAGE,       VX | Negate | Signed};                // vasub
      6'h12:   return '{LANE_EXTEND,        vs1 inside {[2:7]} ? V | Unary | (vs1[0] ? SignedA : '0) : '0};
      6'h18:   return '{LANE_AND,           V | Bits | Negate};                   // vmandn
      6'h19:   return '{LANE_AND,           V | Bits};                            // vmand
      6'h1a:   return '{LANE_OR,            V | Bits};                            // vmor
      6'h1b:   return '{LANE_XOR,           V | Bits};                            // vmxor
      6'h1c:   return '{LANE_OR,            V | Bits | Negate};                   // vmorn
      6'h1d:   return '{LANE_AND,           V | Bits | Invert};                   // vmnand
      6'h1e:   return '{LANE_OR,            V | Bits | Invert};                   // vmnor
      6'h1f:   return '{LANE_XOR,           V | Bits | Invert};                   // vmxnor
      6'h20:   return '{LANE_DIVIDE,        VX};                                  // vdivu
      6'h21:   return '{LANE_DIVIDE,        VX | Signed};                         // vdiv
      6'h22:   return '{LANE_REMAINDER,     VX};                                  // vremu
      6'h23:   return '{LANE_REMAINDER,     VX | Signed};                         // vrem
      6'h24:   return '{LANE_MULTIPLY_HIGH, VX};                                  // vmulhu
      6'h25:   return '{LANE_MULTIPLY,      VX};                                  // vmul
      6'h26:   return '{LANE_MULTIPLY_HIGH, VX | SignedA};                        // vmulhsu
      6'h27:   return '{LANE_MULTIPLY_HIGH, VX | Signed};                         // vmulh
      6'h29:   return '{LANE_MULTIPLY_ADD,  VX | Swap};                           // vmadd
      6'h2b:   return '{LANE_MULTIPLY_ADD,  VX | Swap | Negate};                  // vnmsub
      6'h2d:   return '{LANE_MULTIPLY_ADD,  VX};                                  // vmacc
      6'h2f:   return '{LANE_MULTIPLY_ADD,  VX | Negate};                         // vnmsac
      6'h30:   return '{LANE_ADD,           VX | Widen};                          // vwaddu
      6'h31:   return '{LANE_ADD,           VX | Widen | Signed};                 // vwadd
      6'h32:   return '{LANE_ADD,           VX | Widen | Negate};                 // vwsubu
      6'h33:   return '{LANE_ADD,           VX | Widen | Negate | Signed};        // vwsub
      6'h34:   return '{LANE_ADD,           VX | Widen | WideA};                  // vwaddu.w
      6'h35:   return '{LANE_ADD,           VX | Widen | WideA | Signed};         // vwadd.w
      6'h36:   return '{LANE_ADD,           VX | Widen | WideA | Negate};         // vwsubu.w
      6'h37:   return '{LANE_ADD,           VX | Widen | WideA | Negate | Signed};  // vwsub.w
      6'h38:   return '{LANE_MULTIPLY,      VX | Widen};                          // vwmulu
      6'h3a:   return '{LANE_MULTIPLY,      VX | Widen | SignedA};                // vwmulsu
      6'h3b:   return '{LANE_MULTIPLY,      VX | Widen | Signed};                 // vwmul
      6'h3c:   return '{LANE_MULTIPLY_ADD,  VX | Widen};                          // vwmaccu
      6'h3d:   return '{LANE_MULTIPLY_ADD,  VX | Widen | Signed};                 // vwmacc
      6'h3e:   return '{LANE_MULTIPLY_ADD,  X | Widen | SignedA};                 // vwmaccus
      6'h3f:   return '{LANE_MULTIPLY_ADD,  VX | Widen | SignedB};                // vwmaccsu
      default: return '0;
    endcase
  endfunction

  // VFUNARY0: the vs1 field holds the shape above the kind of conversion.
  function automatic entry_t conversion_table(logic [4:0] vs1);
    traits_t shape = V | Unary | (vs1[3] ? Widen : '0) | (vs1[4] ? WideA : '0);
    traits_t sign  = vs1[0] ? SignedA : '0;
    casez (vs1)
      5'b11???:           return '0;
      5'b0?00?, 5'b1000?: return '{LANE_FLOAT_TO_INT,   shape | sign | IntD};
      5'b0?01?, 5'b1001?: return '{LANE_INT_TO_FLOAT,   shape | sign | IntA};
      5'b0?11?, 5'b1011?: return '{LANE_FLOAT_TO_INT,   shape | sign | IntD | Truncate};
      5'b01100, 5'b10100: return '{LANE_FLOAT_TO_FLOAT, shape};
      5'b10101:           return '{LANE_FLOAT_TO_FLOAT, shape | ToOdd};
      default:            return '0;
    endcase
  endfunction

  // VFUNARY1.
  function automatic entry_t fp_unary_table(logic [4:0] vs1);
    case (vs1)
      5'h00:   return '{LANE_FROOT,            V | Unary};  // vfsqrt
      5'h04:   return '{LANE_FROOT_RECIPROCAL, V | Unary};  // vfrsqrt7
      5'h05:   return '{LANE_FRECIPROCAL,      V | Unary};  // vfrec7
      5'h10:   return '{LANE_FCLASS,           V | Unary};  // vfclass
      default: return '0;
    endcase
  endfunction

  function automatic entry_t opf_table(logic [5:0] funct6, logic [4:0] vs1);
    case (funct6)
      6'h00:   return '{LANE_FADD,          VX};                                  // vfadd
      6'h01:   return '{LANE_FADD,          V | Reduce};                          // vfredusum
      6'h02:   return '{LANE_FADD,          VX | Negate};                         // vfsub
      6'h03:   return '{LANE_FADD,          V | Reduce};                          // vfredosum
      6'h04:   return '{LANE_FMIN,          VX};                                  // vfmin
      6'h05:   return '{LANE_FMIN,          V | Reduce};                          // vfredmin
      6'h06:   return '{LANE_FMAX,          VX};                                  // vfmax
      6'h07:   return '{LANE_FMAX,          V | Reduce};                          // vfredmax
      6'h08:   return '{LANE_FSIGN,         VX};                                  // vfsgnj
      6'h09:   return '{LANE_FSIGN,         VX | Negate};                         // vfsgnjn
      6'h0a:   return '{LANE_FSIGN_XOR,     VX};                                  // vfsgnjx
      6'h12:   return conversion_table(vs1);
      6'h13:   return fp_unary_table(vs1);
      6'h17:   return '{LANE_MERGE,         X | V0Data};                          // vfmerge, vfmv.v.f
      6'h18:   return '{LANE_FEQUAL,        VX | ToMask};                         // vmfeq
      6'h19:   return '{LANE_FLESS_EQUAL,   VX | ToMask};                         // vmfle
      6'h1b:   return '{LANE_FLESS,         VX | ToMask};                         // vmflt
      6'h1c:   return '{LANE_FEQUAL,        VX | ToMask | Invert};                // vmfne
      6'h1d:   return '{LANE_FLESS,         X | ToMask | Swap};                   // vmfgt
      6'h1f:   return '{LANE_FLESS_EQUAL,   X | ToMask | Swap};                   // vmfge
      6'h20:   return '{LANE_FDIVIDE,       VX};                                  // vfdiv
      6'h21:   return '{LANE_FDIVIDE,       X | Swap};                            // vfrdiv
      6'h24:   return '{LANE_FMULTIPLY,     VX};                                  // vfmul
      6'h27:   return '{LANE_FADD,          X | Swap | Negate};                   // vfrsub
      6'h28:   return '{LANE_FMULTIPLY_ADD, VX | Swap};                           // vfmadd
      6'h29:   return '{LANE_FMULTIPLY_ADD, VX | Swap | Negate | Invert};         // vfnmadd
      6'h2a:   return '{LANE_FMULTIPLY_ADD, VX | Swap | Invert};                  // vfmsub
      6'h2b:   return '{LANE_FMULTIPLY_ADD, VX | Swap | Negate};                  // vfnmsub
      6'h2c:   return '{LANE_FMULTIPLY_ADD, VX};                                  // vfmacc
      6'h2d:   return '{LANE_FMULTIPLY_ADD, VX | Negate | Invert};                // vfnmacc
      6'h2e:   return '{LANE_FMULTIPLY_ADD, VX | Invert};                         // vfmsac
      6'h2f:   return '{LANE_FMULTIPLY_ADD, VX | Negate};                         // vfnmsac
      6'h30:   return '{LANE_FADD,          VX | Widen};                          // vfwadd
      6'h31:   return '{LANE_FADD,          V | Reduce | Widen};                  // vfwredusum
      6'h32:   return '{LANE_FADD,          VX | Widen | Negate};                 // vfwsub
      6'h33:   return '{LANE_FADD,          V | Reduce | Widen};                  // vfwredosum
      6'h34:   return '{LANE_FADD,          VX | Widen | WideA};                  // vfwadd.w
      6'h36:   return '{LANE_FADD,          VX | Widen | WideA | Negate};         // vfwsub.w
      6'h38:   return '{LANE_FMULTIPLY,     VX | Widen};                          // vfwmul
      6'h3c:   return '{LANE_FMULTIPLY_ADD, VX | Widen};                          // vfwmacc
      6'h3d:   return '{LANE_FMULTIPLY_ADD, VX | Widen | Negate | Invert};        // vfwnmacc
      6'h3e:   return '{LANE_FMULTIPLY_ADD, VX | Widen | Invert};                 // vfwmsac
      6'h3f:   return '{LANE_FMULTIPLY_ADD, VX | Widen | Negate};                 // vfwnmsac
      default: return '0;
    endcase
  endfunction

  function automatic logic has(traits_t traits, traits_t wanted);
    return (traits & wanted) != '0;
  endfunction

  // verilator lint_off UNUSEDSIGNAL
  // (Both functions take the whole instruction and look at some of its fields.)

  function automatic lane_decoded_t decode_lane(logic [31:0] instruction, logic [1:0] sew, logic [2:0] frm,
                                                logic [1:0] vxrm);
    /*verilator no_inline_task*/
    category_e     category = category_e'(instruction[14:12]);
    logic [4:0]    vs1      = instruction[19:15];
    logic          vm       = instruction[25];
    width_e        wide     = width_e'(sew + 2'd1);
    lane_decoded_t d        = '0;
    entry_t        entry;
    traits_t       t, form;

    d.is_fp = category inside {OPFVV, OPFVF};
    if (d.is_fp)                             entry = opf_table(instruction[31:26], vs1);
    else if (category inside {OPMVV, OPMVX}) entry = opm_table(instruction[31:26], vs1);
    else                                     entry = opi_table(instruction[31:26]);
    t    = entry.traits;
    form = category == OPCFG ? '0 : category == OPIVI ? I : category[2] ? X : V;

    d.pipe        = !entry.operation[5] ? PIPE_ADD : entry.operation[4] ? PIPE_DIVIDE : PIPE_MULTIPLY;
    d.reads_vs2   = !(entry.operation == LANE_MERGE && vm);
    d.reads_vs1   = form == V && !has(t, Unary);
    d.reads_vd    = entry.operation inside {LANE_MULTIPLY_ADD, LANE_FMULTIPLY_ADD};
    d.writes_mask = has(t, ToMask);
    d.mask_logic  = has(t, Bits);
    d.reduction   = has(t, Reduce);
    d.vs2_width   = has(t, WideA) ? wide : width_e'(sew);
    d.vd_width    = has(t, Widen) ? wide : width_e'(sew);
    d.vs1_width   = d.reduction ? d.vd_width : width_e'(sew);

    d.op.operation = entry.operation;
    d.op.width     = d.mask_logic ? WIDTH_64 : has(t, Widen | WideA) ? wide : width_e'(sew);
    d.op.a_narrow  = {1'b0, has(t, Widen) && !has(t, WideA | Reduce)};
    d.op.b_narrow  = has(t, Widen | WideA);
    d.op.narrowing = has(t, WideA) && !has(t, Widen);
    d.op.a_signed  = has(t, SignedA);
    d.op.b_signed  = has(t, SignedB);
    d.op.swap      = has(t, Swap);
    d.op.negate    = has(t, Negate);
    d.op.invert    = has(t, Invert);
    d.op.use_mask  = has(t, V0Data) && !vm;
    if (d.is_fp) d.op.rounding = has(t, Truncate) ? 3'd1 : has(t, ToOdd) ? 3'd6 : frm;
    else         d.op.rounding = has(t, Truncate) ? 3'd2 : {1'b0, vxrm};
    if (entry.operation == LANE_EXTEND) begin
      d.op.a_narrow = -vs1[2:1];
      d.vs2_width   = width_e'(sew - d.op.a_narrow);
    end

    d.legal = has(t, form) && !(vm ? has(t, NeedsV0) : d.mask_logic)
              && !(has(t, Widen | WideA) && sew == WIDTH_64)
              && !(entry.operation == LANE_EXTEND && sew < d.op.a_narrow)
              && (d.reads_vs2 || instruction[24:20] == '0);
    if (d.is_fp)
      d.legal &= frm <= 3'd4 && (has(t, IntA) || d.vs2_width >= WIDTH_32) && (has(t, IntD) || d.vd_width >= WIDTH_32)
                 && (has(t, Unary) || sew >= WIDTH_32);
    return d;
  endfunction

  // Operand b of a .vx, .vi or .vf form: the scalar cut to SEW, in every element.
  function automatic word_t scalar_operand(logic [31:0] instruction, word_t rs1, logic [1:0] sew);
    /*verilator no_inline_task*/
    word_t value    = rs1;
    logic  is_shift = instruction[31:26] inside {6'h25, [6'h28:6'h2f]};  // Its immediate is unsigned.
    if (instruction[14:12] == OPIVI) value = {{59{instruction[19] && !is_shift}}, instruction[19:15]};
    if (instruction[14:12] == OPFVF && sew == WIDTH_32 && rs1[63:32] != '1) value = 64'h7fc0_0000;
    return splat(value, width_e'(sew));
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
