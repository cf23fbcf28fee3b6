// Guesses where the branch or jump that fetch has found will go.
//
// Fetch computes direct targets itself. This module gives directions, from a table of counters, and
// the targets of indirect jumps, from a return stack and a branch target buffer (BTB).
// A counter holds its agreement with the static rule (backward taken), not a direction: that makes
// a cold counter useful, and two branches that share one seldom disturb each other.
//
// Timing: combinational from the lookup to the guess. The history and the stack change with each
// guess and are repaired by a redirect; the counters and the BTB learn at commit.
module branch_predictor
  import config_pkg::*;
  import system_pkg::*;
  import core_pkg::*;
(
  input  logic        clk,
  input  predictor_e  predictor,
  input  logic        clearing,        // After reset, for 256 cycles.
  input  logic [7:0]  clear_index,

  // A branch or jump is known by bits 12:1 of the address of its last parcel.
  input  logic        lookup_valid,
  input  flow_e       lookup_flow,
  input  logic        lookup_call,
  input  logic        lookup_backward,
  input  logic [11:0] lookup_key,
  input  word_t       return_address,
  output prediction_t guess,
  output word_t       indirect_target,

  input  logic        repair_valid,
  input  checkpoint_t repair,

  input  logic        learn_valid,
  input  resolution_t learn
);
  localparam int unsigned BtbBits = 6;
  localparam logic [1:0]  WeaklyAgree = 2'b10;

  logic [15:0][1:0] counters_q [256];  // In rows, so that clearing them is quick.
  word_t            btb_q [2**BtbBits];
  word_t            stack_q [2**StackBits];
  checkpoint_t      state_q;

  // The newest outcomes meet the top of the key, which differs least between neighbouring branches.
  function automatic logic [11:0] counter_index(logic [11:0] key, logic [HistoryBits-1:0] history);
    return predictor == PREDICTOR_GSHARE ? key ^ {history[3:0], history[7:4], history[11:8]} : key;
  endfunction

  function automatic logic [BtbBits-1:0] btb_index(logic [11:0] key, logic [HistoryBits-1:0] history);
    return key[5:0] ^ key[11:6] ^ (predictor == PREDICTOR_GSHARE ? history[BtbBits-1:0] : '0);
  endfunction

  function automatic logic [1:0] trained(logic [1:0] counter, logic agreed);
    if (predictor == PREDICTOR_BHT1) return {2{agreed}};
    return counter == {2{agreed}} ? counter : agreed ? counter + 2'd1 : counter - 2'd1;
  endfunction

  logic dynamic;
  assign dynamic = predictor != PREDICTOR_STATIC && predictor != PREDICTOR_NONE;

  always_comb begin : look_up
    logic [11:0] index;
    logic        agree;
    {index, agree}  = '0;
    indirect_target = '0;
    guess           = '{flow: lookup_flow, call: lookup_call, taken: 1'b0, checkpoint: state_q};
    case (lookup_flow)
      FLOW_NONE: ;
      FLOW_BRANCH: begin
        index = counter_index(lookup_key, state_q.history);
        agree = !dynamic || counters_q[index[11:4]][index[3:0]][1];
        guess.taken = predictor != PREDICTOR_NONE && agree == lookup_backward;
      end
      FLOW_JUMP: guess.taken = predictor != PREDICTOR_NONE;
      default: begin
        guess.taken     = dynamic;
        indirect_target = lookup_flow == FLOW_RETURN ? stack_q[state_q.stack_top]
                                                     : btb_q[btb_index(lookup_key, state_q.history)];
      end
    endcase
  end

  always_ff @(posedge clk) begin : speculate
    if (clearing)          state_q <= '0;
    else if (repair_valid) state_q <= repair;
    else if (lookup_valid) state_q <= checkpoint_after(guess, guess.taken);

    if (clearing || (lookup_valid && lookup_call && !repair_valid))
      stack_q[clearing ? clear_index[StackBits-1:0] : state_q.stack_top + 1'b1] <= clearing ? '0 : return_address;
  end

  always_ff @(posedge clk) begin : train
    logic [11:0]      index;
    logic [15:0][1:0] row;
    if (clearing || (learn_valid && learn.guess.flow == FLOW_BRANCH)) begin
      index = clearing ? {clear_index, 4'd0} : counter_index(learn.key, learn.guess.checkpoint.history);
      row   = counters_q[index[11:4]];
      row[index[3:0]] = trained(row[index[3:0]], learn.outcome.taken == learn.backward);
      counters_q[index[11:4]] <= clearing ? {16{WeaklyAgree}} : row;
    end
    if (clearing || (learn_valid && learn.guess.flow == FLOW_INDIRECT))
      btb_q[clearing ? clear_index[BtbBits-1:0] : btb_index(learn.key, learn.guess.checkpoint.history)] <=
        clearing ? '0 : learn.outcome.next_pc;
  end
endmodule
