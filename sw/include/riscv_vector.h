// Stands before the compiler's header, to give one reason rather than an error for each intrinsic.
#pragma clang system_header
#ifndef __riscv_vector
#pragma clang diagnostic fatal "-W#warnings"
#warning "this program needs the vector unit, and this configuration has LANES=0"
#endif
#include_next <riscv_vector.h>
