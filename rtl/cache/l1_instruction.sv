// The L1 instruction cache: four ways, physically indexed, a 32-byte row a cycle.
//
// Timing: `fetch_hit` and `fetch_row` answer the previous cycle's `fetch_address`. A miss starts a
// refill, if none is under way, and the core asks again; other lines still hit meanwhile.
// The directory does not track this cache. Refills read the newest data, wherever it is, and
// `fetch_invalidate` empties the cache, a set a cycle, as reset does.
module l1_instruction
  import config_pkg::*, system_pkg::*, coherence_pkg::*, l1_pkg::*;
(
  input  logic       clk,
  input  logic       rst,
  input  settings_t  settings,
  output logic       instruction_busy,  // Has work that does not wait for an input.

  input  logic       fetch_valid,
  input  paddr_t     fetch_address,
  input  logic       fetch_invalidate,
  output logic       fetch_hit,
  output fetch_row_t fetch_row,

  output logic       request_valid,
  input  logic       request_ready,
  output request_t   request,

  input  logic       grant_valid,       // Never stalled.
  input  grant_t     grant,
  input  flit_t      grant_data
);
  localparam int unsigned Ways    = 4;
  localparam int unsigned Sets    = L1iKib * 1024 / LineBytes / Ways;
  localparam int unsigned SetBits = $clog2(Sets);
  localparam int unsigned RowBits = $clog2(Sets * LineFlits);

  typedef logic [SetBits-1:0] set_t;
  typedef struct packed {
    logic                             valid;
    logic [$bits(line_t)-SetBits-1:0] tag;
  } entry_t;

  replacement_e     policy_q;
  logic [SetBits:0] swept_q;
  logic             sweeping, asked_q, refilling_q, refilled_q, outdated_q, miss;
  line_t            line_q, refill_line_q;
  logic [1:0]       way, refill_way_q;
  way_t             oldest;
  entry_t           entries [Ways];
  fetch_row_t       rows    [Ways];

  assign sweeping         = !swept_q[SetBits];
  assign instruction_busy = sweeping || asked_q || refilled_q;
  assign request          = '{READ_ONCE, '0, line_address(refill_line_q)};

  // Every flit rewrites the tag, and only the last makes it valid, so a half-replaced line never hits.
  for (genvar w = 0; w < Ways; w++) begin : ways
    logic fills;
    assign fills = grant_valid && refill_way_q == w;

    ram #(.Words(Sets), .Bits($bits(entry_t))) tag_ram (
      .clk, .read_enable(fetch_valid), .read_address(set_t'(line_of(fetch_address))), .read_data(entries[w]),
      .write_enable(fills || sweeping), .write_address(sweeping ? set_t'(swept_q) : set_t'(refill_line_q)),
      .write_data(entry_t'{grant.last && !outdated_q && !sweeping, refill_line_q[$bits(line_t)-1:SetBits]})
    );

    ram #(.Words(Sets * LineFlits), .Bits($bits(fetch_row_t))) data_ram (
      .clk, .read_enable(fetch_valid), .read_address(RowBits'(fetch_address / FetchRowBytes)), .read_data(rows[w]),
      .write_enable(fills), .write_address(RowBits'(32'(refill_line_q) * LineFlits + 32'(grant.beat))),
      .write_data(grant_data)
    );
  end

  always_comb begin
    {fetch_hit, way} = '0;
    if (asked_q)
      for (int i = 0; i < Ways; i++)
        if (entries[i] == {1'b1, line_q[$bits(line_t)-1:SetBits]}) {fetch_hit, way} = {1'b1, way | 2'(i)};
  end

  assign fetch_row = rows[way];

  // A lookup made as the last flit was written has not seen it, and must not ask for the line again.
  assign miss = asked_q && !fetch_hit && !refilling_q && !refilled_q;

  l1_replacement #(.Sets(Sets), .Ways(Ways)) replacement (
    .clk, .rst, .policy(policy_q), .clear(sweeping), .used_valid(fetch_hit || miss), .used_filled(miss),
    .used_set(sweeping ? set_t'(swept_q) : set_t'(line_q)), .used_way(miss ? oldest : way_t'(way)),
    .wanted(miss), .wanted_set(set_t'(line_q)), .oldest
  );

  always_ff @(posedge clk) begin
    policy_q   <= settings.replacement;
    asked_q    <= fetch_valid && !sweeping;
    refilled_q <= grant_valid;
    if (fetch_valid) line_q <= line_of(fetch_address);
    if (sweeping) swept_q <= swept_q + 1'b1;

    if (request_ready) request_valid <= 1'b0;
    if (grant_valid && grant.last) refilling_q <= 1'b0;
    if (miss) begin
      {request_valid, refilling_q, outdated_q} <= 3'b110;
      refill_line_q <= line_q;
      refill_way_q  <= 2'(oldest);
    end

    if (fetch_invalidate || rst) {swept_q, asked_q, outdated_q} <= 1;
    if (rst) {request_valid, refilling_q} <= '0;
  end

  logic [L1I_COUNTERS-1:0] steps;

  assign steps = L1I_COUNTERS'(fetch_hit) << L1I_HITS | L1I_COUNTERS'(miss) << L1I_MISSES;

  event_counters #(.Count(L1I_COUNTERS)) l1i_counters (.clk, .rst, .steps);
endmodule
