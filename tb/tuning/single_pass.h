// Evaluates a clock edge of flynn_top in one pass. Include it before any of Verilator's headers.
//
// Verilator's eval() looks for clock edges three times, in case logic has made a new one. Flynn's
// clocks all rise with `clk`, so once is enough. This reaches into the generated code, and therefore
// applies only to the version that it was written for; the checked model always uses eval().
#ifndef TB_TUNING_SINGLE_PASS_H
#define TB_TUNING_SINGLE_PASS_H

#include "packed_triggers.h"

#include "Vflynn_top.h"

#if defined(FLYNN_SINGLE_PASS) && VERILATOR_VERSION_INTEGER == 5006000
#include "Vflynn_top__Syms.h"

void Vflynn_top___024root___eval_ico(Vflynn_top___024root *);
void Vflynn_top___024root___eval_triggers__act(Vflynn_top___024root *);
void Vflynn_top___024root___eval_nba(Vflynn_top___024root *);

static inline void evaluate_edge(Vflynn_top &top) {
    Vflynn_top___024root *root = top.rootp;
    if (VL_UNLIKELY(!root->vlSymsp->__Vm_didInit)) return top.eval();
    root->__VicoTriggered.at(0) = true;
    Vflynn_top___024root___eval_ico(root);
    Vflynn_top___024root___eval_triggers__act(root);
    root->__VnbaTriggered = root->__VactTriggered;
    Vflynn_top___024root___eval_nba(root);
}
#else
static inline void evaluate_edge(Vflynn_top &top) { top.eval(); }
#endif

#endif
