// Decodes the computational instructions of the F and D extensions.
package fpu_pkg;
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
    return d;
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
