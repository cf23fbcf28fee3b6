// An AXI4 slave through which a host, a debugger or any other master reads and writes RAM coherently.
//
// It serves one burst at a time, reads and writes in turn, and makes each beat a cacheless request to
// the line's home. A beat outside RAM changes nothing and gets DECERR.
// Timing: every AXI output comes from a register. When B is offered, every cache sees the write.
module host_port
  import config_pkg::*, system_pkg::*, coherence_pkg::*, fabric_pkg::*, axi_pkg::*;
(
  input  logic         clk,
  input  logic         rst,
  output logic         busy,  // The clock must run.

  input  logic         host_ar_valid,
  output logic         host_ar_ready,
  input  axi_address_t host_ar,
  output logic         host_r_valid,
  input  logic         host_r_ready,
  output axi_r_t       host_r,
  output word_t        host_r_data,
  input  logic         host_aw_valid,
  output logic         host_aw_ready,
  input  axi_address_t host_aw,
  input  logic         host_w_valid,
  output logic         host_w_ready,
  input  word_t        host_w_data,
  input  logic [7:0]   host_w_strb,
  output logic         host_b_valid,
  input  logic         host_b_ready,
  output axi_b_t       host_b,

  output logic         request_valid,
  input  logic         request_ready,
  output request_t     request,
  input  logic         grant_valid,
  // verilator lint_off UNUSEDSIGNAL
  input  grant_t       grant,  // With one request open, its kind and tag are known.
  // verilator lint_on UNUSEDSIGNAL
  input  flit_t        grant_data,
  output logic         answer_valid,
  input  logic         answer_ready,
  output answer_t      answer,
  output flit_mask_t   answer_mask,
  output word_t        answer_word  // For every word of the flit.
);
  typedef enum logic [3:0] {
    IDLE, TAKE_AR, TAKE_AW, TAKE_W, CHECK, ASK, AWAIT, SEND_DATA, OFFER_R, OFFER_B
  } step_e;

  step_e        step_q;
  axi_address_t burst_q;   // `addr` is the present beat's.
  logic [7:0]   left_q;    // Beats after this one.
  logic         writes_q, failed_q;
  word_t        word_q;
  logic [7:0]   strobes_q;
  ticket_t      ticket_q;

  beat_t      beat;
  logic [1:0] word;
  logic       in_ram;

  assign beat   = beat_t'((burst_q.addr / FlitBytes) % LineFlits);
  assign word   = burst_q.addr[4:3];
  assign in_ram = 64'(burst_q.addr) - RamBase < RamBytes;

  assign busy          = step_q != IDLE || host_ar_valid || host_aw_valid;
  assign host_ar_ready = step_q == TAKE_AR;
  assign host_aw_ready = step_q == TAKE_AW;
  assign host_w_ready  = step_q == TAKE_W;
  assign host_r_valid  = step_q == OFFER_R;
  assign host_r        = '{burst_q.id, failed_q ? AXI_DECERR : AXI_OKAY, left_q == '0};
  assign host_r_data   = word_q;
  assign host_b_valid  = step_q == OFFER_B;
  assign host_b        = '{burst_q.id, failed_q ? AXI_DECERR : AXI_OKAY};

  assign request_valid = step_q == ASK;
  assign request       = '{writes_q ? WRITE_PART : READ_ONCE, '0, burst_q.addr};
  assign answer_valid  = step_q == SEND_DATA;
  assign answer        = '{WRITE_DATA, INVALID, ticket_q, beat, 1'b1};  // Only the flit that has the word.
  assign answer_mask   = flit_mask_t'(strobes_q) << 8 * word;
  assign answer_word   = word_q;

  logic beat_ends;

  assign beat_ends = (step_q == SEND_DATA && answer_ready) || (step_q == CHECK && writes_q && !in_ram) ||
                     (step_q == OFFER_R && host_r_ready);

  always_ff @(posedge clk) begin
    case (step_q)
      IDLE: if (host_ar_valid || host_aw_valid) begin
        automatic logic writes = host_aw_valid && !(host_ar_valid && writes_q);
        writes_q <= writes;
        failed_q <= 1'b0;
        burst_q  <= writes ? host_aw : host_ar;
        left_q   <= writes ? host_aw.len : host_ar.len;
        step_q   <= writes ? TAKE_AW : TAKE_AR;
      end
      TAKE_AR: step_q <= CHECK;
      TAKE_AW: step_q <= TAKE_W;
      TAKE_W: if (host_w_valid) {word_q, strobes_q, step_q} <= {host_w_data, host_w_strb, CHECK};
      CHECK:  if (in_ram) step_q <= ASK;
              else {failed_q, word_q, step_q} <= {1'b1, 64'd0, OFFER_R};
      ASK:    if (request_ready) step_q <= AWAIT;
      AWAIT: if (grant_valid) begin
        ticket_q <= grant.ticket;
        if (!writes_q && grant.beat == beat) word_q <= grant_data[64*word+:64];
        if (grant.last) step_q <= writes_q ? SEND_DATA : OFFER_R;
      end
      OFFER_B: if (host_b_ready) step_q <= IDLE;
      default: ;
    endcase

    if (beat_ends) begin
      burst_q.addr[11:0] <= next_offset(burst_q);
      left_q             <= left_q - 1'b1;
      if (left_q != '0) step_q <= writes_q ? TAKE_W : CHECK;
      else              step_q <= writes_q ? OFFER_B : IDLE;
    end
    if (rst) {step_q, writes_q} <= {IDLE, 1'b0};
  end
endmodule
