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
  output logic              drain_request,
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

  logic            started, clearing, paused, injected_valid, resume_valid, redirect_valid;
  logic [7:0]      clear_index;
  instruction_t    injected;
  word_t           resume_pc;
  redirect_t       redirect;
  decode_mode_t    decode_mode;
  address_mode_t   fetch_mode, data_mode;
  register_write_t in_memory [Issue], in_write_back [Issue+1];
  slots_t          in_memory_ready, into_execute, into_memory;
  logic [31:0]     awaited, awaited_float;

  // ---- IF ----

  logic         page_valid, page_miss, group_valid, queue_has_room, flow_committed, flow_first;
  word_t        page_address;
  translation_t page_translation;
  fetch_group_t group;
  uop_t         memory_uops [Issue], flow_uop;
  outcome_t     flow_outcome;

  assign flow_uop = flow_first ? memory_uops[0] : memory_uops[Last];

  fetch_stage fetch_stage (
    .clk, .predictor(settings_q.predictor), .clearing, .clear_index, .paused, .injected_valid, .injected,
    .redirect_valid, .redirect,
    .learn_valid(flow_committed), .learn_guess(flow_uop.prediction), .learn_backward(flow_uop.immediate[31]),
    .learn_key(flow_uop.pc[12:1] + 12'(!is_compressed(flow_uop.first_parcel))), .learn_outcome(flow_outcome),
    .direct(fetch_mode.space == SPACE_DIRECT), .page_valid, .page_address, .page_miss, .page_translation,
    .fetch_valid, .fetch_address, .fetch_hit, .fetch_row, .group_valid, .group, .queue_has_room
  );

  // ---- ID ----

  slots_t      decode_valid, issuable;
  fetched_t    fetched [Issue];
  uop_t        decode_uops [Issue];
  word_t       decode_a [Issue], decode_b [Issue], read_values [2*Issue];
  reg_t        read_registers [2*Issue];
  logic [31:0] execute_written, memory_written, not_early;

  fetch_queue fetch_queue (
    .clk, .flush(redirect_valid), .group_valid, .group, .has_room(queue_has_room),
    .valid(decode_valid), .fetched, .taken(into_execute)
  );

  decode_stage decode_stage (
    .settings(settings_q), .mode(decode_mode), .valid(decode_valid), .fetched, .read_registers, .read_values,
    .unwritten(execute_written | memory_written), .not_early, .issuable, .uops(decode_uops), .a(decode_a), .b(decode_b)
  );

  // ---- EX ----

  logic        execute_load, execute_advance, execute_waiting, execute_waiting_on_late;
  logic        address_valid, address_aligned, address_for_write, address_located;
  slots_t      execute_valid, execute_surviving, executed;
  uop_t        execute_uops [Issue];
  word_t       execute_a [Issue], execute_b [Issue], execute_results [Issue], product, address;
  outcome_t    execute_outcome;
  checkpoint_t execute_checkpoint;

  execute_stage execute_stage (
    .clk, .settings(settings_q), .load(execute_load), .in_valid(into_execute), .in_uops(decode_uops), .in_a(decode_a),
    .in_b(decode_b), .in_memory, .in_memory_ready, .in_write_back, .awaited, .written(execute_written), .not_early,
    .waiting(execute_waiting), .waiting_on_late(execute_waiting_on_late), .advance(execute_advance),
    .valid(execute_valid), .surviving(execute_surviving), .uops(execute_uops), .a(execute_a), .b(execute_b), .executed,
    .results(execute_results), .outcome(execute_outcome), .checkpoint(execute_checkpoint), .product,
    .address_valid, .address, .address_aligned, .address_for_write
  );

  assign lookup_valid = address_valid && address_located && !execute_waiting;

  // ---- MEM ----

  logic            memory_load, preempt, single, preempted, unit_valid, flow_late;
  slots_t          memory_valid, committed, late;
  uop_t            unit_uop;
  word_t           unit_a, unit_b, unit_result, floats [3];
  verdict_t        verdict;
  register_write_t results [Issue];
  stall_t          memory_stall;

  memory_stage memory_stage (
    .clk, .rst, .load(memory_load), .in_valid(into_memory), .in_uops(execute_uops), .in_a(execute_a), .in_b(execute_b),
    .in_executed(executed), .in_results(execute_results), .in_outcome(execute_outcome), .product,
    .in_memory, .in_memory_ready, .written(memory_written), .in_write_back, .awaited, .awaited_float,
    .preempt, .single, .preempted, .unit_valid, .unit_uop, .unit_a, .unit_b, .verdict, .unit_result,
    .valid(memory_valid), .uops(memory_uops), .committed, .late, .results, .stall(memory_stall),
    .flow_committed, .flow_first, .flow_late, .flow_outcome
  );

  // ---- The units that MEM commits to ----

  kind_e           kind;
  verdict_t        memory_verdict, system_verdict, late_verdict;
  word_t           memory_result, system_result, scalar_translate_address, csr_value, return_target, restart_target;
  logic            scalar_translate_valid, walk_read_valid, walk_done, fetch_walk_valid, release_waits, fence_waits;
  logic            late_valid, float_valid, arithmetic_idle, csr_read, csr_write, csr_legal;
  logic            return_valid, return_from_machine, restart_valid, flush_translations, sleep;
  logic [38:12]    fetch_walk_page;
  paddr_t          walk_address;
  translation_t    translation;
  late_result_t    late_result;
  register_write_t float;
  fp_flags_t       fpu_flags;

  assign kind        = unit_uop.control.kind;
  assign verdict     = kind == KIND_MEMORY ? memory_verdict : kind == KIND_SYSTEM ? system_verdict : late_verdict;
  assign unit_result = kind == KIND_MEMORY ? memory_result : kind == KIND_SYSTEM ? system_result : offer_reply.value;

  load_store_unit load_store_unit (
    .clk, .load(execute_advance && address_valid), .in_address(address), .in_located(address_located && address_aligned),
    .in_physical(lookup_address), .valid(unit_valid && kind == KIND_MEMORY), .op(unit_uop.control.memory_op),
    .instruction(unit_uop.bits), .to_float(unit_uop.control.writes_f), .pc_hash(unit_uop.pc[8:1]),
    .store_data(unit_uop.control.reads_f[1] ? floats[1] : unit_b), .verdict(memory_verdict), .result(memory_result),
    .translate_valid(scalar_translate_valid), .translate_address(scalar_translate_address), .translate_done, .translation,
    .walk_valid(walk_read_valid), .walk_address, .earlier_done(drained && vector_idle), .drain_request(release_waits),
    .scalar_address, .scalar_write, .scalar_conflict, .access_valid, .access, .access_done, .access_reply
  );

  late_units late_units (
    .clk, .rst, .frm(decode_mode.frm), .fp_enabled(decode_mode.fp_enabled), .valid(unit_valid), .kind,
    .instruction(unit_uop.bits), .reads_float(unit_uop.control.reads_f[0]),
    .has_result(unit_uop.control.writes_f || unit_uop.control.rd != Zero), .a(unit_a), .b(unit_b), .floats,
    .verdict(late_verdict), .offer_valid, .offer, .offer_done, .offer_trapped(offer_reply.trapped),
    .offer_cause(offer_reply.cause), .vector_result_valid, .vector_result_ready, .vector_result,
    .late_load_valid, .late_load_ready, .late_load, .late_valid, .late(late_result), .float_valid, .float,
    .fp_flags(fpu_flags), .idle(arithmetic_idle)
  );

  system_unit system_unit (
    .clk, .privilege(decode_mode.privilege), .valid(unit_valid && kind == KIND_SYSTEM), .uop(unit_uop),
    .rs1(unit_a[PaddrBits-1:0]), .verdict(system_verdict), .result(system_result),
    .arithmetic_idle(arithmetic_idle && vector_idle), .memory_idle(drained && vector_idle), .drain_request(fence_waits),
    .csr_read, .csr_write, .csr_value, .csr_legal, .fetch_walk_valid, .fetch_walk_page, .walk_done,
    .return_valid, .return_from_machine, .return_target, .restart_valid, .restart_target, .flush_translations,
    .flush_instructions(fetch_invalidate), .sleep, .marker
  );

  assign drain_request     = release_waits || fence_waits;
  assign reservation_clear = return_valid;

  // ---- WB ----

  logic unit_finished, unit_committed;

  assign unit_finished  = unit_valid && verdict.done;
  assign unit_committed = unit_finished && !verdict.trapped;

  write_back_stage write_back_stage (
    .clk, .rst, .clearing, .clear_register(clear_index[4:0]), .hart_id, .device_tree_address, .results, .unit_committed,
    .unit_deferred(verdict.deferred), .unit_writes_float(unit_uop.control.writes_f), .unit_rd(unit_uop.bits[11:7]),
    .unit_result, .late_valid, .late(late_result), .float_valid, .float, .in_write_back, .awaited, .awaited_float,
    .read_registers, .read_values, .read_float(unit_uop.control.reads_f != '0),
    .read_float_registers('{unit_uop.bits[19:15], unit_uop.bits[24:20], unit_uop.bits[31:27]}), .read_float_values(floats)
  );

  // ---- Traps, translation and control ----

  logic        aborted, illegal, trap_valid, pmp_valid, pmp_machine;
  word_t       trap_pc, trap_value, trap_target;
  cause_t      trap_cause;
  logic [1:0]  flow_event;
  logic [2:0]  pmp_rights;
  logic [43:0] root;
  page_t       pmp_page;

  assign status_pc  = memory_valid[0] || !memory_valid[Last] ? memory_uops[0].pc : memory_uops[Last].pc;
  assign aborted    = preempted || (unit_finished && verdict.trapped);
  assign illegal    = verdict.trapped && verdict.cause == ILLEGAL_INSTRUCTION;
  assign trap_pc    = preempted ? status_pc : unit_uop.pc;
  assign trap_value = preempted ? '0 : illegal ? 64'(as_fetched(unit_uop.bits, unit_uop.first_parcel)) : unit_result;
  assign flow_event = {flow_uop.control.kind != KIND_BRANCH, flow_outcome.mispredicted};

  privileged_state privileged_state (
    .clk, .free_clk, .rst, .hart_id, .enabled, .boot_address, .interrupts, .mtime, .busy,
    .debug_control, .debug_status, .injected_valid, .injected,
    .csr_read, .csr_write, .instruction(unit_uop.bits), .rs1(unit_a), .csr_value, .csr_legal,
    .preempt, .single, .preempted, .aborted, .exception(verdict.cause), .trap_pc, .trap_value,
    .trap_valid, .trap_cause, .trap_target, .return_valid, .return_from_machine, .return_target, .sleep,
    .started, .clearing, .clear_index, .paused, .resume_valid, .resume_pc,
    .cause(status_cause), .committed, .flow_valid(flow_committed), .flow_event,
    .fp_flags(fpu_flags | vector_flags), .float_committed(unit_committed && unit_uop.control.writes_f),
    .vector_committed(offer_valid && offer_done && !illegal), .vector_csrs, .vector_write,
    .decode_mode, .fetch_mode, .data_mode, .root, .pmp_valid, .pmp_page, .pmp_machine, .pmp_rights
  );

  // A page fault empties the TLBs, so that its handler can mend the entry without a fence.
  mmu mmu (
    .clk, .rst, .fetch_mode, .data_mode, .root,
    .flush(clearing || flush_translations || (trap_valid && !preempted && is_translation_fault(verdict.cause))),
    .page_valid, .page_address, .page_miss, .page_translation,
    .early_valid(address_valid), .early_address(address), .early_write(address_for_write),
    .early_located(address_located), .early_physical(lookup_address),
    .translate_valid(scalar_translate_valid || vector_translate_valid),
    .translate_address(kind == KIND_VECTOR ? vector_translate_address : scalar_translate_address),
    .translate_write(kind == KIND_VECTOR ? vector_translate_write : scalar_write), .translate_done, .translation,
    .fetch_walk_valid, .fetch_walk_page, .walk_done, .pmp_valid, .pmp_page, .pmp_machine, .pmp_rights,
    .read_valid(walk_read_valid), .read_address(walk_address), .read_done(access_done), .read_data(access_reply.data)
  );

  assign vector_translation = '{fault: translation.fault || !in_ram(64'(translation.address)),
                                cause: translation.cause, address: translation.address};

  pipeline_control pipeline_control (
    .clk, .resume_valid, .resume_pc, .paused, .aborted, .trap_target, .restart_valid, .restart_target,
    .oldest_checkpoint(memory_valid[0] ? memory_uops[0].prediction.checkpoint : memory_uops[Last].prediction.checkpoint),
    .late_resolved(flow_committed && flow_late), .late_outcome(flow_outcome), .late_guess(flow_uop.prediction),
    .memory_valid, .committed, .memory_stall, .execute_valid(execute_valid[0]), .execute_surviving, .execute_waiting,
    .execute_waiting_on_late, .execute_outcome, .execute_checkpoint, .decode_valid(decode_valid[0]), .issuable,
    .memory_load, .into_memory, .execute_advance, .execute_load, .into_execute, .redirect_valid, .redirect,
    .cause(status_cause)
  );

  core_monitor monitor (
    .clk, .free_clk, .rst, .hart_id, .started, .cause(status_cause), .committed, .late, .flow_valid(flow_committed),
    .flow_event, .walk_done, .trap_valid, .uops(memory_uops), .results, .deferred(verdict.deferred),
    .late_valid, .late_result, .float_valid, .float, .trap_cause, .trap_pc, .trap_value
  );
endmodule
