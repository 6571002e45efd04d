#include "../support.h"

#include <windows.h>

static DWORD WINAPI call_work(void *work) {
    (*(void (**)(void))work)();
    return 0;
}

void run_on_small_stack(void (*work)(void)) {
    HANDLE thread =
        CreateThread(NULL, 256 << 10, call_work, &work, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    cr_assert(thread);
    cr_assert_eq(WaitForSingleObject(thread, 600000), WAIT_OBJECT_0, "the work never ended");
    CloseHandle(thread);
}
