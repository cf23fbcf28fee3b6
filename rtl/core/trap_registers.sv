// The privilege level and the CSRs of trap handling: which interrupt is due, where a trap goes, and
// what entering and leaving a handler do.
//
// Timing: `read_value` follows a read by a cycle, and is zero for other CSRs.
module trap_registers
  import system_pkg::*;
  import csr_pkg::*;
(
  input  logic        clk,
  input  logic        rst,

  input  csr_access_t access,
  input  word_t       write_value,
  input  logic        write_names_seip,  // Else a set or clear must not copy the PLIC's line into mip.
  output logic        read_exists,
  output word_t       read_value,

  input  logic [11:0] interrupt_lines,    // As in mip.
  output logic        interrupt_pending,  // Enabled or not: this ends a wfi.
  output logic        interrupt_due,
  output logic [3:0]  interrupt_code,

  input  logic        trap_valid,
  input  cause_t      trap_cause,
  input  word_t       trap_pc,
  input  word_t       trap_value,
  output word_t       trap_target,

  input  logic        return_valid,
  input  logic        return_from_machine,
  output word_t       return_target,

  input  logic        switch_valid,       // The debugger's way to another privilege.
  input  privilege_e  switch_privilege,

  input  logic        float_written,
  input  logic        vector_written,
  output privilege_e  privilege,
  output status_t     status
);
  // Index 1 is machine mode's and index 0 supervisor mode's.
  word_t       tvec_q [2], scratch_q [2], epc_q [2], tval_q [2];
  cause_t      cause_q [2];
  logic [15:0] medeleg_q;
  logic [11:0] mideleg_q, mie_q, mip_q, mip;

  // ---- Interrupts ----

  assign mip               = mip_q | interrupt_lines;
  assign interrupt_pending = (mip & mie_q) != '0;

  always_comb begin : choose_interrupt
    logic [11:0] due;
    {due, interrupt_code} = '0;
    if (interrupt_pending) begin
      if (privilege != MACHINE || status.mie) due = mip & mie_q & ~mideleg_q;
      if (due == '0 && (privilege == USER || (privilege == SUPERVISOR && status.sie))) due = mip & mie_q & mideleg_q;
      interrupt_code = due[11] ? 4'd11 : due[3] ? 4'd3 : due[7] ? 4'd7 : due[9] ? 4'd9 : due[1] ? 4'd1 : 4'd5;
    end
    interrupt_due = due != '0;
  end

  // ---- Traps ----

  logic to_machine;

  always_comb begin
    {to_machine, trap_target} = '0;
    if (trap_valid) begin
      to_machine  = privilege == MACHINE
                    || !(trap_cause.is_interrupt ? mideleg_q[trap_cause.code] : medeleg_q[trap_cause.code]);
      trap_target = {tvec_q[to_machine][63:2]
                     + (tvec_q[to_machine][0] && trap_cause.is_interrupt ? 62'(trap_cause.code) : '0), 2'd0};
    end
  end

  assign return_target = epc_q[return_from_machine];

  // ---- The registers ----

  logic machine;  // The addressed register is machine mode's.
  assign machine = access.address[9];

  always_ff @(posedge clk)
    if (access.read) begin : read
      automatic word_t mstatus = {status.fs == StateDirty || status.vs == StateDirty, 27'd0, 4'b1010, 9'd0, status};
      read_exists <= 1'b1;
      case (access.address)
        CSR_MSTATUS:                read_value <= mstatus;
        CSR_SSTATUS:                read_value <= mstatus & SstatusReadable;
        CSR_MEDELEG:                read_value <= 64'(medeleg_q);
        CSR_MIDELEG:                read_value <= 64'(mideleg_q);
        CSR_MIE, CSR_SIE:           read_value <= {52'd0, machine ? mie_q : mie_q & mideleg_q};
        CSR_MIP, CSR_SIP:           read_value <= {52'd0, machine ? mip : mip & mideleg_q};
        CSR_MTVEC, CSR_STVEC:       read_value <= tvec_q[machine];
        CSR_MSCRATCH, CSR_SSCRATCH: read_value <= scratch_q[machine];
        CSR_MEPC, CSR_SEPC:         read_value <= epc_q[machine];
        CSR_MCAUSE, CSR_SCAUSE:     read_value <= cause_word(cause_q[machine]);
        CSR_MTVAL, CSR_STVAL:       read_value <= tval_q[machine];
        default:                    {read_exists, read_value} <= '0;
      endcase
    end

  function automatic logic [22:0] merged(logic [22:0] old, logic [22:0] writable);
    return old & ~writable | write_value[22:0] & writable;
  endfunction

  always_ff @(posedge clk) begin
    if (access.write)
      case (access.address)
        CSR_MSTATUS: status <= merged(status, MstatusWritable & ~(write_value[12:11] == 2'd2 ? 23'h1800 : '0));
        CSR_SSTATUS: status <= merged(status, SstatusWritable);
        CSR_MEDELEG: medeleg_q <= write_value[15:0] & MedelegWritable;
        CSR_MIDELEG: mideleg_q <= write_value[11:0] & SupervisorInterrupts;
        CSR_MIE:     mie_q <= write_value[11:0] & AllInterrupts;
        CSR_SIE:     mie_q <= 12'(merged(23'(mie_q), 23'(mideleg_q)));
        CSR_MIP:     mip_q <= 12'(merged(23'(mip_q), 23'({write_names_seip, 9'h022})));
        CSR_SIP:     if (mideleg_q[1]) mip_q[1] <= write_value[1];
        CSR_MTVEC, CSR_STVEC:       tvec_q[machine] <= write_value & ~64'd2;
        CSR_MSCRATCH, CSR_SSCRATCH: scratch_q[machine] <= write_value;
        CSR_MEPC, CSR_SEPC:         epc_q[machine] <= write_value & ~64'd1;
        CSR_MCAUSE, CSR_SCAUSE:     cause_q[machine] <= {write_value[63], write_value[3:0]};
        CSR_MTVAL, CSR_STVAL:       tval_q[machine] <= write_value;
        default: ;
      endcase

    if (float_written)  status.fs <= StateDirty;
    if (vector_written) status.vs <= StateDirty;

    if (trap_valid) begin
      epc_q[to_machine]   <= trap_pc;
      cause_q[to_machine] <= trap_cause;
      tval_q[to_machine]  <= trap_value;
      privilege           <= to_machine ? MACHINE : SUPERVISOR;
      if (to_machine) {status.mpp, status.mpie, status.mie} <= {privilege, status.mie, 1'b0};
      else            {status.spp, status.spie, status.sie} <= {privilege == SUPERVISOR, status.sie, 1'b0};
    end else if (return_valid && return_from_machine) begin
      privilege <= status.mpp;
      {status.mpp, status.mpie, status.mie, status.mprv} <=
        {USER, 1'b1, status.mpie, status.mprv && status.mpp == MACHINE};
    end else if (return_valid) begin
      privilege <= status.spp ? SUPERVISOR : USER;
      {status.spp, status.spie, status.sie, status.mprv} <= {1'b0, 1'b1, status.spie, 1'b0};
    end else if (switch_valid) begin
      privilege <= switch_privilege;
      if (switch_privilege != MACHINE) status.mprv <= 1'b0;
    end

    if (rst) begin
      privilege <= MACHINE;
      {status, medeleg_q, mideleg_q, mie_q, mip_q} <= '0;
      for (int i = 0; i < 2; i++) {tvec_q[i], scratch_q[i], epc_q[i], tval_q[i], cause_q[i]} <= '0;
    end
  end
endmodule
