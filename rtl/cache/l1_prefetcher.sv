// Queues the lines that are worth asking for early: from Zicbop, the vector unit's hints, and strides.
//
// The stride table remembers each load or store instruction's last address and step. One that repeats
// its step and enters a new line names the line `Distance` lines, or steps if they are longer, ahead.
// Its guesses are dropped when the queue is busy, and never leave RAM.
module l1_prefetcher
  import config_pkg::*, system_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input  logic    clk,
  input  logic    rst,
  output logic    busy,

  input  logic    trains,          // `access` is a load or store that finishes.
  input  logic    software_valid,  // `access` is a prefetch instruction.
  output logic    software_ready,
  input  access_t access,

  input  logic    hint_valid,
  output logic    hint_ready,
  input  paddr_t  hint_address,
  input  logic    hint_write,

  output logic    prefetch_valid,
  input  logic    prefetch_ready,
  output job_t    prefetch
);
  localparam int unsigned Entries  = 32;
  localparam int unsigned Distance = 4;

  typedef logic signed [15:0] step_t;  // Addresses are compared in their low bits only.
  typedef struct packed {
    step_t last;
    step_t step;
  } entry_t;

  entry_t             table_q [Entries];
  logic [Entries-1:0] written_q;  // What a reset leaves in the table would change the next run's cycles.
  logic               guessed_q, room;
  job_t               guess_q, wish;

  always_ff @(posedge clk) begin
    guessed_q <= 1'b0;
    if (trains) begin
      automatic logic [4:0] index = access.pc_hash[4:0] ^ 5'(access.pc_hash[7:5]);
      automatic entry_t     entry = written_q[index] ? table_q[index] : '0;
      automatic step_t      here  = step_t'(access.address);
      automatic step_t      step  = here - entry.last;
      table_q[index]   <= '{here, step};
      written_q[index] <= 1'b1;
      if (step == entry.step && here[15:OffsetBits] != entry.last[15:OffsetBits]) begin
        automatic step_t  line   = step_t'(LineBytes);
        automatic step_t  stride = step >= line || step < -line ? step : step < 0 ? -line : line;
        automatic paddr_t target = access.address + paddr_t'(stride) * Distance;
        guessed_q <= 64'(target) - RamBase < RamBytes;
        guess_q   <= '{FOR_PREFETCH, access.op == MEM_STORE, line_of(target)};
      end
    end
    if (rst) {guessed_q, written_q} <= '0;
  end

  always_comb
    if (software_valid)  wish = '{FOR_PREFETCH, access.op == MEM_PREFETCH_WRITE, line_of(access.address)};
    else if (hint_valid) wish = '{FOR_PREFETCH, hint_write, line_of(hint_address)};
    else                 wish = guess_q;

  assign software_ready = room;
  assign hint_ready     = room && !software_valid;
  assign busy           = guessed_q || prefetch_valid;

  fifo #(.payload_t(job_t), .Depth(4)) queue (
    .clk, .rst, .in_valid(software_valid || hint_valid || guessed_q), .in_ready(room), .in_payload(wish),
    .out_valid(prefetch_valid), .out_ready(prefetch_ready), .out_payload(prefetch)
  );
endmodule
