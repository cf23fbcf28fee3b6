// Whether the hart runs: off, clearing its tables after reset, running, asleep, or halted by the debugger.
//
// A halted hart fetches nothing, and executes only what the debug module hands it, in machine mode.
// The hart's inputs from other clock domains are registered here, so that its own clock can stop.
module run_control
  import system_pkg::*;
  import isa_pkg::*;
  import csr_pkg::*;
(
  input  logic           clk,
  input  logic           rst,
  input  logic           enabled,
  input  hart_id_t       hart_id,
  input  paddr_t         boot_address,
  input  paddr_t         device_tree_address,
  input  interrupts_t    interrupts,
  output logic [11:0]    interrupt_lines,   // As in mip.
  output logic           busy,              // The clock must run.

  input  debug_control_t debug_control,
  output debug_status_t  debug_status,
  output logic           injected_valid,
  output instruction_t   injected,

  input  csr_access_t    access,
  input  word_t          write_value,
  output logic           read_exists,
  output word_t          read_value,

  input  privilege_e     privilege,
  output logic           switch_valid,
  output privilege_e     switch_privilege,

  input  logic           interrupt_pending,
  input  logic           interrupt_due,
  input  logic           sleep,
  output logic           preempt,
  output logic           single,

  input  logic           retiring,
  input  logic           aborted,           // The instruction at `aborted_pc` is preempted or traps.
  input  logic           preempted,
  input  logic           at_breakpoint,
  input  word_t          aborted_pc,
  output logic           trap_valid,

  output logic           started,
  output logic           clearing,
  output logic [7:0]     clear_index,
  output word_t          clear_value,       // Of the integer register with that number.
  output logic           paused,
  output logic           halted,
  output logic           resume_valid,
  output word_t          resume_pc          // dpc, which after reset is the boot address.
);
  typedef enum logic [2:0] {OFF, CLEARING, RUNNING, ASLEEP, HALTED} state_e;

  state_e     state_q;
  interrupts_t interrupts_q;
  logic       quiet_q, halt_q, resume_q, step_q, stepped_q, executed_q, faulted_q;
  logic [3:0] break_enable_q;  // By privilege.
  logic [2:0] halt_cause_q;
  privilege_e saved_privilege_q;
  word_t      data_q;

  logic inputs_changed, wakes, halting;

  assign inputs_changed = interrupts != interrupts_q || debug_control.halt != halt_q || (enabled && state_q == OFF);
  assign busy           = !quiet_q || inputs_changed;
  assign wakes          = interrupt_pending || halt_q;

  assign started      = state_q >= RUNNING;
  assign clearing     = state_q == CLEARING;
  assign halted       = state_q == HALTED;
  assign paused       = state_q != RUNNING;
  assign resume_valid = !started || (halted && resume_q);

  assign single  = step_q;
  assign preempt = (halt_q || stepped_q || (interrupt_due && !step_q)) && !halted;

  always_comb begin
    {halting, trap_valid} = '0;
    if (aborted && !halted) begin
      halting    = preempted ? halt_q || stepped_q : at_breakpoint && break_enable_q[privilege];
      trap_valid = !halting;
    end
  end

  assign switch_valid     = halting || (halted && resume_q);
  assign switch_privilege = halted ? saved_privilege_q : MACHINE;
  assign debug_status     = '{halted: halted, executed: executed_q, faulted: faulted_q, data: data_q};

  always_ff @(posedge clk) begin
    if (inputs_changed || rst) begin
      {interrupts_q, halt_q} <= {interrupts, debug_control.halt};
      interrupt_lines <= {interrupts.machine_external, 1'b0, interrupts.supervisor_external, 1'b0,
                          interrupts.machine_timer, 3'd0, interrupts.machine_software, 3'd0};
    end
    quiet_q <= !inputs_changed && (state_q == OFF || (state_q == ASLEEP && !wakes));
    {resume_q, injected_valid, executed_q} <= '0;

    case (state_q)
      OFF: begin
        resume_pc   <= 64'(boot_address);
        clear_index <= '0;
        clear_value <= '0;
        if (enabled) state_q <= CLEARING;
      end
      CLEARING: begin
        resume_pc   <= 64'(boot_address);
        clear_index <= clear_index + 8'd1;
        clear_value <= clear_index[4:0] == A0 - 5'd1 ? 64'(hart_id)
                     : clear_index[4:0] == A1 - 5'd1 ? 64'(device_tree_address) : '0;
        if (&clear_index) state_q <= RUNNING;
      end
      RUNNING: begin
        if (step_q && (retiring || trap_valid)) stepped_q <= 1'b1;
        if (sleep && !step_q) state_q <= ASLEEP;
        if (halting) begin
          {state_q, resume_pc, saved_privilege_q, stepped_q} <= {HALTED, aborted_pc, privilege, 1'b0};
          halt_cause_q <= !preempted ? 3'd1 : halt_q ? 3'd3 : 3'd4;
        end
      end
      ASLEEP: if (wakes) state_q <= RUNNING;
      default: begin
        {resume_q, injected_valid, injected} <=
          {debug_control.resume, debug_control.execute, debug_control.instruction};
        {executed_q, faulted_q} <= {retiring || aborted, aborted};
        if (debug_control.write_data) data_q <= debug_control.data;
        if (resume_q) state_q <= RUNNING;
        if (access.write && access.address == CSR_DPC)       resume_pc <= write_value & ~64'd1;
        if (access.write && access.address == CSR_DSCRATCH0) data_q <= write_value;
        if (access.write && access.address == CSR_DCSR) begin
          {break_enable_q, step_q} <= {write_value[15], 1'b0, write_value[13:12], write_value[2]};
          if (write_value[1:0] != 2'd2) saved_privilege_q <= privilege_e'(write_value[1:0]);
        end
      end
    endcase

    if (access.read) begin
      read_exists <= halted && access.address inside {CSR_DCSR, CSR_DPC, CSR_DSCRATCH0};
      case (access.address)
        CSR_DCSR:      read_value <= 64'({4'd4, 12'd0, break_enable_q, 3'd0, halt_cause_q, 3'd0,
                                          step_q, saved_privilege_q});
        CSR_DPC:       read_value <= resume_pc;
        CSR_DSCRATCH0: read_value <= data_q;
        default:       read_value <= '0;
      endcase
    end

    if (rst) begin
      state_q <= OFF;
      {quiet_q, step_q, stepped_q, break_enable_q, faulted_q, data_q} <= '0;
    end
  end
endmodule
