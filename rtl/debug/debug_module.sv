// The debug module: halts and resumes harts, and runs abstract commands on a halted one.
//
// There is no debug ROM. A command becomes up to three instructions, which are handed to the hart one by
// one: a move between an `x` register and dscratch0, then the two words of the program buffer. The debugger
// reaches everything else through those two words, so memory looks to it just as it does to the hart.
module debug_module
  import config_pkg::*;
  import system_pkg::*;
  import debug_pkg::*;
(
  input  logic             clk,
  input  logic             rst,
  input  logic [Tiles-1:0] harts_enabled,  // The others do not exist.
  input  logic             start_halted,
  output logic             busy,           // The clock must run.

  input  dmi_request_t     request,
  output logic [31:0]      read_data,

  output logic             system_reset,
  output debug_control_t   control [Tiles],
  input  debug_status_t    status  [Tiles]
);
  typedef logic [Tiles-1:0] harts_t;
  typedef enum logic [1:0] {TRANSFER, FIRST_WORD, SECOND_WORD, END} step_e;

  localparam logic [11:0] Dscratch0 = 12'h7b2;
  localparam logic [31:0] Ebreak = 32'h0010_0073;

  logic       active_q;
  logic [4:0] hartsel_q;  // One bit more than the harts need, so that a debugger finds where they end.
  harts_t     halt_q, first_halt_q, resume_q, resumed_q, was_reset_q;

  word_t          data_q;
  logic [31:0]    program_q [2];
  logic [1:0]     auto_data_q;
  command_t       command_q;
  command_error_e error_q;
  logic           starting_q, running_q, execute_q, waiting_q;
  step_e          step_q;
  logic [31:0]    instruction_q;

  dmcontrol_t written;
  assign written = request.data;

  function automatic harts_t only(logic [4:0] hart);
    return harts_t'(32'd1 << hart) & harts_enabled;
  endfunction

  function automatic harts_t halted();
    harts_t those;
    for (int h = 0; h < Tiles; h++) those[h] = status[h].halted;
    return those;
  endfunction

  function automatic logic writes(dm_register_e register);
    return request.write && request.address == register;
  endfunction

  assign busy = request.read || request.write || starting_q || running_q || resume_q != '0 || first_halt_q != '0;

  for (genvar h = 0; h < Tiles; h++) begin : controls
    assign control[h] = '{halt: halt_q[h] || first_halt_q[h], resume: resume_q[h],
                          execute: execute_q && hartsel_q == h,
                          write_data: execute_q && step_q == TRANSFER && hartsel_q == h,
                          instruction: instruction_q, data: data_q};
  end

  // ---- Reads ----

  // dmstatus gives each fact twice, for any and for all of the selected harts.
  function automatic logic [31:0] dmstatus(harts_t hart);
    return {9'd0, 1'b1, 2'd0, {2{|(hart & was_reset_q)}}, {2{|(hart & resumed_q)}}, {2{hart == '0}}, 2'b00,
            {2{|(hart & ~halted())}}, {2{|(hart & halted())}}, 1'b1, 3'd0, 4'd2};
  endfunction

  always_ff @(posedge clk)
    if (rst) read_data <= '0;
    else if (request.read)
      case (request.address)
        DM_DATA0:        read_data <= data_q[31:0];
        DM_DATA1:        read_data <= data_q[63:32];
        DM_CONTROL:      read_data <= {11'd0, hartsel_q, 14'd0, system_reset, active_q};
        DM_STATUS:       read_data <= dmstatus(only(hartsel_q));
        DM_ABSTRACTCS:   read_data <= {8'd2, 11'd0, starting_q || running_q, 1'b0, error_q, 8'd2};
        DM_ABSTRACTAUTO: read_data <= 32'(auto_data_q);
        DM_PROGBUF0:     read_data <= program_q[0];
        DM_PROGBUF1:     read_data <= program_q[1];
        DM_HALTSUM0:     read_data <= 32'(halted());
        default:         read_data <= '0;
      endcase

  // ---- Run control ----

  always_ff @(posedge clk) begin
    resume_q     <= '0;
    first_halt_q <= first_halt_q & ~halted();
    if (system_reset) was_reset_q <= '1;

    if (writes(DM_CONTROL)) begin : write_control
      automatic harts_t hart = only(written.hartsello[4:0]);
      {active_q, system_reset} <= {written.dmactive, written.ndmreset};
      if (!running_q) hartsel_q <= written.hartsello[4:0];
      halt_q <= written.haltreq ? halt_q | hart : halt_q & ~hart;
      if (written.ackhavereset && !system_reset) was_reset_q <= was_reset_q & ~hart;
      // A halted hart always resumes, within two cycles.
      if (written.resumereq && !written.haltreq) begin
        resume_q  <= hart & halted();
        resumed_q <= (resumed_q & ~hart) | (hart & halted());
      end
      if (!written.dmactive) {system_reset, hartsel_q, halt_q, resume_q} <= '0;
    end

    if (rst) begin
      {active_q, system_reset, hartsel_q, halt_q, resume_q, resumed_q, was_reset_q} <= '0;
      first_halt_q <= start_halted ? harts_enabled : '0;
    end
  end

  // ---- Abstract commands ----

  function automatic logic is_supported(command_t command);
    return command.cmdtype == '0 && !command.aarpostincrement &&
           (!command.transfer || (command.aarsize inside {3'd2, 3'd3} && command.regno[15:5] == 11'h080));
  endfunction

  // csrr or csrw.
  function automatic logic [31:0] move(command_t command);
    return command.write ? {Dscratch0, 5'd0, 3'b010, command.regno[4:0], 7'h73}
                         : {Dscratch0, command.regno[4:0], 3'b001, 5'd0, 7'h73};
  endfunction

  always_ff @(posedge clk) begin : commands
    automatic logic          on_data = request.address inside {DM_DATA0, DM_DATA1};
    automatic logic          on_program = request.address inside {DM_PROGBUF0, DM_PROGBUF1};
    automatic debug_status_t hart = status[32'(hartsel_q) % Tiles];
    automatic logic [31:0]   word = program_q[step_q == SECOND_WORD];
    {starting_q, execute_q} <= '0;

    if (starting_q) begin
      if (!is_supported(command_q))                error_q <= NOT_SUPPORTED;
      else if ((only(hartsel_q) & halted()) == '0) error_q <= NOT_HALTED;
      else {running_q, step_q} <= {1'b1, command_q.transfer ? TRANSFER : FIRST_WORD};
    end else if (waiting_q) begin
      if (hart.executed) begin
        {waiting_q, step_q} <= {1'b0, hart.faulted ? END : step_e'(step_q + 2'd1)};
        if (hart.faulted) error_q <= EXCEPTION;
        if (step_q == TRANSFER && !command_q.write) data_q <= hart.data;
      end
    end else if (running_q) begin
      if (step_q == TRANSFER || (step_q != END && command_q.postexec && word != Ebreak))
        {execute_q, waiting_q, instruction_q} <= {2'b11, step_q == TRANSFER ? move(command_q) : word};
      else
        running_q <= 1'b0;
    end

    if (starting_q || running_q) begin
      if (error_q == NO_ERROR && (((request.read || request.write) && (on_data || on_program)) ||
                                  writes(DM_COMMAND) || writes(DM_ABSTRACTCS) || writes(DM_ABSTRACTAUTO)))
        error_q <= BUSY;
    end else if (request.read || request.write) begin
      if (writes(DM_DATA0))            data_q[31:0] <= request.data;
      if (writes(DM_DATA1))            data_q[63:32] <= request.data;
      if (request.write && on_program) program_q[request.address[0]] <= request.data;
      if (writes(DM_ABSTRACTAUTO))     auto_data_q <= request.data[1:0];
      if (writes(DM_ABSTRACTCS))       error_q <= command_error_e'(error_q & ~request.data[10:8]);
      if (error_q == NO_ERROR) begin
        if (writes(DM_COMMAND)) command_q <= request.data;
        starting_q <= writes(DM_COMMAND) || (on_data && auto_data_q[request.address[0]]);
      end
    end

    if (rst || !active_q || system_reset) {starting_q, running_q, execute_q, waiting_q} <= '0;
    if (rst || !active_q) {error_q, auto_data_q} <= {NO_ERROR, 2'd0};
  end
endmodule
