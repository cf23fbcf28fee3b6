# Copies two of a Verilated model's functions for single_pass.h, with their state turned into arguments.
/^void [A-Za-z0-9_]*___nba_.*);$/p
s/^VL_INLINE_OPT \(void [A-Za-z0-9_]*___nba_[^)]*)\) {.*/\1;/p

/^void .*___eval_triggers__act(.*{$/,/^}/ {
    s/^void .*{$/INLINE edges_t edges_from(root_t *vlSelf, const bool level) { edges_t edges;/
    s/^}/return edges; }/
    /^    vlSelf->__Vtrigrprev__/ {
        :statement
        /;$/d
        N
        b statement
    }
    s/vlSelf->__Vtrigrprev__[A-Za-z0-9_]*/level/
    s/vlSelf->__VactTriggered/edges/
    H
}

/^void .*___eval_nba(.*{$/,/^}/ {
    s/^void .*{$/INLINE void react(root_t *vlSelf, edges_t edges) {/
    s/vlSelf->__VnbaTriggered/edges/g
    H
}

# They follow the declarations of what they call.
$ {
    x
    p
}
