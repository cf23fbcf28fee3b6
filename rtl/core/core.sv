// An RV64 core: IF, ID, EX, MEM and WB, one or two instructions wide. This module only wires.
module core
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  input  logic              clk,
  input  logic              free_clk,
  input  logic              rst,
  input  hart_id_t          hart_id,
  input  settings_t         settings,
  input  logic              enabled,
  input  paddr_t            boot_address,
  input  paddr_t            device_tree_address,
  input  interrupts_t       interrupts,
  input  word_t             mtime,
  input  debug_control_t    debug_control,
  output debug_status_t     debug_status,
  output logic              busy,
  output marker_t           marker,
  output word_t             status_pc,
  output logic [3:0]        status_cause,

  output logic              fetch_valid,
  output paddr_t            fetch_address,
  output logic              fetch_invalidate,
  input  logic              fetch_hit,
  input  fetch_row_t        fetch_row,

  output logic              lookup_valid,
  output paddr_t            lookup_address,
  output logic              access_valid,
  output access_t           access,
  input  logic              access_done,
  input  access_reply_t     access_reply,
  input  logic              late_load_valid,
  output logic              late_load_ready,
  input  late_load_t        late_load,
  input  logic              drained,
  output logic              reservation_clear,

  output logic              offer_valid,
  output vector_offer_t     offer,
  input  logic              offer_done,
  input  vector_reply_t     offer_reply,
  input  logic              vector_translate_valid,
  input  word_t             vector_translate_address,
  input  logic              vector_translate_write,
  output logic              translate_done,
  output translation_t      vector_translation,
  input  logic              vector_result_valid,
  output logic              vector_result_ready,
  input  late_result_t      vector_result,
  input  vector_csrs_t      vector_csrs,
  output vector_csr_write_t vector_write,
  input  fp_flags_t         vector_flags,
  input  logic              vector_idle,
  output paddr_t            scalar_address,
  output logic              scalar_write,
  input  logic              scalar_conflict
);
  localparam int unsigned Last = Issue - 1;

  settings_t settings_q;
  always_ff @(posedge clk) if (rst) settings_q <= settings;

  logic             started, clearing, paused, injected_valid, resume_valid, redirect_valid, restarted, fetch_direct;
  logic [7:0]       clear_index;
  instruction_t     injected;
  word_t            resume_pc, clear_value;
  redirect_t        redirect;
  decode_mode_t     decode_mode;
  address_mode_t    fetch_mode, data_mode;
  slots_t           into_execute, into_memory, executed, memory_ready;
  slot_registers_t  execute_registers, memory_registers;
  slot_words_t      memory_values;
  write_registers_t written_registers;
  write_words_t     written_values;
  logic [31:0]      awaited, awaited_float;

  // ---- IF ----

  logic         page_valid, page_miss, group_valid, queue_has_room, flow_committed;
  word_t        page_address;
  translation_t page_translation;
  fetch_group_t group;
  resolution_t  flow;

  fetch_stage fetch_stage (
    .clk, .predictor(settings_q.predictor), .clearing, .clear_index, .paused, .injected_valid, .injected,
    .redirect_valid, .redirect, .learn_valid(flow_committed), .learn(flow),
    .direct(fetch_direct), .page_valid, .page_address, .page_miss, .page_translation,
    .fetch_valid, .fetch_address, .fetch_hit, .fetch_row, .group_valid, .group, .queue_has_room
  );

  // ---- ID ----

  slots_t          decode_valid, issuable;
  slot_fetched_t   fetched;
  slot_uops_t      decode_uops;
  slot_words_t     decode_a, decode_b;
  read_registers_t read_registers;
  read_words_t     read_values;

  fetch_queue fetch_queue (
    .clk, .flush(redirect_valid), .group_valid, .group, .has_room(queue_has_room),
    .valid(decode_valid), .fetched, .taken(into_execute)
  );

  decode_stage decode_stage (
    .settings(settings_q), .mode(decode_mode), .valid(decode_valid), .fetched, .read_registers, .read_values,
    .execute_registers, .memory_registers, .executed, .issuable, .uops(decode_uops), .a(decode_a), .b(decode_b)
  );

  // ---- EX ----

  logic        execute_load, execute_advance, execute_waiting, execute_waiting_on_late;
  logic        address_valid, address_for_write, address_located;
  slots_t      execute_valid;
  slot_uops_t  execute_uops;
  slot_words_t execute_a, execute_b, execute_results;
  word_t       product, address;
  outcome_t    execute_outcome;

  execute_stage execute_stage (
    .clk, .settings(settings_q), .load(execute_load), .in_valid(into_execute), .in_uops(decode_uops), .in_a(decode_a),
    .in_b(decode_b), .memory_registers, .memory_values, .memory_ready, .written_registers, .written_values, .awaited,
    .waiting(execute_waiting), .waiting_on_late(execute_waiting_on_late), .advance(execute_advance),
    .valid(execute_valid), .uops(execute_uops), .registers(execute_registers), .a(execute_a), .b(execute_b), .executed,
    .results(execute_results), .outcome(execute_outcome), .product, .address_valid, .address, .address_for_write
  );

  assign lookup_valid = address_valid && !address_for_write && address_located && !execute_waiting;

  // ---- MEM ----

  logic            memory_load, preempt, single, preempted, unit_valid, late_mispredicted;
  slots_t          memory_valid, committed, late;
  slot_uops_t      memory_uops;
  uop_t            unit_uop;
  word_t           unit_a, unit_b, unit_result;
  verdict_t        verdict;
  slot_registers_t result_registers;
  slot_words_t     results;

  memory_stage memory_stage (
    .clk, .rst, .load(memory_load), .in_valid(into_memory), .in_uops(execute_uops), .in_a(execute_a), .in_b(execute_b),
    .in_executed(executed), .in_results(execute_results), .in_outcome(execute_outcome), .product,
    .registers(memory_registers), .early_results(memory_values), .executed(memory_ready),
    .written_registers, .written_values, .awaited, .awaited_float,
    .preempt, .single, .preempted, .unit_valid, .unit_uop, .unit_a, .unit_b, .verdict, .unit_result,
    .valid(memory_valid), .uops(memory_uops), .late, .committed, .result_registers, .results, .late_mispredicted,
    .flow_committed, .flow
  );

  // ---- The units that MEM commits to ----

  kind_e        kind;
  verdict_t     memory_verdict, system_verdict, late_verdict;
  word_t        memory_result, system_result, arithmetic_result;
  word_t        scalar_translate_address, csr_value, return_target, restart_target;
  logic         scalar_translate_valid, walk_read_valid, walk_done, fetch_walk_valid;
  logic         late_valid, float_valid, arithmetic_idle, csr_read, csr_write, csr_legal;
  logic         return_from_machine, restart_valid, flush_translations, sleep;
  logic [38:12] fetch_walk_page;
  paddr_t       walk_address;
  translation_t translation;
  late_result_t late_result, float;
  read_words_t  floats;
  fp_flags_t    fpu_flags;

  assign kind        = unit_uop.control.kind;
  assign verdict     = kind == KIND_MEMORY ? memory_verdict : kind == KIND_SYSTEM ? system_verdict : late_verdict;
  assign unit_result = kind == KIND_MEMORY ? memory_result : kind == KIND_SYSTEM ? system_result : arithmetic_result;

  load_store_unit load_store_unit (
    .clk, .load(execute_advance && address_valid), .in_uops(execute_uops), .in_address(address),
    .in_located(address_located), .in_physical(lookup_address), .valid(unit_valid && kind == KIND_MEMORY),
    .store_data(unit_uop.control.reads_f[1] ? floats[1] : unit_b), .verdict(memory_verdict), .result(memory_result),
    .translate_valid(scalar_translate_valid), .translate_address(scalar_translate_address),
    .translate_done, .translation,
    .walk_valid(walk_read_valid), .walk_address, .vector_idle, .scalar_address, .scalar_write, .scalar_conflict,
    .access_valid, .access, .access_done, .access_reply
  );

  late_units late_units (
    .clk, .rst, .frm(decode_mode.frm), .fp_enabled(decode_mode.fp_enabled), .valid(unit_valid), .uop(unit_uop),
    .a(unit_a), .b(unit_b), .floats, .verdict(late_verdict), .result(arithmetic_result),
    .offer_valid, .offer, .offer_done, .offer_reply, .vector_result_valid, .vector_result_ready, .vector_result,
    .late_load_valid, .late_load_ready, .late_load, .late_valid, .late(late_result), .float_valid, .fpu_result(float),
    .fp_flags(fpu_flags), .idle(arithmetic_idle)
  );

  system_unit system_unit (
    .clk, .privilege(decode_mode.privilege), .valid(unit_valid && kind == KIND_SYSTEM), .uop(unit_uop),
    .rs1(unit_a[PaddrBits-1:0]), .verdict(system_verdict), .result(system_result),
    .arithmetic_idle(arithmetic_idle && vector_idle), .memory_idle(drained && vector_idle),
    .csr_read, .csr_write, .csr_value, .csr_legal, .fetch_walk_valid, .fetch_walk_page, .walk_done,
    .return_valid(reservation_clear), .return_from_machine, .return_target, .restart_valid, .restart_target,
    .flush_translations, .flush_instructions(fetch_invalidate), .sleep, .marker
  );

  // ---- WB ----

  logic unit_committed;

  assign unit_committed = unit_valid && verdict.done && !verdict.trapped;

  write_back_stage write_back_stage (
    .clk, .rst, .clearing, .clear_register(clear_index[4:0]), .clear_value, .result_registers, .results,
    .unit_committed, .unit_deferred(verdict.deferred), .unit_uop, .unit_result, .late_valid, .late(late_result),
    .float_valid, .float, .written_registers, .written_values, .awaited, .awaited_float,
    .read_registers, .read_values, .floats
  );

  // ---- Traps, translation and control ----

  logic        aborted, illegal, forget_translations, trap_valid, pmp_valid, pmp_machine;
  word_t       trap_pc, trap_value, trap_target;
  cause_t      trap_cause;
  logic [1:0]  flow_event;
  logic [2:0]  pmp_rights;
  logic [43:0] root;
  page_t       pmp_page;

  assign status_pc  = memory_valid[0] || !memory_valid[Last] ? memory_uops[0].pc : memory_uops[Last].pc;
  assign aborted    = preempted || (unit_valid && verdict.done && verdict.trapped);
  assign flow_event = {flow.guess.flow != FLOW_BRANCH, flow.outcome.mispredicted};

  // A page fault empties the TLBs, so that its handler can mend the entry without a fence.
  always_comb begin
    {illegal, forget_translations, trap_pc, trap_value} = '0;
    if (preempted) trap_pc = status_pc;
    else if (aborted) begin
      illegal             = verdict.cause == ILLEGAL_INSTRUCTION;
      forget_translations = is_translation_fault(verdict.cause);
      trap_pc             = unit_uop.pc;
      trap_value          = illegal ? 64'(as_fetched(unit_uop.bits, unit_uop.first_parcel)) : unit_result;
    end
  end

  privileged_state privileged_state (
    .clk, .free_clk, .rst, .hart_id, .enabled, .boot_address, .device_tree_address, .interrupts, .mtime, .busy,
    .debug_control, .debug_status, .injected_valid, .injected,
    .csr_read, .csr_write, .instruction(unit_uop.bits), .rs1(unit_a), .csr_value, .csr_legal,
    .preempt, .single, .preempted, .aborted, .exception(verdict.cause), .trap_pc, .trap_value,
    .trap_valid, .trap_cause, .trap_target, .return_valid(reservation_clear), .return_from_machine, .return_target,
    .sleep, .started, .clearing, .clear_index, .clear_value, .paused, .resume_valid, .resume_pc,
    .cause(status_cause), .committed, .flow_valid(flow_committed), .flow_event,
    .fp_flags(fpu_flags | vector_flags), .float_committed(unit_committed && unit_uop.control.writes_f),
    .vector_committed(offer_valid && offer_done && !illegal), .vector_csrs, .vector_write, .restarted, .fetch_direct,
    .decode_mode, .fetch_mode, .data_mode, .root, .pmp_valid, .pmp_page, .pmp_machine, .pmp_rights
  );

  mmu mmu (
    .clk, .rst, .flush(clearing || flush_translations || forget_translations), .fetch_mode, .data_mode, .root,
    .page_valid, .page_address, .page_miss, .page_translation,
    .early_valid(address_valid), .early_address(address), .early_write(address_for_write),
    .early_located(address_located), .early_physical(lookup_address),
    .translate_valid(scalar_translate_valid || vector_translate_valid),
    .translate_address(kind == KIND_VECTOR ? vector_translate_address : scalar_translate_address),
    .translate_write(kind == KIND_VECTOR ? vector_translate_write : scalar_write), .translate_done, .translation,
    .fetch_walk_valid, .fetch_walk_page, .walk_done, .pmp_valid, .pmp_page, .pmp_machine, .pmp_rights,
    .read_valid(walk_read_valid), .read_address(walk_address), .read_done(access_done), .read_data(access_reply.data)
  );

  always_comb begin
    vector_translation = translation;
    if (vector_translate_valid) vector_translation.fault |= !in_ram(64'(translation.address));
  end

  pipeline_control pipeline_control (
    .clk, .resume_valid, .resume_pc, .paused, .aborted, .trap_target, .restart_valid, .restart_target,
    .late_mispredicted, .late_flow(flow), .memory_valid, .memory_uops, .committed, .unit_valid, .verdict,
    .execute_valid, .execute_uops, .execute_waiting, .execute_waiting_on_late, .execute_outcome,
    .decode_valid(decode_valid[0]), .issuable, .memory_load, .into_memory, .execute_advance, .execute_load,
    .into_execute, .redirect_valid, .redirect, .restarted, .cause(status_cause)
  );

  core_monitor monitor (
    .clk, .free_clk, .rst, .hart_id, .started, .cause(status_cause), .committed, .late, .uops(memory_uops), .results,
    .deferred(verdict.deferred), .flow_valid(flow_committed), .flow_event, .late_valid, .late_result,
    .float_valid, .float, .walk_done, .trap_valid, .trap_cause, .trap_pc, .trap_value
  );

`ifdef FLYNN_CHECKED
  pipeline_trace trace (
    .clk, .running(started && !rst), .hart_id, .group_valid, .group, .decode_valid, .fetched,
    .decode_waiting(!issuable[0]), .into_execute, .execute_valid, .execute_uops, .execute_waiting,
    .execute_waiting_on_late, .into_memory, .memory_valid, .memory_uops, .memory_load, .committed, .cause(status_cause),
    .trap_valid, .redirect_valid, .restart(redirect.restart), .deferred(unit_committed && verdict.deferred), .unit_uop,
    .late_valid, .late_result, .float_valid, .float_rd(float.rd)
  );
`endif
endmodule
