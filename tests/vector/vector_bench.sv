// The vector unit between a stand-in for the core and one for the data cache, both of which stall at
// random. What to offer, and whether the answers are right, is decided in C: see bench.h.
module vector_bench
  import config_pkg::*;
  import system_pkg::*;
(
  input logic clk,
  input logic rst
);
  typedef enum int unsigned {PAUSE, OFFER, SCALAR_LOAD, SCALAR_STORE, DRAIN} action_e;

  import "DPI-C" function int unsigned bench_next(
    input int unsigned vlen, output int unsigned instruction, output longint unsigned rs1, output longint unsigned rs2,
    output int unsigned frm, output bit fp_enabled);
  import "DPI-C" function void bench_replied(input bit trapped, input int unsigned cause, input longint unsigned value);
  import "DPI-C" function void bench_result(input bit to_fp, input int unsigned rd, input longint unsigned value);
  import "DPI-C" function void bench_scalar_access(input int unsigned address, input bit write);
  import "DPI-C" function void bench_drained(
    input longint unsigned csrs, input int unsigned fflags, output int unsigned vstart, output int unsigned vxrm);
  import "DPI-C" function int unsigned bench_permissions(input longint unsigned address);
  import "DPI-C" function longint unsigned bench_read(input int unsigned address);
  import "DPI-C" function void bench_write(
    input int unsigned address, input byte unsigned mask, input longint unsigned data);
  import "DPI-C" function int unsigned bench_random();

  action_e           action;
  settings_t         settings;
  vector_offer_t     offer;
  vector_reply_t     offer_reply;
  translation_t      translation;
  late_result_t      result;
  vector_csrs_t      csrs;
  vector_csr_write_t csr_write;
  fp_flags_t         fp_flags, fflags;
  word_t             translate_address;
  paddr_t            row_read_address, row_write_address, row_hint_address;
  row_mask_t         row_write_mask;
  row_t              row_data, row_write_data;
  logic              offer_done, translate_valid, translate_write, result_valid, idle, memory_idle, scalar_conflict;
  logic              row_read_valid, row_write_valid, row_hint_valid, row_pending;

  logic [5:0] willing;  // One bit for each channel that can stall.
  logic [1:0] patience;

  // Neighbouring pages are not neighbours in physical memory. This is its own inverse.
  function automatic paddr_t scatter(paddr_t address);
    return address ^ paddr_t'({address[12], 14'd0});
  endfunction

  always_comb begin
    translation = '{1'b0, translate_write ? STORE_ACCESS_FAULT : LOAD_ACCESS_FAULT,
                    scatter(paddr_t'(translate_address))};
    if (translate_valid) translation.fault = !1'(bench_permissions(translate_address) >> translate_write);
  end

  logic row_valid, row_read_ready;

  assign row_valid      = row_pending && willing[0];
  assign row_read_ready = (!row_pending || row_valid) && willing[1];

  // verilator lint_off PINCONNECTEMPTY
  vector_unit unit (
    .clk, .free_clk(clk), .rst, .hart_id('0), .settings,
    .offer_valid(action == OFFER), .offer, .offer_done, .offer_reply,
    .translate_valid, .translate_address, .translate_write,
    .translate_done(translate_valid && willing[2]), .translation,
    .result_valid, .result_ready(willing[3]), .result, .csrs, .csr_write, .fp_flags, .idle, .memory_idle,
    .scalar_address(scatter(paddr_t'(offer.rs1))), .scalar_write(action == SCALAR_STORE), .scalar_conflict,
    .row_read_valid, .row_read_ready, .row_read_address, .row_valid, .row_data,
    .row_write_valid, .row_write_ready(willing[4]), .row_write_address, .row_write_mask, .row_write_data,
    .row_hint_valid, .row_hint_ready(willing[5]), .row_hint_address, .row_hint_write()
  );
  // verilator lint_on PINCONNECTEMPTY

  always_ff @(posedge clk) begin : core
    int unsigned instruction, frm, vstart, vxrm, dice;
    word_t       rs1, rs2;
    bit          fp_enabled, finished;
    dice      = bench_random();
    finished  = 1'b0;
    csr_write <= '0;
    fflags    <= fflags | fp_flags;
    willing   <= patience == 2'd0 ? 6'(dice) : patience == 2'd1 ? 6'(dice | dice >> 6 | dice >> 12) : '1;
    if (rst) begin
      {fflags, patience} <= '0;
      settings           <= DefaultSettings;
      action             <= PAUSE;
    end else begin
      if (result_valid && willing[3]) bench_result(result.to_fp, 32'(result.rd), result.value);
      case (action)
        OFFER: if (offer_done) begin
          bench_replied(offer_reply.trapped, 32'(offer_reply.cause), offer_reply.value);
          finished = 1'b1;
        end
        SCALAR_LOAD, SCALAR_STORE: if (!scalar_conflict) begin
          strong_orderings_wait: assert (memory_idle || settings.ordering inside {ORDERING_RVWMO, ORDERING_PSO}
                                         || (settings.ordering == ORDERING_TSO && action == SCALAR_LOAD))
            else $error("a scalar access passed a vector access that its ordering keeps before it");
          bench_scalar_access(paddr_t'(offer.rs1), action == SCALAR_STORE);
          finished = 1'b1;
        end
        DRAIN: if (idle) begin
          bench_drained(64'(csrs), 32'(fflags), vstart, vxrm);
          csr_write               <= '{1'b1, 1'b1, 1'b1, 12'(vstart), 2'(vxrm), 1'b0};
          fflags                  <= '0;
          patience                <= dice[19:18];
          settings.chaining       <= dice[22:20] != '0;
          settings.vector_overlap <= dice[26:23] != '0;
          settings.clock_gating   <= dice[27];
          settings.ordering       <= dice[28] ? ORDERING_RVWMO : ordering_e'(dice[30:29]);
          action                  <= PAUSE;
        end
        default: finished = 1'b1;
      endcase
      if (finished) begin
        action <= action_e'(bench_next(Vlen, instruction, rs1, rs2, frm, fp_enabled));
        offer  <= '{instruction, rs1, rs2, 3'(frm), fp_enabled};
      end
    end
  end

  always_ff @(posedge clk) begin : cache
    if (row_valid || rst) row_pending <= 1'b0;
    if (!rst) begin
      if (row_read_valid && row_read_ready) begin
        row_pending <= 1'b1;
        for (int i = 0; i < Lanes; i++) row_data[64*i+:64] <= bench_read(scatter(row_read_address) + 8 * i);
      end
      if (row_write_valid && willing[4])
        for (int i = 0; i < Lanes; i++)
          bench_write(scatter(row_write_address) + 8 * i, row_write_mask[8*i+:8], row_write_data[64*i+:64]);
      if (row_hint_valid)
        hints_name_checked_pages: assert (bench_permissions(64'(scatter(row_hint_address))) != 0)
          else $error("a hint names a page that may not be accessed");
      memory_idle_means_no_access: assert (!(memory_idle && (row_pending || row_read_valid || row_write_valid)))
        else $error("the unit claimed to have no access outstanding");
    end
  end
endmodule
