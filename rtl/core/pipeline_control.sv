// Settles every stall and flush, and charges each cycle to exactly one cause.
//
// A stage moves when the one ahead is free. A redirect from MEM flushes everything behind it; one from
// EX flushes fetch and ID. A bubble remembers why it was made, and is charged when it reaches MEM.
module pipeline_control
  import config_pkg::*;
  import system_pkg::*;
  import core_pkg::*;
(
  input  logic        clk,

  input  logic        resume_valid,
  input  word_t       resume_pc,
  input  logic        paused,

  input  logic        aborted,            // In MEM: a trap, an interrupt or a halt.
  input  word_t       trap_target,
  input  logic        restart_valid,
  input  word_t       restart_target,
  input  logic        late_mispredicted,  // A branch or jump that ran in MEM commits, and was guessed wrong.
  input  resolution_t late_flow,
  input  slots_t      memory_valid,
  input  slot_uops_t  memory_uops,
  input  slots_t      committed,
  input  logic        unit_valid,
  input  verdict_t    verdict,

  input  slots_t      execute_valid,
  input  slot_uops_t  execute_uops,
  input  logic        execute_waiting,
  input  logic        execute_waiting_on_late,
  input  outcome_t    execute_outcome,

  input  logic        decode_valid,
  input  slots_t      issuable,

  output logic        memory_load,
  output slots_t      into_memory,
  output logic        execute_advance,
  output logic        execute_load,
  output slots_t      into_execute,
  output logic        redirect_valid,
  output redirect_t   redirect,
  output logic        restarted,          // In the cycle before.
  output stall_t      cause
);
  localparam int unsigned Last = Issue - 1;

  logic restarts, flush_from_memory, memory_free;

  assign restarts          = resume_valid || aborted || restart_valid;
  assign flush_from_memory = restarts || late_mispredicted;
  assign memory_free       = memory_valid == committed;

  assign execute_advance = execute_valid[0] && !execute_waiting && memory_free && !flush_from_memory;
  assign memory_load     = memory_free || flush_from_memory;
  assign into_memory     = !execute_advance ? '0
                         : execute_outcome.mispredicted && execute_uops[0].control.needs.flow ? slots_t'(1)
                         : execute_valid;

  assign redirect_valid = flush_from_memory || (execute_advance && execute_outcome.mispredicted);
  assign execute_load   = !execute_valid[0] || execute_advance || flush_from_memory;
  assign into_execute   = execute_load && !redirect_valid ? issuable : '0;

  always_comb begin : aim
    prediction_t guess;
    outcome_t    outcome;
    {guess, outcome, redirect} = 'x;
    if (redirect_valid) begin
      guess    = late_mispredicted ? late_flow.guess
               : execute_uops[0].control.needs.flow ? execute_uops[0].prediction : execute_uops[Last].prediction;
      outcome  = late_mispredicted ? late_flow.outcome : execute_outcome;
      redirect = '{restart: 1'b0, checkpoint: checkpoint_after(guess, outcome.taken), target: outcome.next_pc};
      if (restarts) begin
        guess    = memory_valid[0] ? memory_uops[0].prediction : memory_uops[Last].prediction;
        redirect = '{restart: 1'b1, checkpoint: resume_valid ? '0 : guess.checkpoint,
                     target: resume_valid ? resume_pc : aborted ? trap_target : restart_target};
      end
    end
  end

  // ---- Whose cycle it is ----

  stall_t decode_bubble_q, execute_bubble_q, memory_bubble_q;

  always_ff @(posedge clk) begin : track_bubbles
    automatic stall_t reason = stall_t'(restarts || paused ? CORE_STALL_FLUSH : CORE_STALL_MISPREDICT);
    restarted <= restarts;
    if (!execute_valid[0]) memory_bubble_q <= execute_bubble_q;
    else memory_bubble_q <= stall_t'(execute_waiting_on_late ? CORE_STALL_SCOREBOARD : CORE_STALL_OPERAND);
    if (redirect_valid || paused) begin
      {decode_bubble_q, execute_bubble_q} <= {2{reason}};
      if (flush_from_memory || paused) memory_bubble_q <= reason;
    end else begin
      decode_bubble_q <= stall_t'(restarted ? CORE_STALL_FLUSH : CORE_STALL_FETCH);
      if (execute_load) execute_bubble_q <= decode_valid ? stall_t'(CORE_STALL_OPERAND) : decode_bubble_q;
    end
  end

  always_comb
    if (committed != '0)         cause = stall_t'(CORE_COMMIT);
    else if (memory_valid == '0) cause = paused ? stall_t'(CORE_SLEEP) : memory_bubble_q;
    else if (restarts)           cause = stall_t'(CORE_STALL_FLUSH);
    else                         cause = unit_valid ? verdict.stall : stall_t'(CORE_STALL_SCOREBOARD);
endmodule
