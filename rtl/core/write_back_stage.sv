// WB: the register files, and the scoreboard of registers whose values are still to come.
//
// Each slot has a write port. Results that arrive after their instruction has committed share one
// more, and FPU results go straight to the `f` registers. After reset, all are cleared but a0 and a1.
module write_back_stage
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
(
  input  logic            clk,
  input  logic            rst,
  input  logic            clearing,
  input  reg_t            clear_register,
  input  hart_id_t        hart_id,
  input  paddr_t          device_tree_address,

  input  register_write_t results [Issue],
  input  logic            unit_committed,
  input  logic            unit_deferred,
  input  logic            unit_writes_float,
  input  reg_t            unit_rd,
  input  word_t           unit_result,

  input  logic            late_valid,   // Never stalled.
  input  late_result_t    late,
  input  logic            float_valid,  // From the FPU; never stalled.
  input  register_write_t float,

  output register_write_t in_write_back [Issue+1],
  output logic [31:0]     awaited,
  output logic [31:0]     awaited_float,  // Less those being written now, which a read already sees.

  input  reg_t            read_registers [2*Issue],
  output word_t           read_values [2*Issue],
  input  logic            read_float,
  input  reg_t            read_float_registers [3],
  output word_t           read_float_values [3]
);
  logic [31:0]     awaited_float_q;
  logic            cleared_q, loaded_float_valid_q, late_float_valid_q;
  register_write_t loaded_float_q;
  reg_t            late_float_rd_q;

  assign awaited_float = awaited_float_q & ~(32'(float_valid) << float.rd | 32'(late_float_valid_q) << late_float_rd_q);

  always_ff @(posedge clk) begin
    for (int s = 0; s < Issue; s++) in_write_back[s] <= results[s];

    loaded_float_valid_q <= clearing || (unit_committed && unit_writes_float && !unit_deferred);
    if (clearing)                                 loaded_float_q <= '{rd: clear_register, value: '0};
    else if (unit_committed && unit_writes_float) loaded_float_q <= '{rd: unit_rd, value: unit_result};

    cleared_q          <= clearing;
    late_float_valid_q <= late_valid && late.to_fp;
    if (clearing)
      in_write_back[Issue] <= '{rd: clear_register, value: clear_register == A0 ? 64'(hart_id)
                                                         : clear_register == A1 ? 64'(device_tree_address) : '0};
    else if (late_valid) begin
      late_float_rd_q      <= late.rd;
      in_write_back[Issue] <= '{rd: late.to_fp ? Zero : late.rd, value: late.value};
    end else in_write_back[Issue].rd <= Zero;

    awaited <= (awaited & ~(32'd1 << in_write_back[Issue].rd) |
                32'(unit_committed && unit_deferred && !unit_writes_float) << unit_rd) & ~32'd1;
    awaited_float_q <= awaited_float | 32'(unit_committed && unit_deferred && unit_writes_float) << unit_rd;
    if (rst) {awaited, awaited_float_q} <= '0;
  end

  logic [Issue:0]  write_valid;
  register_write_t float_writes [3];

  always_comb for (int w = 0; w <= Issue; w++) write_valid[w] = in_write_back[w].rd != Zero || (w == Issue && cleared_q);

  assign float_writes = '{loaded_float_q, float, '{rd: late_float_rd_q, value: in_write_back[Issue].value}};

  register_file #(.Writers(Issue + 1), .Readers(2 * Issue)) x_registers (
    .clk, .write_valid, .writes(in_write_back), .read_enable(1'b1), .read_registers, .read_values
  );

  register_file #(.Writers(3), .Readers(3)) f_registers (
    .clk, .write_valid({late_float_valid_q, float_valid, loaded_float_valid_q}), .writes(float_writes),
    .read_enable(read_float), .read_registers(read_float_registers), .read_values(read_float_values)
  );
endmodule
