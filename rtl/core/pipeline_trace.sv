// Shows the checked model's testbench what each stage holds: as named signals for waveforms, and as
// calls from which it draws pipeline diagrams. It steers nothing.
`ifdef FLYNN_CHECKED
module pipeline_trace
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
(
  input logic         clk,
  input logic         running,
  input hart_id_t     hart_id,

  input logic         group_valid,
  input fetch_group_t group,
  input slots_t       decode_valid,
  input fetched_t     fetched [Issue],
  input logic         decode_waiting,
  input slots_t       into_execute,
  input slots_t       execute_valid,
  input uop_t         execute_uops [Issue],
  input logic         execute_waiting,
  input logic         execute_waiting_on_late,
  input slots_t       into_memory,
  input slots_t       memory_valid,
  input uop_t         memory_uops [Issue],
  input logic         memory_load,
  input slots_t       committed,
  input stall_t       cause,
  input logic         trap_valid,
  input logic         redirect_valid,
  input logic         restart,

  input logic         deferred,  // The instruction that commits to a unit gets its result later.
  input uop_t         unit_uop,
  input logic         late_valid,
  input late_result_t late_result,
  input logic         float_valid,
  input reg_t         float_rd
);
  import "DPI-C" function void pipeline_fetch(
    input int unsigned hart, input longint unsigned pc, input longint unsigned parcels, input int unsigned count,
    input bit faulted);
  // Registers are numbered 0 to 63, with the `f` registers last.
  import "DPI-C" function void pipeline_result(input int unsigned hart, input int unsigned number);
  // The counts are of instructions. `awaited` is the register of a result that will come late, or 0.
  import "DPI-C" function void pipeline_cycle(
    input int unsigned hart, input int unsigned decoding, input bit decode_waits, input int unsigned issued,
    input int unsigned execute_cause, input int unsigned executed, input int unsigned cause,
    input int unsigned committed, input int unsigned unit_place, input int unsigned awaited, input bit trapped,
    input bit memory_empties, input bit redirected, input bit restarted);

  // Each stage's instructions as fetched, or zero for a bubble.
  // verilator lint_off UNUSEDSIGNAL
  instruction_t in_fetch [2], in_decode [Issue], in_execute [Issue], in_memory [Issue], in_write_back [Issue];
  // verilator lint_on UNUSEDSIGNAL

  function automatic instruction_t whole(instruction_t bits);
    return as_fetched(bits, bits[15:0]);
  endfunction

  always_comb begin
    automatic logic [2:0] second = is_compressed(group.parcels[15:0]) ? 3'd1 : 3'd2;
    in_fetch[0] = group_valid ? whole(group.parcels[31:0]) : '0;
    in_fetch[1] = group_valid && group.parcel_count > second ? whole(32'(group.parcels >> {second, 4'd0})) : '0;
    for (int s = 0; s < Issue; s++) begin
      in_decode[s]  = decode_valid[s] ? whole(fetched[s].bits) : '0;
      in_execute[s] = execute_valid[s] ? as_fetched(execute_uops[s].bits, execute_uops[s].first_parcel) : '0;
      in_memory[s]  = memory_valid[s] ? as_fetched(memory_uops[s].bits, memory_uops[s].first_parcel) : '0;
    end
  end

  always_ff @(posedge clk) for (int s = 0; s < Issue; s++) in_write_back[s] <= committed[s] ? in_memory[s] : '0;

  always @(posedge clk)
    if (running) begin
      automatic logic [5:0] target = {unit_uop.control.writes_f, unit_uop.control.writes_f ? unit_uop.bits[11:7]
                                                                                           : unit_uop.control.rd};
      if (group_valid)
        pipeline_fetch(32'(hart_id), group.pc, group.parcels, 32'(group.parcel_count), group.status != FETCHED);
      if (late_valid)  pipeline_result(32'(hart_id), 32'({late_result.to_fp, late_result.rd}));
      if (float_valid) pipeline_result(32'(hart_id), 32'({1'b1, float_rd}));
      pipeline_cycle(32'(hart_id), $countones(decode_valid), decode_waiting, $countones(into_execute),
                     !execute_waiting ? CORE_COMMIT
                                      : execute_waiting_on_late ? CORE_STALL_SCOREBOARD : CORE_STALL_OPERAND,
                     $countones(into_memory), 32'(cause), $countones(committed),
                     32'(memory_valid[0] && !memory_uops[0].control.needs.unit), deferred ? 32'(target) : 0,
                     trap_valid, memory_load, redirect_valid, restart);
    end
endmodule
`endif
