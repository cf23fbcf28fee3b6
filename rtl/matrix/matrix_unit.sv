// The matrix unit: a systolic array with its own memories and DMA, driven by a queue of commands.
//
//   registers -> decoder -> scoreboard -+-> loader       memory -> buffer, weight FIFO
//                                       +-> multiplier   buffer, weight FIFO -> array -> accumulators
//                                       +-> drain        activator: accumulators -> buffer
//                                                        writer: buffer, accumulators -> memory
//
// The loader has first call on the buffer's write port, because a line cannot be stalled. The drain has
// first call on its read port, so that a multiplier that is never idle cannot starve it.
// Timing: every output comes from registers. The clock stops whenever no command is unfinished.
module matrix_unit
  import config_pkg::*, system_pkg::*, coherence_pkg::*, matrix_pkg::*;
(
  input  logic            clk,
  input  logic            rst,
  input  logic            clock_gating,

  input  logic            device_valid,  // Never stalled.
  input  device_request_t device_request,
  output logic            device_reply_valid,
  output device_reply_t   device_reply,
  output logic            interrupt,

  output logic            dma_read_valid,
  input  logic            dma_read_ready,
  output paddr_t          dma_read_address,
  output request_tag_t    dma_read_tag,
  input  logic            dma_reply_valid,
  input  grant_t          dma_reply,
  input  flit_t           dma_reply_data,
  output logic            dma_write_valid,
  input  logic            dma_write_ready,
  output paddr_t          dma_write_address,
  output flit_mask_t      dma_write_mask,
  output flit_t           dma_write_data,
  input  logic            dma_write_idle
);
  localparam int unsigned AddressBits = $clog2(BufferBytes);

  logic       gated_clk, clear, command_valid, command_ready, job_valid, job_ready, busy, working, writer_idle;
  logic       writing_q;  // Some cache may not yet see a line that has been read for writing.
  logic       lacks_data, lacks_weights, line_retired, line_taken;
  logic [2:0] offer_valid, offer_ready, finished, unfinished;
  command_t   command;
  error_e     refusal;
  engine_e    job_engine;
  job_t       job, loader_job, multiplier_job, drain_job;
  footprint_t footprint;

  assign working = unfinished != '0 || writing_q;
  assign busy    = command_valid || working;

  clock_gate gate (
    .clk, .enable(clear || !clock_gating || device_valid || device_reply_valid || busy), .gated(gated_clk)
  );

  always_ff @(posedge gated_clk) writing_q <= !clear && (offer_ready[DRAIN] || !writer_idle || !dma_write_idle);

  // ---- Commands. From the decoder on, `clear` is the reset ----

  matrix_registers registers (
    .clk(gated_clk), .rst, .device_valid, .device_request, .device_reply_valid, .device_reply, .interrupt,
    .command_valid, .command_ready, .command, .refusal, .working, .clear
  );

  matrix_decoder decoder (
    .clk(gated_clk), .rst(clear), .command_valid, .command_ready, .command, .refusal,
    .job_valid, .job_ready, .job_engine, .job, .footprint, .writes_done(!unfinished[DRAIN] && !writing_q)
  );

  matrix_scoreboard scoreboard (
    .clk(gated_clk), .rst(clear), .job_valid, .job_ready, .job_engine, .job, .footprint,
    .offer_valid, .offer_ready, .loader_job, .multiplier_job, .drain_job, .finished, .unfinished,
    .multiplier_lacks_data(lacks_data)
  );

  // ---- Load ----

  flit_mask_t load_buffer_mask, load_weights_mask;
  flit_t      load_data;
  pointer_t   weights_freed, weights_arrived;
  // verilator lint_off UNUSEDSIGNAL
  pointer_t   load_address, operands_address, weights_address, scales_address, result_address;  // These wrap.
  // verilator lint_on UNUSEDSIGNAL

  matrix_loader loader (
    .clk(gated_clk), .rst(clear),
    .job_valid(offer_valid[LOADER]), .job_ready(offer_ready[LOADER]), .job(loader_job), .finished(finished[LOADER]),
    .dma_read_valid, .dma_read_ready, .dma_read_address, .dma_read_tag, .dma_reply_valid, .dma_reply, .dma_reply_data,
    .buffer_mask(load_buffer_mask), .weights_mask(load_weights_mask), .write_address(load_address),
    .write_data(load_data), .weights_freed, .weights_arrived, .line_retired
  );

  // ---- Multiply ----

  logic            operands_valid, weights_valid, scales_valid, writer_reads_buffer, feed_valid, feed_swap, add_valid;
  logic [Side-1:0] operands_mask, weights_mask;
  sum_tag_t        feed_tag, add_tag;
  flit_t           buffer_data;
  bytes_t          weights;
  sums_t           add_sums;

  matrix_multiplier multiplier (
    .clk(gated_clk), .rst(clear),
    .job_valid(offer_valid[MULTIPLIER]), .job_ready(offer_ready[MULTIPLIER]), .job(multiplier_job), .lacks_weights,
    .buffer_free(!scales_valid && !writer_reads_buffer), .buffer_valid(operands_valid),
    .buffer_address(operands_address), .buffer_mask(operands_mask),
    .weights_arrived, .weights_freed, .weights_valid, .weights_address, .weights_mask,
    .feed_valid, .feed_swap, .feed_tag
  );

  systolic_array #(.Side(Side), .tag_t(sum_tag_t)) array (
    .clk(gated_clk), .rst(clear), .in_valid(feed_valid), .in_swap(feed_swap), .in_tag(feed_tag),
    .in_row(buffer_data[$bits(bytes_t)-1:0]), .in_weights(weights),
    .out_valid(add_valid), .out_tag(add_tag), .out_sums(add_sums)
  );

  // ---- Drain ----

  logic                      activates, activated, written, activator_reads_sums, writer_reads_sums;
  pointer_t                  sums_address, writer_address;
  flit_mask_t                writer_mask;
  logic [Side-1:0]           result_mask;
  bytes_t                    result;
  logic [8*SumReadBytes-1:0] sums_data;

  assign activates          = drain_job.command.opcode == Activate;
  assign offer_ready[DRAIN] = activated || written;
  assign finished[DRAIN]    = activated || written;

  matrix_activator activator (
    .clk(gated_clk), .rst(clear), .job_valid(offer_valid[DRAIN] && activates), .job_ready(activated), .job(drain_job),
    .scales_valid, .scales_address, .scales_data(buffer_data),
    .sums_valid(activator_reads_sums), .sums_address, .sums(sums_data[$bits(sums_t)-1:0]),
    .write_free(load_buffer_mask == '0), .write_mask(result_mask), .write_address(result_address), .write_data(result)
  );

  matrix_writer writer (
    .clk(gated_clk), .rst(clear), .job_valid(offer_valid[DRAIN] && !activates), .job_ready(written), .job(drain_job),
    .idle(writer_idle), .line_taken, .buffer_valid(writer_reads_buffer), .sums_valid(writer_reads_sums),
    .read_address(writer_address), .read_mask(writer_mask), .buffer_data, .sums_data(sums_data[$bits(flit_t)-1:0]),
    .dma_write_valid, .dma_write_ready, .dma_write_address, .dma_write_mask, .dma_write_data
  );

  // ---- The three memories ----

  byte_buffer #(.Bytes(BufferBytes), .WordBytes(FlitBytes)) unified_buffer (
    .clk(gated_clk), .read_valid(operands_valid || scales_valid || writer_reads_buffer),
    .read_address(AddressBits'(writer_reads_buffer ? writer_address :
                               scales_valid ? scales_address : operands_address)),
    .read_mask(writer_reads_buffer ? writer_mask : scales_valid ? '1 : flit_mask_t'(operands_mask)),
    .read_data(buffer_data),
    .write_mask(load_buffer_mask | flit_mask_t'(result_mask)),
    .write_address(AddressBits'(load_buffer_mask != '0 ? load_address : result_address)),
    .write_data(load_buffer_mask != '0 ? load_data : flit_t'(result))
  );

  byte_buffer #(.Bytes(BufferBytes), .WordBytes(FlitBytes), .ReadBytes(Side)) weight_fifo (
    .clk(gated_clk), .read_valid(weights_valid), .read_address(AddressBits'(weights_address)), .read_mask(weights_mask),
    .read_data(weights), .write_mask(load_weights_mask), .write_address(AddressBits'(load_address)),
    .write_data(load_data)
  );

  matrix_accumulators accumulators (
    .clk(gated_clk), .rst(clear), .add_valid, .add_tag, .add_sums, .finished(finished[MULTIPLIER]),
    .read_valid(activator_reads_sums || writer_reads_sums),
    .read_address(activator_reads_sums ? sums_address : writer_address),
    .read_mask(activator_reads_sums ? '1 : SumReadBytes'(writer_mask)), .read_data(sums_data)
  );

  // ---- Counters ----

  logic [MATRIX_COUNTERS-1:0] events;
  logic                       loading, draining;

  assign loading  = lacks_data || (unfinished[LOADER] && !unfinished[MULTIPLIER]);
  assign draining = offer_valid[DRAIN] || writing_q;

  always_comb begin
    events = '0;
    if (operands_valid)     events[MATRIX_ACTIVE_CYCLES]        = 1'b1;
    else if (lacks_weights) events[MATRIX_WAITING_FOR_WEIGHTS]  = 1'b1;
    else if (loading)       events[MATRIX_WAITING_FOR_DATA]     = 1'b1;
    else if (draining)      events[MATRIX_WAITING_FOR_OUTPUT]   = 1'b1;
    else                    events[MATRIX_WAITING_FOR_COMMANDS] = busy;
    events[MATRIX_BUSY_CYCLES]   = busy;
    events[MATRIX_COMMANDS]      = command_ready;
    events[MATRIX_LINES_READ]    = line_retired;
    events[MATRIX_LINES_WRITTEN] = line_taken;
  end

  event_counters #(.Count(MATRIX_COUNTERS)) matrix_counters (.clk(gated_clk), .rst, .steps(events));
endmodule
