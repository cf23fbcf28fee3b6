// Included ahead of Verilator's runtime, so that its messages are kept and not printed.
#ifndef TB_SIM_MODEL_PRINT_H
#define TB_SIM_MODEL_PRINT_H

int model_print(const char *format, ...) __attribute__((format(printf, 1, 2)));
#define VL_PRINTF model_print

#endif
