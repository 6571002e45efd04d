#include "../support.h"

// There are no threads here. The engine's own limit on calls ends any deep recursion.
void run_on_small_stack(void (*work)(void)) {
    work();
}
