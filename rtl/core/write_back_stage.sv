// WB: the register files, and the scoreboard of registers whose values are still to come.
//
// The registers are written as this stage begins, which is the textbook's "first half of the cycle":
// ID already reads the new values, and `written_*` forwards them to EX and MEM. Each slot has a write
// port, and results that arrive after their instruction has committed share one more. FPU results go
// straight to the `f` registers. After reset, all registers are cleared but a0 and a1.
module write_back_stage
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
(
  input  logic             clk,
  input  logic             rst,
  input  logic             clearing,
  input  reg_t             clear_register,
  input  word_t            clear_value,

  input  slot_registers_t  result_registers,
  input  slot_words_t      results,
  input  logic             unit_committed,
  input  logic             unit_deferred,
  input  uop_t             unit_uop,
  input  word_t            unit_result,

  input  logic             late_valid,   // Never stalled.
  input  late_result_t     late,
  input  logic             float_valid,  // From the FPU; never stalled.
  input  late_result_t     float,

  output write_registers_t written_registers,
  output write_words_t     written_values,
  output logic [31:0]      awaited,
  output logic [31:0]      awaited_float,

  input  read_registers_t  read_registers,
  output read_words_t      read_values,
  output read_words_t      floats         // The unit's instruction's rs1, rs2 and rs3.
);
  logic [Issue:0]   x_valid;
  logic [2:0]       f_valid;
  write_registers_t x_numbers, f_numbers;
  write_words_t     x_values, f_values;
  logic [31:0]      awaited_float_q;

  always_comb begin
    x_valid = '0;
    for (int w = Issue; w < WritePorts; w++) {x_numbers[w], x_values[w]} = '0;
    for (int s = 0; s < Issue; s++) begin
      x_valid[s]   = result_registers[s] != Zero;
      x_numbers[s] = result_registers[s];
      x_values[s]  = results[s];
    end
    if (clearing) begin
      x_valid[Issue]   = 1'b1;
      x_numbers[Issue] = clear_register;
      x_values[Issue]  = clear_value;
    end else if (late_valid && !late.to_fp) begin
      x_valid[Issue]   = late.rd != Zero;
      x_numbers[Issue] = late.rd;
      x_values[Issue]  = late.value;
    end
  end

  assign f_valid   = {clearing || (unit_committed && unit_uop.control.writes_f && !unit_deferred),
                      late_valid && late.to_fp, float_valid};
  assign f_numbers = '{float.rd, late.rd, clearing ? clear_register : unit_uop.bits[11:7]};
  assign f_values  = '{float.value, late.value, clearing ? '0 : unit_result};

  // The FPU's result can be used in the cycle in which it appears.
  assign awaited_float = float_valid ? awaited_float_q & ~(32'd1 << float.rd) : awaited_float_q;

  always_ff @(posedge clk) begin : keep_score
    automatic logic [31:0] x = awaited, f = awaited_float;
    for (int w = 0; w < WritePorts; w++) begin
      written_registers[w] <= x_numbers[w];
      written_values[w]    <= x_values[w];
    end
    if (late_valid) begin
      if (late.to_fp) f[late.rd] = 1'b0;
      else            x[late.rd] = 1'b0;
    end
    if (unit_committed && unit_deferred) begin
      if (unit_uop.control.writes_f) f[unit_uop.bits[11:7]] = 1'b1;
      else                           x[unit_uop.bits[11:7]] = 1'b1;
    end
    awaited         <= rst ? '0 : x & ~32'd1;
    awaited_float_q <= rst ? '0 : f;
  end

  register_file #(.Writers(Issue + 1), .Readers(2 * Issue)) x_registers (
    .clk, .write_valid(x_valid), .write_registers(x_numbers), .write_values(x_values),
    .read_enable(1'b1), .read_registers, .read_values
  );

  read_registers_t float_sources;
  read_words_t     stored_floats;

  assign float_sources = '{unit_uop.bits[19:15], unit_uop.bits[24:20], unit_uop.bits[31:27], Zero};

  register_file #(.Writers(3), .Readers(3)) f_registers (
    .clk, .write_valid(f_valid), .write_registers(f_numbers), .write_values(f_values),
    .read_enable(unit_uop.control.reads_f != '0), .read_registers(float_sources), .read_values(stored_floats)
  );

  always_comb begin
    floats = stored_floats;
    if (float_valid) for (int r = 0; r < 3; r++) if (float.rd == float_sources[r]) floats[r] = float.value;
  end
endmodule
