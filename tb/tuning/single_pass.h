// Evaluates a cycle of flynn_top with one pass for each clock edge. Include it before any of Verilator's headers.
//
// Verilator's eval() looks for clock edges three times, in case logic has made a new one. Flynn's clocks all rise
// and fall with `clk`, so once is enough, and their levels before each edge are known. That makes the falling
// edge a constant, for which the compiler drops every test. This reaches into the generated code, and therefore
// applies only to the version that it was written for; the checked model always uses eval().
#ifndef TB_TUNING_SINGLE_PASS_H
#define TB_TUNING_SINGLE_PASS_H

#include "packed_triggers.h"

#include "Vflynn_top.h"

static inline void evaluate_plainly(Vflynn_top &top) {
    top.clk = 0;
    top.eval();
    top.clk = 1;
    top.eval();
}

#if defined(FLYNN_SINGLE_PASS) && VERILATOR_VERSION_INTEGER == 5006000
#include "Vflynn_top__Syms.h"

using root_t = Vflynn_top___024root;
using edges_t = decltype(root_t::__VactTriggered);

#define INLINE [[gnu::always_inline]] static inline
#include "passes.inc"  // What single_pass.sed has made.
#undef INLINE

void Vflynn_top___024root___eval_ico(root_t *);
void Vflynn_top___024root___eval_nba(root_t *);

static inline void evaluate_cycle(Vflynn_top &top) {
    root_t *root = top.rootp;
    if (VL_UNLIKELY(!root->vlSymsp->__Vm_didInit)) return evaluate_plainly(top);
    root->clk = 0;
    const edges_t falling = edges_from(root, true);

    // Only the clock gates see the falling edge. With `clk` already high, their outputs rise in the same pass.
    root->clk = 1;
    root->__VicoTriggered.at(0) = true;
    Vflynn_top___024root___eval_ico(root);
    react(root, falling);

    root->__VnbaTriggered = edges_from(root, false);
    Vflynn_top___024root___eval_nba(root);
}
#else
static inline void evaluate_cycle(Vflynn_top &top) { evaluate_plainly(top); }
#endif

#endif
