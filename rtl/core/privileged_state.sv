// The state that the privileged architecture adds to a hart: wires the banks of CSRs to the CSR file.
module privileged_state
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
  input  logic              enabled,
  input  paddr_t            boot_address,
  input  paddr_t            device_tree_address,
  input  interrupts_t       interrupts,
  input  word_t             mtime,
  output logic              busy,

  input  debug_control_t    debug_control,
  output debug_status_t     debug_status,
  output logic              injected_valid,
  output instruction_t      injected,

  input  logic              csr_read,
  input  logic              csr_write,
  input  instruction_t      instruction,
  input  word_t             rs1,
  output word_t             csr_value,
  output logic              csr_legal,

  output logic              preempt,
  output logic              single,
  input  logic              preempted,
  input  logic              aborted,
  input  exception_e        exception,
  input  word_t             trap_pc,
  input  word_t             trap_value,
  output logic              trap_valid,
  output cause_t            trap_cause,
  output word_t             trap_target,
  input  logic              return_valid,
  input  logic              return_from_machine,
  output word_t             return_target,
  input  logic              sleep,

  output logic              started,
  output logic              clearing,
  output logic [7:0]        clear_index,
  output word_t             clear_value,
  output logic              paused,
  output logic              resume_valid,
  output word_t             resume_pc,

  input  stall_t            cause,
  input  slots_t            committed,
  input  logic              flow_valid,
  input  logic [1:0]        flow_event,

  input  fp_flags_t         fp_flags,
  input  logic              float_committed,
  input  logic              vector_committed,
  input  vector_csrs_t      vector_csrs,
  output vector_csr_write_t vector_write,

  input  logic              restarted,
  output logic              fetch_direct,
  output decode_mode_t      decode_mode,
  output address_mode_t     fetch_mode,
  output address_mode_t     data_mode,
  output logic [43:0]       root,
  input  logic              pmp_valid,
  input  page_t             pmp_page,
  input  logic              pmp_machine,
  output logic [2:0]        pmp_rights
);
  csr_access_t access;
  word_t       write_value, trap_read, pmp_read, counter_read, debug_read;
  logic        trap_exists, pmp_exists, counter_exists, debug_exists;
  logic        write_names_seip, pmp_locked, halted, float_written, switch_valid, interrupt_pending, interrupt_due;
  logic [3:0]  interrupt_code;
  logic [11:0] interrupt_lines;
  privilege_e  privilege, switch_privilege;
  status_t     status;

  assign trap_cause = '{is_interrupt: preempted, code: preempted ? interrupt_code : exception};

  csr_file csr_file (
    .clk, .rst, .hart_id, .read(csr_read), .write(csr_write), .instruction, .rs1, .value(csr_value), .legal(csr_legal),
    .access, .write_value, .write_names_seip, .bank_exists(trap_exists || pmp_exists || counter_exists || debug_exists),
    .bank_value(trap_read | pmp_read | counter_read | debug_read), .privilege, .status, .pmp_locked, .halted,
    .fp_flags, .float_written, .vector_csrs, .vector_write,
    .restarted, .fetch_direct, .decode_mode, .fetch_mode, .data_mode, .root
  );

  trap_registers trap_registers (
    .clk, .rst, .access, .write_value, .write_names_seip, .read_exists(trap_exists), .read_value(trap_read),
    .interrupt_lines, .interrupt_pending, .interrupt_due, .interrupt_code,
    .trap_valid, .trap_cause, .trap_pc, .trap_value, .trap_target, .return_valid, .return_from_machine, .return_target,
    .switch_valid, .switch_privilege, .float_written(float_written || float_committed || fp_flags != '0),
    .vector_written(vector_committed || vector_write.write_vstart || vector_write.write_vxrm
                    || vector_write.write_vxsat),
    .privilege, .status
  );

  pmp pmp (
    .clk, .rst, .access, .write_value, .read_exists(pmp_exists), .read_value(pmp_read), .any_locked(pmp_locked),
    .check_valid(pmp_valid), .check_page(pmp_page), .check_machine(pmp_machine), .rights(pmp_rights)
  );

  hardware_counters hardware_counters (
    .clk, .free_clk, .running(started), .clearing, .clear_index(clear_index[3:0]), .privilege,
    .access, .write_value, .read_exists(counter_exists), .read_value(counter_read),
    .mtime, .cause, .retired(2'(committed[0]) + (2'(committed) >> 1)), .flow_valid, .flow_event
  );

  run_control run_control (
    .clk, .rst, .enabled, .hart_id, .boot_address, .device_tree_address, .interrupts, .interrupt_lines, .busy,
    .debug_control, .debug_status, .injected_valid, .injected,
    .access, .write_value, .read_exists(debug_exists), .read_value(debug_read),
    .privilege, .switch_valid, .switch_privilege, .interrupt_pending, .interrupt_due, .sleep, .preempt, .single,
    .retiring(committed != '0), .aborted, .preempted, .at_breakpoint(exception == BREAKPOINT), .aborted_pc(trap_pc),
    .trap_valid, .started, .clearing, .clear_index, .clear_value, .paused, .halted, .resume_valid, .resume_pc
  );
endmodule
