#!/bin/bash
# The tuner makes a member local only if no path can read a value left by other code.
# shellcheck source=tests/flow/common.sh
source "$FLYNN_ROOT/tests/flow/common.sh"

cat >V___024root.h <<'END'
    VL_OUT8(port,0,0);
    VlUnpacked<CData/*3:0*/, 2> port_array;
END
for name in yes__{plain,all_arms,fields} no__{state,one_arm,open_chain,one_field,stray_bits,loop,call,public,other}; do
    echo "    CData/*3:0*/ $name;"
done >>V___024root.h
for name in yes__words no__word no__indexed; do echo "    VlUnpacked<VlWide<3>/*69:0*/, 1> $name;"; done >>V___024root.h

sed 's/@/vlSelf->/g' >V___024root__0.cpp <<'END'

void first(V___024root* vlSelf) {
    @port_array[0U] = 1U;
    @yes__plain = 1U;  // A brace { in a comment,
    VL_WRITEF("and one } in a string\"; ");
    @no__state = (1U + @no__state);
    if (@yes__plain) {
        @yes__all_arms = 1U;
        @no__one_arm = 1U;
        @no__open_chain = 1U;
    } else if (@port) {
        @yes__all_arms = 2U;
        @no__open_chain = 1U;
    } else {
        @yes__all_arms = 3U;
    }
    if (@port) {
        @no__open_chain = 1U;
    } else if (@yes__plain) {
        @no__open_chain = 2U;
    }
    @yes__fields = ((0xcU & (IData)(@yes__fields)) 
                    | 1U);
    @yes__fields = ((3U & (IData)(@yes__fields)) | 4U);
    @no__one_field = ((0xcU & (IData)(@no__one_field)) | 1U);
    @no__stray_bits = ((0xf0U & (IData)(@no__stray_bits)) | 1U);
    while (@port) {
        @no__loop = 1U;
    }
    @yes__words[0U][0U] = 1U;
    @yes__words[0U][1U] = 1U;
    @yes__words
        [0U][2U] = 1U;
    @no__word[0U][0U] = 1U;
    @no__indexed[0U][@port] = 1U;
    use(@yes__all_arms, @no__one_arm, @no__open_chain, @yes__fields, @no__one_field, @no__loop);
    use(@yes__words, @no__word[0U][1U], @no__indexed[0U][0U]);
    @no__public = 1U;
    @no__other = 1U;
    @no__call = 1U;
    second(vlSelf);
    use(@no__call);
}

void second(V___024root* vlSelf) {
    @no__call = @no__other;
}
END
echo 'insert(&(TOP.no__public));' >V__Syms.cpp

"$FLYNN_BENCHES/localise" V
locals=$(sed -n 2p V___024root__0.cpp | grep -oP '\w+(?=;)' | sort | xargs)
[[ $locals == 'yes__all_arms yes__fields yes__plain yes__words' ]] || fail "the locals are: $locals"
! grep 'vlSelf->yes__' V___024root__0.cpp || fail "a local is still reached through the model"
