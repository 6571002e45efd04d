// A message goes through an open file, whose handle is in the environment. So is that of a process
// whose place is being taken, which must end before its locks are free.
#include "../processes.h"

#include "../../../object/platform/windows/system_internal.h"

#include <bough/core.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_COMMAND = 32768
};

static HANDLE as_handle(intptr_t number) {
    return (HANDLE)number; // NOLINT(performance-no-int-to-ptr)
}

bool fork_process(Process *process, bool (*run)(void *context), void *context) {
    (void)process, (void)run, (void)context;
    return false;
}

// Windows lets nobody replace it.
void note_own_program(void) {}

// One that a child inherits, and that goes with its last handle.
static HANDLE new_shared_file(void) {
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH + 1];
    if (!GetTempPathW(MAX_PATH + 1, folder) || !GetTempFileNameW(folder, L"bgh", 0, name))
        return INVALID_HANDLE_VALUE;
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, NULL, TRUE};
    return CreateFileW(name, GENERIC_READ | GENERIC_WRITE, BOUGH_SHARE_ALL, &inherited,
                       CREATE_ALWAYS, FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

static bool start(HANDLE message, HANDLE former, HANDLE output, PROCESS_INFORMATION *child) {
    static wchar_t program[BOUGH_PATH_SIZE], command[LONGEST_COMMAND];
    lstrcpynW(command, GetCommandLineW(), LONGEST_COMMAND);
    char handles[48];
    snprintf(handles, sizeof handles, "%lld %lld", (long long)(intptr_t)message,
             (long long)(intptr_t)former);
    STARTUPINFOW startup = {.cb = sizeof startup,
                            .dwFlags = STARTF_USESTDHANDLES,
                            .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                            .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                            .hStdError = output};
    bool ok = GetModuleFileNameW(NULL, program, BOUGH_PATH_SIZE) &&
              SetEnvironmentVariableA(MESSAGE_VARIABLE, handles) &&
              CreateProcessW(program, command, NULL, NULL, TRUE, 0, NULL, NULL, &startup, child);
    errno = ok ? 0 : bough_errno_of(GetLastError());
    SetEnvironmentVariableA(MESSAGE_VARIABLE, NULL);
    if (ok) CloseHandle(child->hThread);
    return ok;
}

// The command line is taken whole, as Windows gave it.
bool run_own_program(Process *process, char *const *arguments, const void *message, size_t size) {
    (void)arguments;
    HANDLE file = new_shared_file();
    HANDLE output = process ? new_shared_file() : GetStdHandle(STD_ERROR_HANDLE);
    HANDLE former = process ? NULL : OpenProcess(SYNCHRONIZE, TRUE, GetCurrentProcessId());
    PROCESS_INFORMATION child;
    errno = EIO;
    fflush(NULL);
    bool ok = bough_write_handle(file, message, size) && start(file, former, output, &child);
    CloseHandle(file);
    if (former) CloseHandle(former);
    if (ok && !process) TerminateProcess(GetCurrentProcess(), 0);
    if (ok && process) *process = (Process){(intptr_t)child.hProcess, (intptr_t)output};
    if (!ok && process) CloseHandle(output);
    return ok;
}

static bool read_at(HANDLE file, DWORD offset, void *buffer, DWORD size) {
    DWORD count = 0;
    return ReadFile(file, buffer, size, &count, &(OVERLAPPED){.Offset = offset}) && count == size;
}

static LONG WINAPI end_quietly(EXCEPTION_POINTERS *fault) {
    TerminateProcess(GetCurrentProcess(), fault->ExceptionRecord->ExceptionCode);
    return EXCEPTION_EXECUTE_HANDLER;
}

// A trial that crashes, even as its plugins load, must not wait for a click on a dialog.
__attribute__((constructor)) static void silence_trial(void) {
    const char *handles = getenv(MESSAGE_VARIABLE), *second = handles ? strchr(handles, ' ') : NULL;
    if (second && strcmp(second, " 0") == 0) SetUnhandledExceptionFilter(end_quietly);
}

bool take_message(void **message, size_t *size) {
    char *rest = getenv(MESSAGE_VARIABLE);
    if (!rest) return false;
    HANDLE file = as_handle(strtoll(rest, &rest, 10)), former = as_handle(strtoll(rest, NULL, 10));
    _putenv(MESSAGE_VARIABLE "=");
    if (former && WaitForSingleObject(former, INFINITE) == WAIT_OBJECT_0) CloseHandle(former);
    DWORD length = GetFileSize(file, NULL);
    *size = length;
    *message = length != INVALID_FILE_SIZE ? bough_allocate(length, 1) : NULL;
    if (*message && read_at(file, 0, *message, length)) {
        CloseHandle(file);
    } else {
        bough_free(*message);
        *message = NULL;
    }
    return true;
}

static void forget(Process *process) {
    CloseHandle(as_handle(process->handle));
    CloseHandle(as_handle(process->output));
    *process = (Process){0};
}

bool has_ended(Process *process, ProcessEnd *end) {
    HANDLE child = as_handle(process->handle), output = as_handle(process->output);
    if (WaitForSingleObject(child, 0) == WAIT_TIMEOUT) return false;
    DWORD code = 1, size = GetFileSize(output, NULL), room = sizeof end->said - 1;
    GetExitCodeProcess(child, &code);
    *end = (ProcessEnd){code == 0, .crash = code >> 31 ? "it crashed" : NULL};
    read_at(output, size > room ? size - room : 0, end->said, size > room ? room : size);
    forget(process);
    return true;
}

void stop_process(Process *process) {
    if (!process->handle) return;
    TerminateProcess(as_handle(process->handle), 1);
    WaitForSingleObject(as_handle(process->handle), INFINITE);
    forget(process);
}

// A file in it that nobody else may open.
intptr_t lock_folder(const char *folder) {
    char path[BOUGH_PATH_SIZE + 8];
    BoughWidePath wide;
    snprintf(path, sizeof path, "%s/lock", folder);
    if (!bough_widen_path(path, &wide)) return -1;
    return (intptr_t)CreateFileW(wide.text, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                                 FILE_FLAG_DELETE_ON_CLOSE, NULL);
}

void unlock_folder(intptr_t lock) {
    CloseHandle(as_handle(lock));
}
