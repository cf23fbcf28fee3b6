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

  input  logic        aborted,           // In MEM: a trap, an interrupt or a halt.
  input  word_t       trap_target,
  input  logic        restart_valid,
  input  word_t       restart_target,
  input  checkpoint_t oldest_checkpoint,
  input  logic        late_resolved,     // A branch or jump that ran in MEM commits.
  input  outcome_t    late_outcome,
  input  prediction_t late_guess,
  input  slots_t      memory_valid,
  input  slots_t      committed,
  input  stall_t      memory_stall,

  input  logic        execute_valid,
  input  slots_t      execute_surviving,
  input  logic        execute_waiting,
  input  logic        execute_waiting_on_late,
  input  outcome_t    execute_outcome,
  input  checkpoint_t execute_checkpoint,

  input  logic        decode_valid,
  input  slots_t      issuable,

  output logic        memory_load,
  output slots_t      into_memory,
  output logic        execute_advance,
  output logic        execute_load,
  output slots_t      into_execute,
  output logic        redirect_valid,
  output redirect_t   redirect,
  output stall_t      cause
);
  logic restarts, flush_from_memory, memory_free;

  assign restarts          = resume_valid || aborted || restart_valid;
  assign flush_from_memory = restarts || (late_resolved && late_outcome.mispredicted);
  assign memory_free       = memory_valid == committed;

  assign execute_advance = execute_valid && !execute_waiting && memory_free && !flush_from_memory;
  assign memory_load     = memory_free || flush_from_memory;
  assign into_memory     = execute_advance ? execute_surviving : '0;

  assign redirect_valid = flush_from_memory || (execute_advance && execute_outcome.mispredicted);
  assign execute_load   = !execute_valid || execute_advance || flush_from_memory;
  assign into_execute   = execute_load && !redirect_valid ? issuable : '0;

  always_comb
    if (!flush_from_memory) redirect = '{restart: 1'b0, checkpoint: execute_checkpoint, target: execute_outcome.next_pc};
    else if (restarts)
      redirect = '{restart: 1'b1, checkpoint: resume_valid ? '0 : oldest_checkpoint,
                   target: resume_valid ? resume_pc : aborted ? trap_target : restart_target};
    else redirect = '{restart: 1'b0, checkpoint: checkpoint_after(late_guess, late_outcome.taken), target: late_outcome.next_pc};

  // ---- Whose cycle it is ----

  stall_t fetch_bubble_q, decode_bubble_q, execute_bubble_q, memory_bubble_q;

  always_ff @(posedge clk) begin : track_bubbles
    automatic stall_t reason = stall_t'(restarts || paused ? CORE_STALL_FLUSH : CORE_STALL_MISPREDICT);
    fetch_bubble_q  <= restarts || paused ? reason : stall_t'(CORE_STALL_FETCH);
    decode_bubble_q <= redirect_valid || paused ? reason : fetch_bubble_q;
    if (redirect_valid || paused) execute_bubble_q <= reason;
    else if (execute_load)        execute_bubble_q <= decode_valid ? stall_t'(CORE_STALL_OPERAND) : decode_bubble_q;
    if (flush_from_memory || paused) memory_bubble_q <= reason;
    else if (!execute_valid)         memory_bubble_q <= execute_bubble_q;
    else memory_bubble_q <= stall_t'(execute_waiting_on_late ? CORE_STALL_SCOREBOARD : CORE_STALL_OPERAND);
  end

  always_comb
    if (committed != '0)         cause = stall_t'(CORE_COMMIT);
    else if (memory_valid != '0) cause = memory_stall;
    else                         cause = paused ? stall_t'(CORE_SLEEP) : memory_bubble_q;
endmodule
