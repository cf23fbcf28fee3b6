// Runs the initial block of table_printer.sv.
#include "Vtable_printer.h"

int main() { Vtable_printer().eval(); }
