// The coherence protocol: its messages, and the one transition table for MSI, MESI and MOESI.
//
// Every line has a home, which serves one transaction on it at a time, and all data passes through
// that home. Messages travel on three networks, so that none waits behind one that depends on it:
//
//   requests   unit -> home   never carry data: the home asks for it when it has somewhere to put it
//   probes     home -> L1     one flit, possibly to many caches
//   responses  home -> unit   grants;   unit -> home   answers; always drain
//
//   miss             GET_SHARED, GET_MODIFIED or UPGRADE -> [probes -> answers] -> DATA or PERMIT -> DONE
//   clean eviction   PUT_CLEAN -> RELEASE
//   dirty eviction   PUT_DIRTY -> COLLECT -> WRITE_BACK (ACK if another probe took the data first)
//   cacheless read   READ_ONCE -> [probes -> answers] -> DATA
//   cacheless write  WRITE_LINE or WRITE_PART -> [probes -> answers] -> PULL -> WRITE_DATA
//
// A cache needs no transient states, because these rules settle every race:
//  1. It has at most one request open for a line: a miss until its DONE, an eviction until its
//     RELEASE or COLLECT.
//  2. It answers each probe from the state in which it holds the line now, whatever it has asked for.
//     An absent line, or one still on its way, is INVALID. No probe comes between a grant and its DONE.
//  3. An evicted line keeps its state and data, for probes only, until RELEASE or COLLECT. Write-backs
//     are answers, so no answer can overtake one.
//  4. A line being upgraded is not evicted, but may be invalidated. The home then sends DATA, as it
//     also does when its directory cannot tell; PERMIT comes only to a cache that still has the line.
//  5. Taking a grant or a probe, answering, and sending DONE may be put off for a bounded time (to
//     use the line once, or finish an LR/SC pair), but never until a request is taken or served.
package coherence_pkg;
  import config_pkg::*;
  import system_pkg::*;

  localparam int unsigned FlitBytes  = 32;
  localparam int unsigned LineFlits  = LineBytes / FlitBytes;
  localparam int unsigned OffsetBits = $clog2(LineBytes);

  typedef logic [8*FlitBytes-1:0] flit_t;
  typedef logic [FlitBytes-1:0]   flit_mask_t;
  typedef logic [1:0]             beat_t;         // A flit's place in its line. Flits come in rising order.
  typedef logic [3:0]             request_tag_t;  // Chosen by the requester and echoed in the grant.

  // Ordered by the rights that they give.
  typedef enum logic [2:0] {INVALID, SHARED, OWNED, EXCLUSIVE, MODIFIED} line_state_e;

  typedef enum logic [4:0] {
    NO_MESSAGE,
    GET_SHARED, GET_MODIFIED, UPGRADE, PUT_CLEAN, PUT_DIRTY, READ_ONCE, WRITE_LINE, WRITE_PART,  // Requests.
    SHARE, INVALIDATE, RELEASE, COLLECT,                                                         // Probes.
    DATA, PERMIT, PULL,                                                                          // Grants.
    ACK, WRITE_BACK, SUPPLY, WRITE_DATA, DONE                                                    // Answers.
  } message_e;

  // Names a transaction. An answer repeats the ticket of the probe or grant that it answers.
  typedef struct packed {
    hart_id_t   home;
    logic [2:0] slot;
  } ticket_t;

  // ---- A unit's four channels, all valid/ready. Data goes beside a grant or an answer. ----

  typedef struct packed {
    message_e     kind;
    request_tag_t tag;
    paddr_t       address;  // Of any byte in the line.
  } request_t;

  typedef struct packed {
    message_e kind;
    ticket_t  ticket;
    paddr_t   address;  // Of the line's first byte.
  } probe_t;

  typedef struct packed {
    message_e     kind;
    line_state_e  state;  // In which to hold the line.
    request_tag_t tag;
    ticket_t      ticket;
    beat_t        beat;
    logic         last;
  } grant_t;

  // The flits of one answer follow each other, with no other answer between them.
  typedef struct packed {
    message_e    kind;
    line_state_e state;  // In which the probe leaves the line.
    ticket_t     ticket;
    beat_t       beat;
    logic        last;
  } answer_t;

  function automatic logic carries_line(message_e kind);
    return kind inside {DATA, WRITE_BACK, SUPPLY, WRITE_DATA};
  endfunction

  // ---- The transition table: a cache's side ----

  typedef enum logic [2:0] {ON_LOAD, ON_STORE, ON_EVICT, ON_SHARE, ON_INVALIDATE, ON_RELEASE, ON_COLLECT} cause_e;

  typedef struct packed {
    line_state_e next;
    message_e    send;  // For a load or store, NO_MESSAGE is a hit; after a miss the grant gives the state.
  } cache_step_t;

  function automatic cause_e cause_of_probe(message_e kind);
    case (kind)
      SHARE:   return ON_SHARE;
      RELEASE: return ON_RELEASE;
      COLLECT: return ON_COLLECT;
      default: return ON_INVALIDATE;
    endcase
  endfunction

  function automatic cache_step_t cache_step(protocol_e protocol, line_state_e state, cause_e cause);
    case (cause)
      ON_LOAD:
        case (state)
          INVALID:             return '{INVALID, GET_SHARED};
          default:             return '{state, NO_MESSAGE};
        endcase
      ON_STORE:
        case (state)
          INVALID:             return '{INVALID, GET_MODIFIED};
          SHARED, OWNED:       return '{state, UPGRADE};
          default:             return '{MODIFIED, NO_MESSAGE};
        endcase
      ON_EVICT:
        case (state)
          INVALID:             return '{INVALID, NO_MESSAGE};
          SHARED, EXCLUSIVE:   return '{state, PUT_CLEAN};
          default:             return '{state, PUT_DIRTY};
        endcase
      ON_SHARE:
        case (state)
          INVALID:             return '{INVALID, ACK};
          SHARED, EXCLUSIVE:   return '{SHARED, ACK};
          default:
            if (protocol == PROTOCOL_MOESI) return '{OWNED, SUPPLY};
            else                            return '{SHARED, WRITE_BACK};
        endcase
      ON_INVALIDATE, ON_COLLECT:
        case (state)
          OWNED, MODIFIED:     return '{INVALID, WRITE_BACK};
          default:             return '{INVALID, ACK};
        endcase
      default:                 return '{INVALID, NO_MESSAGE};
    endcase
  endfunction

  // ---- The transition table: the directory's side ----

  // DIR_MODIFIED covers EXCLUSIVE too, since that becomes MODIFIED without a message.
  typedef enum logic [1:0] {DIR_UNCACHED, DIR_SHARED, DIR_OWNED, DIR_MODIFIED} directory_state_e;

  // A cache that asks for a line is never probed for it.
  typedef enum logic [1:0] {TO_NOBODY, TO_OWNER, TO_HOLDERS, TO_REQUESTER} audience_e;

  typedef struct packed {
    message_e  probe;
    audience_e audience;
  } directory_step_t;

  // What must happen before a request is granted. The L2 evicts a line as if for WRITE_LINE.
  function automatic directory_step_t directory_step(directory_state_e state, message_e request);
    case (request)
      PUT_CLEAN:                   return '{RELEASE, TO_REQUESTER};
      PUT_DIRTY:                   return '{COLLECT, TO_REQUESTER};
      GET_SHARED, READ_ONCE:
        case (state)
          DIR_OWNED, DIR_MODIFIED: return '{SHARE, TO_OWNER};
          default:                 return '{NO_MESSAGE, TO_NOBODY};
        endcase
      default:
        case (state)
          DIR_UNCACHED:            return '{NO_MESSAGE, TO_NOBODY};
          default:                 return '{INVALIDATE, TO_HOLDERS};
        endcase
    endcase
  endfunction

  // The grant, once every probe is answered. `listed`: the requester is known to hold the line.
  function automatic message_e grant_kind(message_e request, logic listed);
    case (request)
      PUT_CLEAN, PUT_DIRTY:   return NO_MESSAGE;
      WRITE_LINE, WRITE_PART: return PULL;
      UPGRADE:                return listed ? PERMIT : DATA;
      default:                return DATA;
    endcase
  endfunction

  function automatic line_state_e grant_state(protocol_e protocol, message_e request, logic others_hold);
    case (request)
      GET_SHARED:            return others_hold || protocol == PROTOCOL_MSI ? SHARED : EXCLUSIVE;
      GET_MODIFIED, UPGRADE: return MODIFIED;
      default:               return INVALID;
    endcase
  endfunction

  // The state that a transaction leaves, from the strongest right that any cache may then have.
  function automatic directory_state_e directory_next(line_state_e granted, line_state_e owner, logic held);
    if (granted >= EXCLUSIVE || owner >= EXCLUSIVE) return DIR_MODIFIED;
    if (owner == OWNED)                             return DIR_OWNED;
    return held ? DIR_SHARED : DIR_UNCACHED;
  endfunction
endpackage
