// Criterion 2.4 maps its shared arena at 0x200000000000 plus rand_r() times 16 MiB, which is nearly
// always memory that ThreadSanitizer keeps for itself. These numbers land at 0x550000000000 and a
// little above, where programs may map. Nothing in Bough calls rand_r.
#include <stdlib.h>

#ifdef __SANITIZE_THREAD__
__attribute__((visibility("default"))) int rand_r(unsigned *seed) {
    return 0x350000 + (int)(++*seed % 0x4000);
}
#endif
